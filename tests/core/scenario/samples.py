"""Scenarios for the tests of files, and a small game with dice to play them in."""

from typing import Literal

import pytest

from drillbook import Ghost, InputError, Length, Manoeuvre, Rulebook, Schema, System, load
from drillbook.scenario.reports import units_report

HAND_WRITTEN = """\
# The ford, as we played it.
system: small-table   # centimetres
title: The ford
table: 90x60

units:
  # Ours.
  - {name: spears, side: blue, at: [20, 10], models: 3, files: 3, profile: {move: 4}}  # slow
  - name: Wolf Riders
    side: blue
    at: [50, 10]
    profile: {move: 9}
  - {name: raiders, side: red, at: [40, 50], facing: 180, profile: {move: 4}}
"""


def written(tmp_path, text=HAND_WRITTEN, name="battle.yaml"):
    path = tmp_path / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def state(game):
    return units_report(game.position), game.position.turn, game.position.side


def orders(game):
    return [ruling.explicit for ruling in game.log]


def faults(source, system=None):
    """The faults that loading finds, each as its line and message."""
    with pytest.raises(InputError) as caught:
        load(source, system=system)
    return [(fault.line, fault.message) for fault in caught.value.faults]


RULES = Rulebook("Tests")
LURCH = RULES.house("lurch", "A unit lurches a die's score forward.")


class Lurch(Manoeuvre):
    verb = "lurch"
    summary = "Go a die's score forward."
    uses = None

    def judge(self, position, order):
        yield Ghost(position.unit(order.unit))

    def resolve(self, play, order, ruling):
        unit = play.unit(order.unit)
        (score,) = play.roll(LURCH, 1, "lurch")
        play.update(unit.placed(unit.pose.shifted(ahead=score / 100)))


class Mount(Schema):
    pace: Length
    gait: Literal["walk", "trot"] = "walk"


class Dicey(System):
    id = name = "dicey"
    rules = RULES
    manoeuvres = (Lurch(),)
    traits = ("musician",)

    class Profile(Schema):
        loose: bool = False

    class Extras(Schema):
        mounts: list[Mount] | None = None

    def ranked(self, profile):
        return not profile.loose


DICEY = {"system": "dicey", "seed": 5, "units": [{"name": "a", "side": "blue", "at": [9, 9]}]}
