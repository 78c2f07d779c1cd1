"""A loose game whose terms each test chooses. Its leader `m1` is at 30 20, on a base 1 across."""

import drillbook as db
from drillbook import kit

RULES = db.Rulebook()
FAR = RULES.house("far", "A model goes only so far.")
AWAY = RULES.house("away", "It keeps away from things.")
NEAR = RULES.house("near", "It stays with its unit.")
SIX = kit.Speed(FAR.allows(6))


def move_with(*terms, **methods):
    return type(
        "Move", (kit.LooseManoeuvre,), {"verb": "move", "terms": lambda *_: terms} | methods
    )()


def system_with(move, **more):
    kinds = {"wood": db.TerrainKind("Trees."), "road": db.TerrainKind("A road.")}
    fields = {"id": "loose", "name": "Loose", "summary": "A test.", "api": 1, "base": "1in"}
    fields |= {"rules": RULES, "manoeuvres": (move,), "terrain": kinds, "ranked": lambda *_: False}
    return type("Loose", (db.System,), fields | more)


def scenario(terrain=(), rest=(), foe=None):
    models = [{"name": f"m{n}", "at": list(at)} for n, at in enumerate([(30, 20), *rest], 1)]
    models[0]["role"] = "leader"
    units = [{"name": "u", "side": "blue", "models": models}]
    units += [{"name": "foe", "side": "red", "models": [{"at": list(foe)}]}] if foe else []
    return {"system": "loose", "table": "60x60", "units": units, "terrain": list(terrain)}


def game_with(move, terrain=(), rest=(), foe=None, **more):
    return db.load(scenario(terrain, rest, foe), system=system_with(move, **more))
