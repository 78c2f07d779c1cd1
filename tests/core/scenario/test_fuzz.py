"""No input gives a traceback. For a longer run, raise DRILLBOOK_FUZZ from 1."""

import copy
import os
import random
import re
from collections import Counter

import pytest

from drillbook import InputError, load
from drillbook.army_lists import import_rosters
from drillbook.army_lists.reading import parse_roster
from drillbook.authoring.random_orders import random_order
from drillbook.game import open_document
from drillbook.registry.catalogue import bundled, plugin_catalogue
from drillbook.scenario import documents
from tests.core.army_lists.lists import ARMIES, PASTED, as_json, as_xml, zipped

ROUNDS = int(os.environ.get("DRILLBOOK_FUZZ", "1"))
SCRAPS = [
    *"\"'{}[]:,#&*!|>%@-?\\\t\n\r\x00 0½²°×”é/.;<",
    *[
        ": ",
        "- ",
        "\n  ",
        "\n---\n",
        "<<: ",
        "&a ",
        "*a",
        '"\\U99999999"',
        '"\\ud800"',
        "%YAML 9.9\n",
    ],
    *["nan", "1e999", "-1", "9" * 400, "1/0", "1e-320", "٣", "force ", "rest follow", "orders:\n"],
]
VALUES = [
    *[None, True, "", " ", "-", "x", "0x0", "1e-300", "2D6", "²", "0 (0)", "9" * 5000, "3x 2x "],
    *[0, -1, 1, 3, 0.5, 1e-9, 1e6, 10**400, float("nan"), float("inf")],
    *[[], [[]], [None], [1, 2], [[1, 1], [1, 1], [1, 1]], {}, {"a": None}, [{}], {"": ""}],
]


def scratched(text, rng):
    for _ in range(rng.randint(1, 3)):
        at, cut = rng.randrange(len(text) + 1), rng.choice([0, 0, 1, 2, 12])
        other = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*SCRAPS, *[text[other : other + 20]] * 9]) + text[at + cut :]
    return text


def spoilt(data, rng):
    data, places = copy.deepcopy(data), []
    waiting = [data]
    while waiting:
        holder = waiting.pop()
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            waiting += [holder[key]] if isinstance(holder[key], dict | list) else []
    for holder, key in rng.sample(places, rng.randint(1, 2)):
        other, its = rng.choice(places)
        holder[key] = copy.deepcopy(rng.choice([*VALUES, *[other[its]] * 9]))
    return data


def outcomes(attempt, inputs):
    """How many inputs are taken and how many refused. Anything else fails the test."""
    tally = Counter()
    for each in inputs:
        try:
            attempt(each)
            tally["taken"] += 1
        except InputError as error:
            assert str(error).encode()  # noqa: PT017
            tally["refused"] += 1
    return set(tally)


@pytest.mark.parametrize("id", plugin_catalogue().ids())
def test_any_scenario_is_refused_or_else_opens_and_saves(tmp_path, id):
    def attempt(source):
        text = isinstance(source, str)
        game = open_document(documents.parse(source.encode(), "fuzz")) if text else load(source)
        (path := tmp_path / "game.yaml").unlink(missing_ok=True)
        game.save(path)
        try:
            assert load(path).position.units == game.position.units
        except InputError as error:
            pytest.fail(f"its save does not open: {error}")

    system, rng = plugin_catalogue().get(id), random.Random(ROUNDS)
    paths = [bundled(system)["first-steps"], *bundled(system, "examples").values()]
    found = set()
    # Few spoilt scenarios still open, so it goes on until one has.
    for _ in range(20):
        samples = [documents.read(path) for path in rng.choices(paths, k=25 * ROUNDS)]
        inputs = [each for d in samples for each in (scratched(d.text, rng), spoilt(d.data, rng))]
        if "taken" in (found := found | outcomes(attempt, inputs)):
            break
    assert found == {"taken", "refused"}


@pytest.mark.parametrize("id", plugin_catalogue().ids())
def test_any_order_is_ruled_on_or_cannot_be_read(id):
    game, rng = load(f"{id}/first-steps"), random.Random(ROUNDS)
    orders = [random_order(game.position, rng) for _ in range(100 * ROUNDS)]
    texts = [scratched(order, rng) for order in orders]
    odd = ["0", "0.0000001", "360", "99999"]
    texts += [re.sub(r"(?<= )[\d.]+", lambda _: rng.choice(odd), each) for each in orders[::4]]
    assert outcomes(game.check, texts) == {"taken", "refused"}


@pytest.mark.parametrize("id", ARMIES)
def test_any_army_list_is_refused_or_else_imported(id):
    def attempt(raw):
        made = import_rosters([parse_roster(raw, "fuzz")], id)
        assert documents.parse(made.text.encode(), "fuzz").data == made.data

    rng, tree, inputs = random.Random(ROUNDS), ARMIES[id], []
    for _ in range(12 * ROUNDS):
        packed = bytearray(zipped(("a.ros", as_xml(tree))))
        packed[rng.randrange(-90, 40)] = rng.randrange(256)
        texts = [scratched(write(tree).decode(), rng).encode() for write in (as_xml, as_json)]
        inputs += [as_json(spoilt(tree, rng)), bytes(packed), *texts]
    assert outcomes(attempt, inputs) == {"taken", "refused"}


@pytest.mark.parametrize("id", ARMIES)
def test_any_pasted_list_is_refused_or_else_imported(id):
    def attempt(text):
        made = import_rosters([parse_roster(text.encode(errors="replace"), "fuzz")], id)
        assert documents.parse(made.text.encode(), "fuzz").data == made.data

    rng, texts = random.Random(ROUNDS), list(PASTED.values())
    inputs = [scratched(text, rng) for text in texts for _ in range(2 * ROUNDS)]
    inputs += [text[rng.randrange(len(text)) :][: rng.randrange(40)] for text in texts * 3 * ROUNDS]
    assert outcomes(attempt, inputs) == {"taken", "refused"}
