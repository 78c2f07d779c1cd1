import codecs
import json

import pytest

from drillbook import load
from drillbook.scenario import documents
from drillbook.scenario.yaml_writer import scenario_text
from tests.core.scenario.samples import HAND_WRITTEN, faults, orders, state, written

ACCENTED = (
    HAND_WRITTEN.replace("spears", "Éclaireurs") + "orders:\n  - éclaireurs move: forward 2½\n"
)


@pytest.mark.parametrize(
    "raw",
    [
        codecs.BOM_UTF8 + ACCENTED.encode(),
        *(
            ACCENTED.encode(each)
            for each in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        ACCENTED.encode().replace("é".encode(), b"\xe9"),
        ACCENTED.replace("\n", "\r\n"),
        ACCENTED.replace("\n", "\r"),
        ACCENTED.replace("\n", " \t\n") + "\x1a",
        ACCENTED.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t"),
        ACCENTED.replace("\n    ", "\n\t  ").replace("\n  ", "\n\t"),
        ACCENTED.replace("\n    ", "\n\t").replace("\n  - ", "\n  -\t"),
        ACCENTED.replace(": ", ":\t"),
        ACCENTED.replace(" ", "\xa0"),
        ACCENTED.replace("é", "e\u0301"),
        "---\n" + ACCENTED + "---\n",
        "  " + ACCENTED.replace("\n", "\n  "),
        ACCENTED.replace("small-table", "Small Table"),
        ACCENTED.upper(),
        f"```yaml\n{ACCENTED}```\n",
    ],
    ids=lambda _: "",
)
def test_a_file_is_the_same_however_it_was_saved_and_saves_again(tmp_path, raw):
    path = written(tmp_path, raw)
    game = load(path)
    assert game.unit("éclaireurs").pose == (20, 12.5, 0)
    assert game.unit("wolf riders").profile.move == 9
    game.play("end")
    game.save(path)
    assert state(load(path)) == state(game)
    assert "# slow" in path.read_text(encoding="utf-8").lower().replace("\xa0", " ")


def unit(tmp_path, keys):
    text = f"system: small-table\nunits:\n  - {{side: blue, {keys}}}\n"
    return load(written(tmp_path, text)).position.units[0]


@pytest.mark.parametrize("name", ["No", "1st", "007", "1.50", "true", "Null", "2024-01-02", "槍兵"])
def test_a_name_is_kept_as_it_is_written(tmp_path, name):
    assert unit(tmp_path, f"name: {name}, at: [9, 9], profile: {{move: 4}}").name == name


@pytest.mark.parametrize(
    ("move", "length"),
    [("2½", 2.5), ("2,5", 2.5), ("2,5cm", 2.5), ('4"', 10.16), ("4”", 10.16), ('10"/25cm', 25)],
)
def test_a_length_between_braces_may_be_written_in_any_usual_way(tmp_path, move, length):
    read = unit(tmp_path, f"name: a, at: [9, 9], profile: {{move: {move}}}")
    assert read.profile.move == pytest.approx(length)


@pytest.mark.parametrize(
    ("at", "place"),
    [
        ("[20,10]", (20, 10)),
        ("[20,5, 10]", (20.5, 10)),
        ("[20, 10,5]", (20, 10.5)),
        ("[20,5, 10,25]", (20.5, 10.25)),
        ("20 10", (20, 10)),
        ("[20 10]", (20, 10)),
        ("'(20, 10)'", (20, 10)),
        ("'20,5; 10'", (20.5, 10)),
    ],
)
def test_a_place_is_read_wherever_its_spaces_leave_no_doubt(tmp_path, at, place):
    assert unit(tmp_path, f"name: a, at: {at}, profile: {{move: 4}}").pose.at == place


@pytest.mark.parametrize("at", ["[20,5,10]", "[20,5,10,5]", "[20, 5, 10]"])
def test_a_place_with_doubtful_commas_is_refused(tmp_path, at):
    ((line, message),) = faults(written(tmp_path, HAND_WRITTEN.replace("[50, 10]", at)))
    assert line == 11
    assert "for decimals" in message


def test_sizes_angles_curly_quotes_and_blank_keys(tmp_path):
    keys = (
        "name: “Old Guard”, at: [9, 9], base: 25 × 50 mm, facing: 45°, marks: , profile: {move: 4}"
    )
    read = unit(tmp_path, keys)
    assert (read.name, read.width, read.depth, read.pose.facing) == ("Old Guard", 2.5, 5, 45)


def test_anchors_and_merges_share_a_unit(tmp_path):
    text = """system: small-table
units:
  - &first {name: a, side: blue, at: [9, 9], profile: &slow {move: 4}}
  - {<<: *first, Name: b, at: [20, 9]}
  - {name: c, side: red, at: [30, 9], profile: *slow}
"""
    units = load(written(tmp_path, text)).position.units
    assert [(u.name, u.pose.x, u.profile.move) for u in units] == [
        ("a", 9, 4),
        ("b", 20, 4),
        ("c", 30, 4),
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "- Wolf Riders move: forward 1, forward 2",
        "- Wolf Riders move: forward 1, forward 2  # with a comment: of course",
        "- Wolf Riders move:forward 1,forward 2",
        "- Wolf Riders move : forward 3",
        '- "Wolf Riders" move: forward 1, forward 2',
        "- 'Wolf Riders' move: forward 3",
        "- “Wolf Riders” move: forward 3",
        "- “Wolf Riders move: forward 3”",
        '- ""Wolf Riders" move: forward 3"',
        '- "Wolf Riders move": forward 3',
        '- Wolf Riders move: "forward 1, forward 2"',
        "- Wolf Riders move: [forward 1, forward 2]",
        "- Wolf Riders move: forward 1,\n    forward 2",
        "- Wolf Riders move:\n    - forward 1\n    # first\n    - forward 2",
        "- Wolf Riders move: forward 1,5, forward 1,5",
        '- "Wolf Riders move: forward 1,\n    forward 2"',
        "- >-\n    Wolf Riders move:\n    forward 3",
        "- {order: Wolf Riders move: forward 1, forward 2, spent: 3}",
        '- {spent: 3, order: "Wolf Riders" move: forward 1, forward 2}',
        "- order: Wolf Riders move: forward 1, forward 2\n    spent: 3",
        "[Wolf Riders move: forward 3]",
        "|\n    Wolf Riders move: forward 1, forward 2",
    ],
)
def test_an_order_needs_no_quotes(tmp_path, entry):
    game = load(written(tmp_path, f"{HAND_WRITTEN}orders:\n  {entry}\n"))
    assert game.unit("Wolf Riders").pose.y == 13


@pytest.mark.parametrize("name", ["No", "1st", "7", "Squad #2", "[A]", "@home", "*stars", "Order"])
def test_an_unquoted_order_may_start_with_any_name(tmp_path, name):
    text = HAND_WRITTEN.replace("spears", json.dumps(name))
    game = load(written(tmp_path, f"{text}orders:\n- {name} move: forward 3\n- end\n"))
    assert (game.unit(name).pose.y, len(orders(game))) == (13, 2)


def test_orders_cut_at_their_commas_between_brackets_are_explained(tmp_path):
    text = f"{HAND_WRITTEN}orders: [spears move: forward 1, forward 2]\n"
    ((line, message),) = faults(written(tmp_path, text))
    assert line == 14
    assert "put each in quotes" in message


def test_what_is_written_reads_back_the_same():
    words = [
        "No",
        "007",
        "1e3",
        "a: b",
        "#1",
        " x ",
        "null",
        "~",
        "",
        "é\u2028\xa0",
        "“q”",
        "a\nb",
        '4"',
    ]
    data = {
        "title": "- a, b",
        "options": {word: word for word in words if word.strip() and word != "null"},
        "units": [{"name": word, "models": [{"at": [0.1, -2]}] * 9, "marks": []} for word in words],
        "dice": list(range(1, 200)),
        "orders": [*words, {"order": "a b: c, d", "spent": 2.5}],
    }
    text = scenario_text(data, ["two\nlines"])
    assert documents.parse(text.encode(), "").data == data
    assert text.startswith("# two\n# lines\ntitle:")
