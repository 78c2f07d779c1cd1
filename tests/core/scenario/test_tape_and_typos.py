import pytest

from drillbook import InputError, Schema, System, installed, load
from drillbook.editor.data import ItemRef
from drillbook.editor.layout import Layout
from drillbook.editor.transform import moved

PROFILE = {"mobility": 4, "charge": 4}


def unit(name, side="blue", **keys):
    return {"name": name, "side": side, "base": "1x1", "models": 10, "profile": PROFILE} | keys


def table(*units, **keys):
    return {"system": "ninth-age", "units": list(units)} | keys


def taped(name, origin, **tape):
    return unit(name, "red") | {"from": {"unit": origin} | tape}


KNIGHTS = unit("knights", at=[20, 20], facing=90)


def test_a_tape_runs_from_the_middle_of_one_front_to_the_other():
    # Two ranks deep and facing east, the knights' front is at 21, 20. Their right is south.
    game = load(table(taped("orcs", "Knights", ahead=12, right=2, turned=180), KNIGHTS))
    assert game.unit("orcs").pose == pytest.approx((34, 18, 270))
    assert game.position.sides == ("red", "blue")


def test_tapes_chain_in_any_order():
    units = taped("c", "b", ahead=-5), taped("b", "knights", right="-254mm"), KNIGHTS
    assert load(table(*units)).unit("c").pose == pytest.approx((15, 30, 90))


def test_a_loose_unit_is_placed_by_the_front_of_the_rectangle_round_it():
    squad = {"side": "blue", "base": 1, "models": 3, "profile": {"mv": 6, "ld": 2}}
    tape = {"unit": "a", "ahead": 8, "turned": 180}
    units = [squad | {"name": "a", "at": [20, 10]}, squad | {"name": "b", "from": tape}]
    placed = load({"system": "warstrike", "units": units}).unit("b")
    assert placed.anchor == pytest.approx((20, 10.5 + 8 + 0.5, 180))


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([KNIGHTS, taped("orcs", "knihgts")], "did you mean 'knights'"),
        ([taped("a", "b"), taped("b", "a")], "a is measured from b, which has no place yet"),
        ([KNIGHTS, taped("a", "knights") | {"facing": 0}], "give one or the other"),
        ([KNIGHTS, taped("a", "knights", ahaed=3)], "did you mean 'ahead'"),
        ([KNIGHTS, unit("a") | {"from": "knights"}], "must be keys and values"),
        ([unit("a", at=[9, 9], ranks=2)], "give 'files'"),
        ([unit("a", at=[9, 9], profile={"mobility:4": None})], "as in `mobility: 4`"),
    ],
)
def test_a_fault_says_what_to_write(units, message):
    with pytest.raises(InputError, match=message):
        load(table(*units))


def test_a_tiny_table_was_probably_in_feet():
    with pytest.raises(InputError, match="write `6x4ft`"):
        load(table(KNIGHTS, table="6x4"))
    with pytest.raises(InputError, match=r"edge$"):
        load(table(KNIGHTS, table="18x18"))


def test_a_game_keeps_its_own_from_key():
    class Extras(Schema):
        from_: str = ""

    keys = {"id": "own", "name": "Own", "Extras": Extras}
    own = {"name": "a", "side": "blue", "at": [5, 5], "from": "Ulm"}
    game = load({"system": "own", "units": [own]}, system=type("Own", (System,), keys))
    assert game.unit("a").extras.from_ == "Ulm"


def test_the_editor_moves_one_unit_and_leaves_those_measured_from_it():
    rules = installed("ninth-age")
    layout = Layout(table(KNIGHTS, taped("orcs", "knights", ahead=12, turned=180)), rules)
    assert not layout.problems
    game = load(moved(layout, ItemRef("units", 0), 0, 5).data)
    assert game.unit("orcs").pose == pytest.approx((34, 20, 270))


def warnings_for(*sides, marks=()):
    units = [unit(f"u{n}", side, at=[5 + 8 * n, 10], marks=marks) for n, side in enumerate(sides)]
    return " ".join(load(table(*units)).warnings)


@pytest.mark.parametrize("side", ["bleu", "blu", "bluee", "vlue"])
def test_a_mistyped_side_is_warned_of(side):
    assert f"{side!r} is a side of its own: did you mean 'blue'?" in warnings_for(side, "blue")


@pytest.mark.parametrize(
    "sides",
    [("blue", "red", "green"), ("team a", "team b"), ("red", "red2"), ("east", "west"), "ab"],
)
def test_sides_that_differ_on_purpose_are_not(sides):
    assert not warnings_for(*sides)


@pytest.mark.parametrize("mark", ["fleing", "feleing", "flee", "fleeeing"])
def test_a_mistyped_mark_is_warned_of(mark):
    assert "did you mean 'fleeing'?" in warnings_for("blue", marks=[mark])


def test_players_own_marks_are_not():
    assert not warnings_for("blue", marks=["blessed", "fleeing", "wounds=2", "on-fire"])


def test_a_mistyped_mark_in_an_order_is_played_with_a_warning():
    game = load(table(KNIGHTS))
    assert "did you mean 'shaken'?" in str(ruling := game.play("knights mark shakn"))
    assert ruling.legal
    assert not game.play("knights mark blessed").remarks


def test_end_turn_is_not_taken_for_a_unit():
    with pytest.raises(InputError, match="'end' is a whole order"):
        load(table(KNIGHTS)).check("end turn")
