import json
from itertools import combinations

import pytest
from click.testing import CliRunner

from drillbook import InputError, kit, load
from drillbook.army_lists import import_rosters
from drillbook.army_lists.notes import Notes
from drillbook.army_lists.reading import parse_roster
from drillbook_tui.cli import main
from tests.core.army_lists.lists import (
    ARMIES,
    COMPANY,
    HOST,
    LEGION,
    as_json,
    as_xml,
    entry,
    imported,
    line,
    noted,
    regiment,
    roster,
)


def test_warhammer_units_have_the_lists_counts_and_their_mounts_moves():
    game, _ = imported("warhammer-6", HOST)
    found = {
        u.name: (u.size, u.profile.move, u.profile.ld, u.profile.type) for u in game.position.units
    }
    assert found == {
        "Duke": (1, 4, 9, "character"),
        "Duke 2": (1, 7, 9, "monster"),
        "Pikes": (23, 4, 7, "ranked"),
        "Lancers": (6, 9, 8, "ranked"),
        "Mob": (30, 4, 7, "ranked"),
        "Poachers": (8, 4, 7, "skirmishers"),
        **dict.fromkeys(["Battery", "Battery 2"], (1, 3, 9, "war-machine")),
        **{f"War Chariots{n}": (1, 8, 8, "chariot") for n in ("", " 2", " 3")},
        "Slime": (1, "3D6", 10, "monster"),
        "Shrine": (1, 0, 7, "monster"),
    }
    assert game.unit("Lancers").traits == {"fast-cavalry"}
    assert game.unit("Poachers").profile.range == 24
    assert game.unit("Slime").models[0].base == pytest.approx((60 / 25.4, 60 / 25.4, True))


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("dervish (move 2d6) is not placed", "Mob"),
        ("moves as courser", "Lancers"),
        ("is 25x50mm: duke 2, lancers", "Duke 2"),
        ("crew are not placed", "Battery 2"),
        ("formation", "Pikes"),
        ("not a unit", "Campaign rules"),
        ("no move, so it is 0", "Shrine"),
    ],
)
def test_whatever_is_assumed_or_skipped_is_listed(words, name):
    assert noted(imported("warhammer-6", HOST)[1], words, name)


@pytest.mark.parametrize(("parts", "move"), [([], 8), ([entry("Barding", "upgrade")], 7)])
def test_a_move_in_brackets_is_for_barding(parts, move):
    knights = regiment("Knights", 5, *parts, lines={"Knight": line(4), "Horse": line("8 (7)")})
    game, made = imported("warhammer-6", roster(knights))
    assert game.unit("Knights").profile.move == move
    assert noted(made, f"read as {move}", "Knights")


def test_a_mount_sets_the_pace_even_if_slower_and_a_mixed_unit_goes_at_its_slowest():
    ox = entry("Ox", "mount", lines={"Ox": line(3)})
    herd = [
        entry(name, "model", 3, lines={name: line(move)}) for name, move in (("a", 6), ("b", 5))
    ]
    game, _ = imported(
        "warhammer-6",
        roster(
            entry("Seer", "unit", 1, ox, lines={"Seer": line(5)}), entry("Herd", "unit", 1, *herd)
        ),
    )
    assert [(unit.size, unit.profile.move) for unit in game.position.units] == [(1, 3), (6, 5)]


def test_a_unit_that_the_game_cannot_have_is_skipped_with_the_reason():
    game, made = imported("warhammer-6", roster(regiment("Few", 5), regiment("Horde", 10**6)))
    assert [unit.name for unit in game.position.units] == ["Few"]
    assert noted(made, "at most 1,000", "Horde")


def test_ninth_age_units_take_mobility_and_height_from_the_mount_and_discipline_from_the_rider():
    game, made = imported("ninth-age", LEGION)
    found = {
        u.name: (u.size, *[*u.profile.model_dump().values()][:4], u.traits)
        for u in game.position.units
    }
    assert found == {
        "Spears": (40, 4, 5, 1, 8, {"musician"}),
        "Knights": (5, 8, 7, 2, 9, {"mounted", "swiftstride", "metal-armour"}),
        "Eagle": (1, 9, 9, 3, 7, {"fly"}),
    }
    assert game.unit("Knights").depth == pytest.approx(50 / 25.4)
    for words in ("earlier edition", "no charge speed", "no discipline", "read as 9", "read as 3"):
        assert noted(made, words, "Eagle")


def test_flames_of_war_teams_are_counted_by_their_names_and_keep_their_own_cards():
    game, made = imported("flames-of-war", COMPANY)
    found = {
        unit.name: [(m.profile.type, m.profile.tactical, m.profile.cross) for m in unit.models]
        for unit in game.position.units
    }
    assert found == {
        "Tank Troop": [("tank", 10, 3)] * 3,
        "Rifle Platoon": [("infantry", 8, "auto")] * 7 + [("gun", None, 6)] * 2,
        "Carriers": [("tank", 10, 3)] * 2,
        "Mixed Troop": [("tank", 10, 3)] * 2 + [("tank", 12, 3)],
    }
    mule = game.unit("Carriers").profile
    assert (mule.terrain_dash, mule.country_dash, mule.skill, mule.passengers) == (12, 18, 3, 2)
    assert noted(made, "disagree", "Carriers")
    assert noted(made, "skipped", "Air Flight")


def test_a_game_in_centimetres_takes_the_other_half_of_each_pair():
    metric = {"system": "flames-of-war", "options": {"measure": "cm"}}
    game, _ = imported("flames-of-war", COMPANY, terrain=metric)
    assert [game.unit(name).profile.tactical for name in ("Tank Troop", "Carriers")] == [25, 30]


@pytest.mark.parametrize("system", ARMIES)
def test_two_armies_face_each_other_clear_of_everything_and_can_play_a_turn(tmp_path, system):
    crag = {"kind": "impassable", "at": [36, 10], "size": 8}
    _, made = imported(system, *[ARMIES[system]] * 2, terrain={"system": system, "terrain": [crag]})
    (tmp_path / "game.yaml").write_text(made.text, encoding="utf-8")
    game = load(tmp_path / "game.yaml")
    units = game.position.units
    assert {(unit.side, unit.pose.facing) for unit in units} == {("blue", 0), ("red", 180)}
    for one, other in combinations(units, 2):
        assert kit.gap(one, other) > (1 if one.side == other.side else 23.98)
    assert min(kit.gap(unit, game.position.terrain[0]) for unit in units) > 1
    assert game.play("end").legal
    assert not any("out-of-command" in m.marks for unit in game.position.units for m in unit.models)


@pytest.mark.parametrize("system", ARMIES)
def test_armies_imported_into_a_mission_deploy_in_its_zones_under_its_sides_names(system):
    zones = {"south": {"at": [36, 8], "size": "72x16"}, "north": {"at": [36, 40], "size": "72x16"}}
    ground = {"system": system, "table": "72x48", "mission": {"zones": zones}}
    game, made = imported(system, *[ARMIES[system]] * 2, terrain=ground)
    assert made.is_ready_to_deploy
    assert not any(unit.ground for unit in game.position.units)
    while not all(unit.ground for unit in game.position.units):
        assert game.play(f'"{game.to_move[0].name}" deploy').legal
    assert {(u.side, u.pose.y < 24) for u in game.position.units} == {
        ("south", True),
        ("north", False),
    }


@pytest.mark.parametrize(
    ("system", "trees", "table", "words"),
    [
        ("small-table", [HOST], None, "cannot read army lists"),
        ("flames-of-war", [HOST], None, "(?s)for A game, has no unit for Flames.*as warhammer-6"),
        ("warhammer-6", [HOST], "12x12", "larger table"),
        ("warhammer-6", [HOST], "wide", "not a size"),
        ("warhammer-6", [HOST] * 3, None, "one for each side"),
    ],
)
def test_an_import_that_cannot_be_made_says_why(system, trees, table, words):
    with pytest.raises(InputError, match=words):
        imported(system, *trees, table=table)


def test_the_notes_that_change_a_ruling_head_the_scenario_and_the_others_end_it():
    _, made = imported("warhammer-6", HOST)
    head, _, foot = made.text.partition("units:")
    for words, first in [("Dervish", True), ("no base", True), ("formation", False)]:
        assert any(words in note for note in made.main_notes) == first
        assert (words in head, words in foot) == (first, not first)
    assert sum("no base" in note for note in made.notes) == 1


def test_a_list_may_be_deployed_alone_as_the_second_side():
    made = import_rosters([None, parse_roster(as_json(LEGION), "list")], "ninth-age")
    assert {(unit.side, unit.pose.y > 24) for unit in load(made.data).position.units} == {
        ("red", True)
    }


def test_the_command_writes_a_scenario_and_never_silently_replaces_one(tmp_path):
    (source := tmp_path / "legion.ros").write_bytes(as_xml(LEGION))
    out, command = tmp_path / "out.yaml", ["import", str(source), "--system", "ninth-age"]
    printed = CliRunner().invoke(main, command)
    assert "Eagle" in printed.stderr
    out.write_text("# Mine.")
    assert CliRunner().invoke(main, [*command, "-o", str(out)]).exit_code == 2
    assert CliRunner().invoke(main, [*command, "-o", str(out), "--force"]).exit_code == 0
    assert out.read_text(encoding="utf-8") == printed.stdout
    assert (tmp_path / "out.yaml.bak").read_text() == "# Mine."
    report = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)
    assert load(report["scenario"]).position.units == load(out).position.units


@pytest.mark.parametrize("system", ARMIES)
@pytest.mark.parametrize(("side", "absent"), [("blue", "red"), ("red", "blue")])
def test_one_list_deploys_alone_in_a_mission_for_two(system, side, absent):
    army = parse_roster(as_json(ARMIES[system]), "list")
    lists = [army, None] if side == "blue" else [None, army]
    made = import_rosters(lists, system, terrain=f"{system}/mission")
    game = load(made.data)
    assert {unit.side for unit in game.position.units} == {side}
    assert game.play(f'"{game.to_move[0].name}" deploy').legal
    assert noted(made, "its zone is left out", absent)


def test_a_note_that_names_what_it_skipped_does_not_name_it_again():
    notes = Notes()
    notes.add("skipped Captain, since it has no card", "Captain")
    notes.add("skipped Mortar, since it has no card", "Rifles")
    assert notes.sentences()[0] == [
        "Skipped Captain, since it has no card.",
        "Skipped Mortar, since it has no card: Rifles.",
    ]
