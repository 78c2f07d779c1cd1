"""Each check is tried on a plugin that is broken in just that way."""

import itertools
import json

import pytest

import drillbook
from drillbook import Decision, Form, Ghost, Manoeuvre, Rule, System
from drillbook.authoring import verification
from drillbook.authoring.verification import check_system

HOP = Rule("hop", "A hop is at most 5.")
TIRED, STRIDE = Rule("tired", "The tired stay put."), Form("stride N")
UNITS = [
    {"name": name, "side": side, "at": [x, 10], "base": "2x2"}
    for name, side, x in (("a", "blue", 10), ("b", "blue", 30), ("c", "red", 50))
]


class Hop(Manoeuvre):
    verb, argument = "hop", Form("N", most=6)

    def judge(self, position, order):
        unit = position.unit(order.unit)
        yield from HOP.at_most(order.argument.length, 5, "hops")
        yield Ghost(unit.placed(unit.pose.shifted(ahead=order.argument.length)))


class Impure(Hop):
    count = itertools.count()

    def judge(self, position, order):
        yield HOP.remark(f"look {next(self.count)}")


class Meddling(Hop):
    def judge(self, position, order):
        position.notes["seen"] = order.unit
        return ()


class Unseeded(Hop):
    count = itertools.count()

    def resolve(self, play, order, ruling):
        play.update(play.unit(order.unit).noted(luck=next(self.count)))


class InPlace(Hop):
    def resolve(self, play, order, ruling):
        play.unit(order.unit).notes["hopped"] = True


class Halving(Hop):
    def complete(self, position, order):
        return f"{order.unit} hop {order.argument.length / 2}"


class Trampling(Hop):
    def resolve(self, play, order, ruling):
        play.update(play.unit(order.unit).placed(play.unit("c").pose))


class Crashing(Hop):
    def resolve(self, play, order, ruling):
        raise KeyError("oops")


class Lawless(Hop):
    def judge(self, position, order):
        yield Rule("unlisted", "Not in the book.").remark("so there")


def stuck(self, position):
    return Decision("a", "Well?", ["a hop 9"]) if position.side == "red" else None


def hopper(manoeuvre=None, **more):
    fields = {"id": "hopper", "name": "Hopper", "rules": [HOP], "manoeuvres": [manoeuvre or Hop()]}
    return type("Hopper", (System,), fields | more)


@pytest.fixture
def check(tmp_path):
    def run(system, games=1, **more):
        path = tmp_path / "table.yaml"
        path.write_text(json.dumps({"system": "hopper", "units": UNITS, **more}))
        return check_system(system, [path], games=games, orders=15).failures

    return run


class Curt(Hop):
    def bars(self, position, unit):
        if unit.name == "b":
            yield TIRED.breach("b is tired")

    def judge(self, position, order):
        if order.step(STRIDE).length > 5:
            yield HOP.breach("too far")


class Exact(Curt):
    def judge(self, position, order):
        yield from HOP.at_most(order.step(STRIDE).length, 5, "hops")


@pytest.mark.parametrize(("kind", "found"), [(Curt, ["hop"]), (Exact, [])])
def test_a_limit_must_give_its_margin_and_a_plain_ban_need_not(kind, found, tmp_path):
    hop = type("Striding", (kind,), {"argument": None, "steps": (STRIDE,)})()
    refused = (("a", "hop"), ("b", "tired"))
    orders = [{"order": f"{name} hop: stride 6", "refused": rules} for name, rules in refused]
    path = tmp_path / "table.yaml"
    path.write_text(json.dumps({"system": "hopper", "units": UNITS, "orders": orders}))
    report = check_system(hopper(hop, rules=[HOP, TIRED]), [path], games=0)
    assert (report.scenarios, report.games) == (1, 0)
    assert (list(report.without_margin), report.failures) == (found, [])


def test_a_sound_plugin_passes(check):
    assert check(hopper(), orders=["a hop 5"], expect={"a": {"at": [10, 15]}}) == []


@pytest.mark.parametrize(
    ("system", "name"),
    [
        (hopper(phases=()), "protocol"),
        (hopper(Lawless()), "protocol"),
        (hopper(Impure()), "purity"),
        (hopper(Meddling()), "purity"),
        (hopper(Unseeded()), "determinism"),
        (hopper(InPlace()), "undo"),
        (hopper(Halving()), "saving"),
        (hopper(Trampling()), "overlap"),
        (hopper(pending=stuck), "phase"),
        (hopper(Crashing()), "crash"),
    ],
)
def test_each_fault_is_caught_by_its_own_check(check, system, name):
    assert [failure.check for failure in check(system)] == [name]


def test_a_plugins_own_members_may_be_named_much_like_ours(check):
    class Own(Hop):
        name, barred = "A hop", ()

        def bars(self, position, unit):
            return self.barred

    assert check(hopper(Own()), games=0) == []


def judging(findings):
    """A hop that gives these findings for the position and the unit."""
    return type("Odd", (Hop,), {"judge": lambda _, at, order: findings(at, at.unit(order.unit))})()


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (hopper(alternating=True), "did you mean 'alternate'?"),
        (hopper(type("Odd", (Hop,), {"resolv": print})()), "did you mean 'resolve'?"),
        (hopper(troops={"foot": {"profile": {"pace": 3}}}), "troops['foot']"),
        (
            hopper(judging(lambda at, unit: at.terrain_within(unit, 0, "impasable"))),
            "'impassable'?",
        ),
        (hopper(judging(lambda _, unit: [Ghost(unit.with_counter("speed", 2.5))])), "whole number"),
        (hopper(judging(lambda _, unit: [unit])), "Ghost(unit)"),
        (hopper(judging(lambda *_: [5])), "RULE.allows(5)"),
        (hopper(judging(lambda *_: [HOP.at_most(1, 2, "hops")])), "yield from"),
        (hopper(pending=lambda *_: Decision("a", "", ["a hop 1"], also=["hip"])), "'hop'?"),
    ],
)
def test_an_authors_slip_is_told_with_its_cure(check, system, message):
    assert message in check(system)[0].message


def test_an_example_stops_at_the_first_order_that_goes_wrong(check):
    assert len(check(hopper(), games=0, orders=["a hop 6"], expect={"a": {"at": [10, 16]}})) == 1


def test_a_failure_is_shrunk_to_a_scenario_that_replays_it(check):
    system = hopper(Crashing())
    (failure,) = check(system)
    assert (len(failure.scenario["orders"]), len(failure.scenario["units"])) == (1, 1)
    with pytest.raises(drillbook.PluginError, match="oops"):
        drillbook.load(failure.scenario, system=system)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"orders": ["a hop 6"]}, "should be legal"),
        ({"orders": [{"order": "a hop 5", "refused": "hop"}]}, "but it is legal"),
        ({"orders": [{"order": "c hop 5", "refused": "hop"}]}, "breaks only turn-order"),
        ({"orders": [{"order": "a hop 5", "spent": 1}]}, "spends 0, not 1"),
        ({"orders": [{"order": "a hop 5", "rolled": 1}]}, "rolls 0 dice, not 1"),
        ({"expect": {"a": {"at": [10, 10.03]}}}, "a is at 10 10, not 10 10.03"),
        ({"expect": {"a": {"facing": 1}}}, "a faces 0, not 1"),
        ({"expect": {"a": {"models": {"m1": {"marks": ["x"]}}}}}, "in a, m1 is not marked x"),
        ({"orders": ["a mark x"], "expect": {"a": {"without": ["x"]}}}, "a is marked x"),
    ],
)
def test_an_unmet_expectation_fails(check, more, message):
    (failure,) = check(hopper(), games=0, **more)
    assert failure.check == "example"
    assert message in failure.message


def test_the_pytest_helper_raises_with_the_cause():
    with pytest.raises(AssertionError, match="no scenarios"):
        drillbook.verify(hopper())


def test_a_game_is_not_tried_on_the_scenarios_of_another_in_its_folder(tmp_path, monkeypatch):
    files = {name: tmp_path / f"{name}.json" for name in ("hops", "leaps")}
    for name, path in files.items():
        path.write_text(json.dumps({"system": name, "units": UNITS}))
    monkeypatch.setattr(verification, "bundled", lambda _, folder="": {} if folder else files)
    hops = type("Hops", (System,), {"id": "hops", "name": "H", "manoeuvres": (Hop(),)})
    leaps = type("Leaps", (hops,), {"id": "leaps"})
    assert [check_system(each, games=0).scenarios for each in (hops, leaps)] == [1, 2]
