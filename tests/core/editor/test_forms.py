"""Forms made from a system's schemas."""

import pytest

from drillbook.editor import adding
from drillbook.editor.forms import EditForm
from drillbook.editor.session import EditSession
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.scenario import documents
from tests.core.editor.sessions import CLUB, FIRST, PATROL, PIECE, do, faults, fill, session_of
from tests.core.editor.test_changes import SYSTEMS


def with_foot(system):
    session = EditSession.empty(plugin_catalogue().get(system))
    do(session, adding.unit_added, "foot", "blue")
    return session


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_characteristic_and_option_has_a_field(system):
    session = with_foot(system)
    for ref, key, schema in ((FIRST, "profile", "Profile"), (None, "options", "Options")):
        paths = [
            field.where for field in EditForm(session.layout, ref).fields if key in field.where
        ]
        wanted = getattr(session.rules, schema).model_json_schema().get("properties", {})
        assert {path[path.index(key) + 1] for path in paths} == set(wanted)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_form_that_is_only_looked_at_changes_nothing(system):
    session = EditSession(documents.read(f"{system}/battle"))
    models = [ref._replace(part=0) for ref, item in session.layout.items.items() if item.parts]
    for ref in (None, *session.layout.items, *models):
        form = EditForm(session.layout, ref)
        answers = {field: field.read(form.data) for field in form.fields}
        assert form.edit(answers).data == session.revision.data


def test_a_form_takes_figures_as_people_write_them():
    session = session_of(CLUB)
    fill(session, FIRST, {"mobility": "4½”", "facing": "45°", "at": "30, 20.5", "musician": "yes"})
    unit = session.game().unit("spears")
    assert (unit.profile.mobility, unit.pose, unit.traits) == (4.5, (30, 20.5, 45), {"musician"})


def test_an_option_reaches_the_rules_and_its_default_is_not_written():
    session = with_foot("warhammer-6")
    fill(session, None, {"wheel": "chord"})
    assert session.game().position.system.options.wheel == "chord"
    fill(session, None, {"wheel": "arc"})
    assert "options" not in session.revision.data


def test_a_list_in_a_schema_gains_and_loses_items():
    session = with_foot("warhammer-6")

    def name_the_first_character(name):
        form = EditForm(session.layout, FIRST)
        field = next(each for each in form.fields if each.where[2:] == ("characters", 0, "name"))
        session.apply(form.edit({field: name}), "it")
        return session.revision.data["units"][0].get("characters")

    assert name_the_first_character("Duke") == [{"name": "Duke"}]
    assert name_the_first_character("") is None


def test_sides_are_renamed_and_swapped_but_never_merged():
    session = session_of(CLUB)
    fill(session, None, {"elves": "ORCS"})
    assert session.layout.sides == ["elves", "orcs"]
    fill(session, None, {"orcs": "goblins", "first turn": "orcs"})
    assert session.game().position.sides == ("goblins", "elves")


def test_a_new_leader_replaces_the_old():
    session = session_of(PATROL)
    fill(session, FIRST._replace(part=1), {"role": "leader"})
    assert [model.role for model in session.game().unit("patrol").models] == ["", "leader"]


def test_a_faulty_file_opens_and_can_be_mended_in_its_forms():
    session = session_of(CLUB.replace("Title", "titel").replace("charge: 4", "charg: 4"))
    assert any("did you mean 'title'" in each for each in faults(session))
    fill(session, None, {"titel": ""})
    fill(session, FIRST, {"charg": "", "charge": "6"})
    assert session.game().unit("spears").profile.charge == 6


@pytest.mark.parametrize("text", ["nan", "-1", "\x00 # {"])
@pytest.mark.parametrize("system", ["warhammer-6", "flames-of-war"])
def test_nonsense_in_any_field_is_shown_as_a_fault_if_it_stops_play(system, text):
    session = with_foot(system)
    do(session, adding.terrain_added, "impassable", "rectangle")
    for ref in (None, FIRST, PIECE):
        form, since = EditForm(session.layout, ref), session.revision
        stopped = 0
        for field in (each for each in form.fields if not each.choices):
            session.apply(form.edit({field: text}), "it", since=since)
            assert bool(faults(session)) == bool(session.why_unplayable()), field
            stopped += bool(faults(session))
        # Each of these forms has a size, and none of the texts is one.
        assert stopped
        session.apply(form.edit({}), "it", since=since)
