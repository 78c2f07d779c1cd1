import pytest

from drillbook import InputError
from drillbook.army_lists import import_rosters, parse_roster
from tests.core.army_lists.lists import PASTED


def read(text):
    return parse_roster(text.encode(), "list")


def units_in(text, system):
    return import_rosters([read(text)], system).data["units"]


@pytest.mark.parametrize("layout", PASTED)
def test_every_layout_gives_the_same_army(layout):
    pasted = read(PASTED[layout])
    found = [(each.name, each.size, each.mount) for each in pasted.selections]
    assert found == [("Captain", 1, None), ("Spears", 20, None), *[("Riders", 5, None)] * 2]
    assert (pasted.name, pasted.notes) == ("Höst", ())
    traits = [unit.get("traits") for unit in units_in(PASTED[layout], "ninth-age")]
    assert traits == [["general", "character"], ["musician"], None, None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_may_be_saved_as_windows_saves_it(encoding):
    text = PASTED["New Recruit"]
    assert parse_roster(text.replace("\n", "\r\n").encode(encoding), "list") == read(text)


@pytest.mark.parametrize(
    ("line", "mount"),
    [
        ("Earl on Zorbat, Lance", "Zorbat"),
        ("Earl, Mount: Zorbat", "Zorbat"),
        ("Earl, riding a Zorbat", "Zorbat"),
        ("Earl, Lance, Fen Horse (Barding)", "Fen Horse"),
        ("Earl, Horse Bow, Helm of the Dragon, on foot", None),
    ],
)
def test_a_mount_is_found_by_its_words(line, mount):
    (earl,) = read(f"200 - {line}").selections
    assert (earl.name, earl.mount and earl.mount.name) == ("Earl", mount)


def test_a_line_that_is_not_read_as_a_unit_is_noted_with_its_number():
    pasted = read("200 - Earl\n300 - 20 Spears\nMusician\n\nWhat do you all think?\n90 - 0 Bows")
    assert [each.name for each in pasted.selections] == ["Earl", "Spears"]
    assert pasted.selections[1].has("musician")
    assert [note.split("line ")[1][0] for note in pasted.notes] == ["3", "5", "6"]


@pytest.mark.parametrize(
    ("start", "titled", "noted"),
    [
        ("Fen Folk", True, True),
        ("Ann - Fen Folk", True, True),
        ("The Earl's Host, by Ann", True, True),
        ("The Earl's Host\n", True, False),
        ("Player: Ann\nArmy: Fen Folk", False, False),
    ],
)
@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_title_is_no_unit_in_a_list_with_no_points(start, titled, noted, bullet):
    pasted = read(f"{start}\n{bullet}Old Oak\n{bullet}20 Spears")
    assert [each.name for each in pasted.selections] == ["Old Oak", "Spears"]
    assert (pasted.name != "list", bool(pasted.notes)) == (titled, noted)


@pytest.mark.parametrize(
    "start",
    ["Warlord", "1 Oak", "Oak, Claws", "Oak, General\n", "Oak on Elk\nCore", "Oak\n - Claws"],
)
def test_a_first_unit_is_no_title_in_a_list_with_no_points(start):
    assert [each.size for each in read(f"{start}\n20 Spears").selections] == [1, 20]


def test_a_unit_named_like_a_heading_or_a_total_is_kept_and_colours_are_dropped():
    text = "Heroes\nHero - 80pts\nCore\nTotal Rabble: 10 - 90\n\x1b[32m5 Dogs FC - 70\x1b[0m"
    found = [(each.name, each.size) for each in read(text).selections]
    assert found == [("Hero", 1), ("Total Rabble", 10), ("Dogs", 5)]


def test_an_options_number_is_no_count_of_models_unless_it_is_noted():
    pasted = read("200 - Earl, Ward (2), Charm x3\n300 - Mammoth: 2x Hunter")
    assert [each.size for each in pasted.selections] == [1, 2]
    assert pasted.notes == ("Mammoth is taken to have 2 models, by '2x Hunter'",)
    assert "Earl is taken to have 6" in read("200 - Earl, General, 6 Charms").notes[0]


def test_a_warhammer_character_starts_in_the_unit_that_he_joins():
    (spears,) = units_in("Earl, General, joins Spears - 90pts\n20 Spears - 120pts", "warhammer-6")
    assert (spears["models"], spears["characters"][0]["name"]) == (21, "Earl")


def test_a_ninth_age_character_starts_in_his_unit_unless_a_rule_might_part_them():
    (spears,) = units_in("90 - Earl (in Spears)\n120 - 20 Spears", "ninth-age")
    (earl,) = spears["characters"]
    assert (spears["models"], earl["name"], earl["profile"]["mobility"]) == (20, "Earl", "FILL IN")
    units = units_in("90 - Earl, Solitary (in Spears)\n120 - 20 Spears", "ninth-age")
    assert [(unit["name"], unit["models"]) for unit in units] == [("Spears", 20), ("Earl", 1)]


def test_a_formation_keeps_its_platoons_and_a_calibre_is_no_count():
    text = """\
Vole Company [20pts]
. Vole HQ [8pts]: 2x Vole (75mm)
. Rifle Platoon [12pts]
. . 5x Rifle team, 1x Mortar team
25 pdr Troop [9pts]: 4x 25 pdr gun
"""
    found = {unit["name"]: unit["models"] for unit in units_in(text, "flames-of-war")}
    assert found == {"Vole HQ": 2, "Rifle Platoon": 6, "25 pdr Troop": 4}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dear diary,\nit rained.", "not an army list"),
        ("system: ninth-age\nunits:\n  - {name: a, at: [3, 4], models: 20}", "this is a scenario"),
        ("5 Spears\n" * 30_000, "at most 20,000"),
        ("99x 5 Spears\n" * 11, "at most 1,000 units"),
    ],
    ids=lambda _: "",
)
def test_what_is_no_list_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


NEW_RECRUIT = {
    "roster": """Wood Folk - Grove Host - [900 pts]

# ++ Army Roster ++ [900 pts]
## Characters [200 pts]
Captain [200 pts]: General, Fen Horse [30 pts] (Hooves)

## Core [700 pts]
Spears [400 pts]:
• 19x Spearman [20 pts]: Spear, Shield
• 1x Spearman [20 pts]: Spear, Shield, Musician [10 pts]
Riders [300 pts]:
• 4x Rider: Lance, Fen Horse (Hooves)
• 1x Rider Champion: Lance, Fen Horse (Hooves)

Created with newrecruit.eu v1.0
""",
    "tournament": """+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Wood Folk
+ TOTAL ARMY POINTS: 900pts
+++++++++++++++++++++++++++++++++++++++++++++++

Char1: 1x Captain (200 pts): General, Fen Horse

20x Spears (400 pts): 20 with Spear, Shield
5x Riders (300 pts)
• 5x Rider: Lance, Fen Horse

Created with newrecruit.eu v1.0
""",
}


@pytest.mark.parametrize("layout", NEW_RECRUIT)
def test_new_recruits_layouts_give_every_model(layout):
    units = read(NEW_RECRUIT[layout]).selections
    assert [(each.name, each.size, each.mount and each.mount.name) for each in units] == [
        ("Captain", 1, "Fen Horse"),
        ("Spears", 20, None),
        ("Riders", 5, "Fen Horse"),
    ]


def test_a_note_on_a_character_names_him_and_his_mount_is_not_his_units():
    made = import_rosters([read("90 - Earl, Horse, joins Pikes\n200 - 20 Pikes")], "warhammer-6")
    assert [each.name for each in made.figures] == ["Pikes", "Earl on Horse"]
    assert any(note.endswith("among its models: Earl (in Pikes).") for note in made.notes)
