"""Plain tables whose answers can be worked by hand. The mover `u` is at 30 20, facing north."""

import drillbook
from drillbook import Form, Manoeuvre, Odds, Rule, System, kit

PROFILES = {
    "ninth-age": {"mobility": 4, "charge": 4},
    "warhammer-6": {"move": 4},
    "small-table": {"move": 4},
    "warstrike": {"mv": 6, "ld": 3, "ev": 4},
}
REGIMENT = {"base": "1x1", "models": 20, "files": 5}
"""5 wide and 4 deep."""

SCOUT = {"base": "1in", "models": 1}


def field(system, mover, *others, terrain=()):
    """A game in which the `others` are enemies unless they say otherwise."""
    rules = None if isinstance(system, str) else system
    common = {"profile": PROFILES[system]} if system in PROFILES else {}
    units = [
        {**common, "name": "u", "side": "blue", "at": [30, 20], **mover},
        *({**common, "side": "red", "facing": 180, **each} for each in others),
    ]
    scenario = {"table": "60x60", "units": units, "terrain": list(terrain)}
    return drillbook.load({"system": rules.id if rules else system, **scenario}, system=rules)


def patch(kind, west, south, east, north, name=""):
    corners = [[west, south], [west, north], [east, north], [east, south]]
    return {"name": name or f"{kind} {west} {south}", "kind": kind, "polygon": corners}


def foe(gap, **more):
    """A regiment face to face with the mover's, so far from it."""
    return {"name": "foe", "at": [30, 24 + gap], **REGIMENT, **more}


FUEL = Rule("fuel", "A craft flies two or three templates.")
RAM = Rule("ram", "A ram hits within 4, and half the time within 8.")
STRAIGHT = Form("straight", lambda unit, step: kit.Slide.of(unit.pose, 3))
BANK = Form(
    "bank left|right", lambda unit, step: kit.Turn.of(unit.pose, step.sign * 90, 0, step.sign * 2)
)


class Fly(kit.BlockManoeuvre):
    verb = "fly"
    steps = (STRAIGHT, BANK)

    def cost(self, position, leg):
        return 1

    def allowance(self, position, unit):
        return FUEL.allows(3)

    def check(self, move):
        yield from FUEL.at_least(len(move.legs), 2, "flies", suffix=" templates")
        yield from super().check(move)


class Ram(Manoeuvre):
    verb = "ram"
    argument = Form("UNIT")
    charges = True

    def judge(self, position, order):
        gap = kit.gap(position.unit(order.unit), position.unit(order.target))
        yield from RAM.at_most(gap, 8, "is")
        yield Odds(RAM, "it hits", 1.0 if gap <= 4 else 0.5)


class Kites(System):
    """Fixed templates, a least move, sides that alternate, and no code for any search."""

    id = "kites"
    name = "Kites"
    alternate = True
    rules = (FUEL, RAM)
    manoeuvres = (Fly(), Ram())


KITE = {"base": "1x1", "models": 1}
