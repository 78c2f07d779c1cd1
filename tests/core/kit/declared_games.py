"""A game of one move, made from whatever terms a test gives it."""

import drillbook
from drillbook import kit

RULES = drillbook.Rulebook()
RULE = RULES.house("rule", "The rule under test.")
DISTANCE = RULES.house("distance", "The allowance.")


def declared(*given, steps=(kit.FORWARD, kit.WHEEL, kit.PIVOT), limit=10, waives=(), **methods):
    own = {
        "verb": "move",
        "steps": steps,
        "terms": lambda self, position, unit: given,
        "allowance": lambda self, position, unit: DISTANCE.allows(limit),
    }
    kinds = {
        "wood": drillbook.TerrainKind("Slow."),
        "bog": drillbook.TerrainKind("Slower."),
        "bridge": drillbook.TerrainKind("Crosses.", bridges=True),
    }
    move = type("Move", (kit.BlockManoeuvre,), own | methods)
    settings = {"id": "declared", "name": "Declared", "base": "4x2in", "table": "60x60"}
    parts = {"rules": RULES, "manoeuvres": (move(),), "terrain": kinds, "waives": waives}
    return type("Declared", (drillbook.System,), settings | parts)


def table(system, *things, at=(30, 30), **unit):
    """A 4x2 block called `a` that faces north, among terrain and other units."""
    units = [{"name": "a", "side": "blue", "at": list(at), **unit}]
    units += [thing for thing in things if "side" in thing]
    terrain = [thing for thing in things if "kind" in thing]
    return drillbook.load({"system": system.id, "units": units, "terrain": terrain}, system=system)


def piece(kind, x, y, size="2x2", **more):
    return {"kind": kind, "at": [x, y], "size": size, **more}


def other(side, x, y):
    return {"name": f"{side}s", "side": side, "at": [x, y]}
