"""The most that a file or a game may hold. Each is far above any real game."""

FILE_BYTES = 10_000_000
"""A scenario, a save or an army list, and an army list once unzipped."""

NESTING = 40
VALUES = 300_000
"""In one file, counting an alias as all that it stands for, and apart from a save's record."""

ALIASES = 20_000
UNITS = 1_000
UNIT_MODELS = 1_000
MODELS = 10_000
TERRAIN = 1_000
POINTS = 1_000
"""In one polygon or line."""

ORDERS = 20_000
DICE = 100_000
SELECTIONS = 20_000
"""In one army list."""

SMALLEST = 0.001
"""A size or a width, below which a shape's corners run together."""

FAULTS = 100
"""How many are reported before the rest of a file is given up."""

LISTS = {
    "units": UNITS,
    "models": UNIT_MODELS,
    "terrain": TERRAIN,
    "polygon": POINTS,
    "line": POINTS,
    "orders": ORDERS,
    "record": ORDERS + 1,
    "dice": DICE,
}
"""The longest list under each key."""
