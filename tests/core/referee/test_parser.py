import pytest

from drillbook import Form, Manoeuvre, OrderError, installed
from drillbook.orders.completion import completions
from drillbook.orders.parser import parse
from tests.tables import block, game_of

NAMES = ["spears", "Old Guard", "Old", "Jäger", "1st", "end", "force", 'The "Lads": A, B', "弓兵"]
POSITION = game_of(*(block(name, (5 + 10 * n, 10)) for n, name in enumerate(NAMES))).position


@pytest.mark.parametrize(
    "text",
    [
        "spears move: forward 2.5, pivot left 45",
        "  SPEARS Move:FORWARD 2,5,pivot Left 45°, ",
        "spears move forward 2½; pivot left 45 degrees",
        "“spears” move : forward 25 mm , pivot left 45",
        "spears\tmove: forward 2 1/2, pivot left 45",
    ],
)
def test_an_order_is_read_however_it_is_typed(text):
    assert str(parse(POSITION, text)) == "spears move: forward 2.5, pivot left 45"


@pytest.mark.parametrize("name", NAMES)
def test_any_name_survives_being_written_and_read(name):
    order = parse(POSITION, "spears back 1")
    text = str(type(order)(name, "back", order.argument))
    assert parse(POSITION, text).unit == name


@pytest.mark.parametrize(
    ("text", "unit", "forced"),
    [
        ("old guard stand", "Old Guard", False),
        ("old stand", "Old", False),
        ("JA\u0308GER stand", "Jäger", False),
        ("end", "", False),
        ("end stand", "end", False),
        ("force stand", "force", False),
        ("force force stand", "force", True),
    ],
)
def test_names_need_no_quotes_where_they_are_plain(text, unit, forced):
    order = parse(POSITION, text)
    assert (order.unit, order.forced) == (unit, forced)


@pytest.mark.parametrize(
    ("text", "message", "column"),
    [
        ("spaers stand", "unknown unit 'spaers': did you mean 'spears'?", 0),
        ("spears mrach: forward 1", "unknown word 'mrach': did you mean 'march'?", 7),
        ("spears move: foward 1", "unknown word 'foward': did you mean 'forward'?", 13),
        ("spears move: pivot rihgt 1", "did you mean 'right'?", 19),
        ("spears move: forward -1", "a length cannot be negative", 21),
        ("spears move: forward nan", "'nan' is not a length", 21),
        ("spears move: forward", "expected a length after 'forward'", 20),
        ("spears move", "expected forward or pivot after 'move'", 11),
        ("spears move: forward 1 pivot left 5", "expected a comma", 23),
        ("spears stand up", "nothing may follow 'stand'", 13),
        ("spears formation: files 1, files 2", "only once", 27),
        ("spears lose", "expected a model or a whole number", 11),
        ("", "expected a unit", 0),
    ],
)
def test_a_malformed_order_is_told_its_cause_and_place(text, message, column):
    with pytest.raises(OrderError) as caught:
        parse(POSITION, text)
    assert message in str(caught.value)
    assert caught.value.column == column


@pytest.mark.parametrize(
    ("text", "start", "words"),
    [
        ("sp", 0, ("spears",)),
        ("old g", 0, ('"Old Guard"',)),
        ("spears m", 7, ("move", "march", "mark")),
        ("spears move: ", 13, ("forward", "pivot")),
        ("spears move: forward 2, pivot r", 30, ("right",)),
    ],
)
def test_completion_offers_what_may_come_next(text, start, words):
    found = completions(POSITION, text)
    assert (found.start, found.words) == (start, words)


@pytest.mark.parametrize("usage", ["", "forward [N", "forward DISTANCE", "to X"])
def test_a_bad_usage_is_refused_as_it_is_declared(usage):
    with pytest.raises(ValueError, match=r"usage|not a lower-case word"):
        Form(usage)


def test_a_form_may_list_its_names():
    class Hail(Manoeuvre):
        verb, argument = "hail", Form("NAME", names=lambda position, unit: ["Sea Wolf", "Gull"])

        def judge(self, position, order):
            return ()

    system = type("Hailing", (installed("small-table"),), {"manoeuvres": [Hail()]})
    position = game_of(block("a", (9, 9)), system=system).position
    assert parse(position, "a hail sea wolf").argument.name == "Sea Wolf"
    assert completions(position, "a hail ").words == ('"Sea Wolf"', "Gull")
    with pytest.raises(OrderError, match="unknown name 'gul': did you mean 'Gull'"):
        parse(position, "a hail gul")
