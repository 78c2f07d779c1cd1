"""A ruling does not change when the whole table is shifted, turned or mirrored."""

import copy
from dataclasses import dataclass, replace
from random import Random

import pytest

import drillbook
from drillbook import Step
from drillbook.authoring.random_orders import random_order
from drillbook.game import save_file_of
from drillbook.kit import Pose, angle_between
from drillbook.model.forms import items_of
from drillbook.orders.parser import parse
from drillbook.scenario.setup import set_up
from tests.tables import BUILT_IN

HANDS = {"left": "right", "right": "left"}


@dataclass
class Motion:
    """Mirror east and west if asked, and then carry the origin to a pose."""

    size: tuple
    origin: Pose
    mirror: bool = False

    def point(self, point):
        return self.origin.point(-point[0] if self.mirror else point[0], point[1])

    def facing(self, facing):
        return (self.origin.facing + (-facing if self.mirror else facing)) % 360

    def scenario(self, game):
        data = copy.deepcopy(save_file_of(game).document.data) | {"table": list(self.size)}
        for entry, read in zip(data["terrain"], save_file_of(game).scenario.terrain, strict=True):
            if read.at:
                entry |= {"at": self.point(read.at), "facing": self.facing(read.facing)}
            for key in {"polygon", "line"} & entry.keys():
                entry[key] = [self.point(point) for point in getattr(read, key)]
        for entry, read in zip(data["units"], save_file_of(game).scenario.units, strict=True):
            unit = set_up(save_file_of(game).document).position.unit(read.name)
            entry["facing"] = self.facing(read.facing)
            if unit.ranked:
                entry["at"] = self.point(unit.pose.at)
                continue
            listed = entry["models"] if isinstance(entry.get("models"), list) else [{}] * unit.size
            entry.pop("at", None)
            entry["models"] = [
                {"name": model.name, "role": model.role, **given}
                | {"at": self.point(model.pose.at), "facing": self.facing(model.pose.facing)}
                for given, model in zip(listed, unit.models, strict=True)
            ]
        return data

    def order(self, position, text):
        order = parse(position, text)
        argument = order.argument and self.step(order.argument)
        return str(replace(order, argument=argument, steps=tuple(map(self.step, order.steps))))

    def step(self, step):
        items = []
        for kind, value in items_of(step):
            if kind == "X Y":
                value = self.point(value)
            elif items[-1:] == [("word", "facing")]:
                value = self.facing(value)
            elif kind == "word" and self.mirror:
                value = HANDS.get(value, value)
            items.append((kind, value))
        return Step(step.form, items)


def motions(width, depth):
    """Pairs of placings. To be shifted or turned freely, an army needs a vast table."""
    same, wide = Motion((width, depth), Pose(0, 0)), (900, 900)
    return {
        "mirrored": (same, Motion((width, depth), Pose(width, 0), mirror=True)),
        "turned square": (same, Motion((depth, width), Pose(0, width, 90))),
        "shifted": (Motion(wide, Pose(400, 400)), Motion(wide, Pose(413.7, 391.1))),
        "turned": (Motion(wide, Pose(400, 400)), Motion(wide, Pose(400, 400, 37))),
    }


def verdict(ruling):
    return ruling.legal, {breach.rule.id for breach in ruling.breaches}


@pytest.mark.parametrize("how", motions(1, 1))
@pytest.mark.parametrize("scenario", ["first-steps", "battle"])
@pytest.mark.parametrize("id", BUILT_IN)
def test_a_random_game_is_judged_alike_on_both_tables(id, scenario, how):
    source, rng = drillbook.load(f"{id}/{scenario}"), Random(f"{id} {scenario} {how}")
    first, second = motions(*source.position.size)[how]
    one, other = (drillbook.load(each.scenario(source)) for each in (first, second))
    back = Pose(*Pose(0, 0).point(*first.origin.local((0, 0))))
    between = replace(second, origin=Pose(*second.point(back.at), second.origin.facing))
    moves = 0
    for tried in range(300):
        if tried and not tried % 30:
            if moves >= 5:
                break
            while one.undo():  # A small army is soon lost or engaged, so it starts again.
                other.undo()
        before, text = one.position, random_order(one.position, rng)
        lopsided = (" lose ", " wound ", " raise ", "files", " formation", " charge-out ")
        if second.mirror and any(words in text for words in lopsided):
            continue  # An odd rank, or a character, stands left of the middle on both tables.
        # What the referee fills in may be either of two equals, so both play the first's choice.
        text = one.check(text).explicit
        ours = one.play(text)
        if first.size[0] == 900 and any("fleeing" in unit.marks for unit in one.position.units):
            one.undo()
            continue  # Flight makes for the nearest edge, which has not moved with the army.
        theirs = other.play(between.order(before, text))
        assert verdict(theirs) == verdict(ours), text
        assert (theirs.spent, theirs.chance) == pytest.approx((ours.spent, ours.chance), abs=1e-3)
        were = {unit.name: unit for unit in before.units}
        for unit in one.position.units:
            twin, was = other.unit(unit.name), were.get(unit.name, unit)
            moves += unit.size == was.size and unit.pose != was.pose
            assert twin.marks == unit.marks, text
            pieces = [(unit, twin)] if unit.ranked else zip(unit.models, twin.models, strict=True)
            for piece, image in pieces:
                if piece.ground:
                    turn = angle_between(image.pose.facing, between.facing(piece.pose.facing))
                    wanted = (*between.point(piece.pose.at), 0)
                    assert (*image.pose.at, turn) == pytest.approx(wanted, abs=0.01), text
    assert moves >= 5
