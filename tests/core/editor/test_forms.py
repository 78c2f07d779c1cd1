"""Forms made from a system's schemas."""

import pytest

from drillbook.editor import adding
from drillbook.editor.forms import Sheet
from drillbook.editor.session import EditSession
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.scenario import documents
from tests.core.editor.benches import CLUB, FIRST, PATROL, PIECE, bench_of, do, faults, fill
from tests.core.editor.test_changes import SYSTEMS


def with_foot(system):
    bench = EditSession.empty(plugin_catalogue().get(system))
    do(bench, adding.unit_added, "foot", "blue")
    return bench


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_characteristic_and_option_has_a_field(system):
    bench = with_foot(system)
    for ref, key, schema in ((FIRST, "profile", "Profile"), (None, "options", "Options")):
        paths = [field.where for field in Sheet(bench.layout, ref).fields if key in field.where]
        wanted = getattr(bench.rules, schema).model_json_schema().get("properties", {})
        assert {path[path.index(key) + 1] for path in paths} == set(wanted)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_form_that_is_only_looked_at_changes_nothing(system):
    bench = EditSession(documents.read(f"{system}/battle"))
    models = [ref._replace(part=0) for ref, item in bench.layout.items.items() if item.parts]
    for ref in (None, *bench.layout.items, *models):
        sheet = Sheet(bench.layout, ref)
        answers = {field: field.read(sheet.data) for field in sheet.fields}
        assert sheet.edit(answers).data == bench.step.data


def test_a_form_takes_figures_as_people_write_them():
    bench = bench_of(CLUB)
    fill(bench, FIRST, {"mobility": "4½”", "facing": "45°", "at": "30, 20.5", "musician": "yes"})
    unit = bench.game().unit("spears")
    assert (unit.profile.mobility, unit.pose, unit.traits) == (4.5, (30, 20.5, 45), {"musician"})


def test_an_option_reaches_the_rules_and_its_default_is_not_written():
    bench = with_foot("warhammer-6")
    fill(bench, None, {"wheel": "chord"})
    assert bench.game().position.system.options.wheel == "chord"
    fill(bench, None, {"wheel": "arc"})
    assert "options" not in bench.step.data


def test_a_list_in_a_schema_gains_and_loses_items():
    bench = with_foot("warhammer-6")

    def name_the_first_character(name):
        sheet = Sheet(bench.layout, FIRST)
        field = next(each for each in sheet.fields if each.where[2:] == ("characters", 0, "name"))
        bench.apply(sheet.edit({field: name}), "it")
        return bench.step.data["units"][0].get("characters")

    assert name_the_first_character("Duke") == [{"name": "Duke"}]
    assert name_the_first_character("") is None


def test_sides_are_renamed_and_swapped_but_never_merged():
    bench = bench_of(CLUB)
    fill(bench, None, {"elves": "ORCS"})
    assert bench.layout.sides == ["elves", "orcs"]
    fill(bench, None, {"orcs": "goblins", "first turn": "orcs"})
    assert bench.game().position.sides == ("goblins", "elves")


def test_a_new_leader_replaces_the_old():
    bench = bench_of(PATROL)
    fill(bench, FIRST._replace(part=1), {"role": "leader"})
    assert [model.role for model in bench.game().unit("patrol").models] == ["", "leader"]


def test_a_faulty_file_opens_and_can_be_mended_in_its_forms():
    bench = bench_of(CLUB.replace("Title", "titel").replace("charge: 4", "charg: 4"))
    assert any("did you mean 'title'" in each for each in faults(bench))
    fill(bench, None, {"titel": ""})
    fill(bench, FIRST, {"charg": "", "charge": "6"})
    assert bench.game().unit("spears").profile.charge == 6


@pytest.mark.parametrize("text", ["nan", "-1", "\x00 # {"])
@pytest.mark.parametrize("system", ["warhammer-6", "flames-of-war"])
def test_nonsense_in_any_field_is_shown_as_a_fault_if_it_stops_play(system, text):
    bench = with_foot(system)
    do(bench, adding.terrain_added, "impassable", "rectangle")
    for ref in (None, FIRST, PIECE):
        sheet, since = Sheet(bench.layout, ref), bench.step
        for field in (each for each in sheet.fields if not each.choices):
            bench.apply(sheet.edit({field: text}), "it", since=since)
            assert bool(faults(bench)) == bool(bench.obstacle()), field
        bench.apply(sheet.edit({}), "it", since=since)
