import pytest

from tests.core.army_lists.lists import imported, noted, regiment, roster


@pytest.mark.parametrize(
    ("name", "labels", "traits", "warns"),
    [
        ("Skeletons", {"Undead": ""}, {"undead"}, False),
        ("Skeletons", {}, set(), True),
        ("Thralls", {"Living": "Unlike their masters, they are not Undead."}, set(), True),
        ("Levy", {"Holy": "They hate the undead."}, set(), False),
    ],
)
def test_a_list_that_may_leave_its_undead_unmarked_is_noted(name, labels, traits, warns):
    game, made = imported("warhammer-6", roster(regiment(name, 10, labels=labels)))
    assert game.unit(name).traits == traits
    assert noted(made, "the trait `undead`", name) is warns


@pytest.mark.parametrize(("army", "undead"), [("Vampire Counts", ["Levy"]), ("The Empire", [])])
def test_all_of_an_undead_army_are_undead_unless_the_list_says_not(army, undead):
    living = {"Living": "They are not undead."}
    units = [("Levy", {}), ("Thralls", living)]
    tree = roster(*(regiment(n, 10, labels=rules) for n, rules in units))
    tree["forces"][0]["catalogueName"] = army
    game, _ = imported("warhammer-6", tree)
    assert [unit.name for unit in game.position.units if "undead" in unit.traits] == undead
