"""The players on offer, by name."""

from drillbook.computer.opponent import Computer
from drillbook.computer.player import Player
from drillbook.computer.rivals import RandomPlayer, StraightPlayer
from drillbook.computer.valuing import Character
from drillbook.errors import InputError
from drillbook.words import fold, suggest

CHARACTERS = {
    "computer": Character(caution=1.0, aggression=1.0, worst_charge=0.45, eagerness=0.0),
    "cautious": Character(caution=2.2, aggression=0.5, worst_charge=0.7, eagerness=-0.05),
    "bold": Character(caution=0.4, aggression=1.8, worst_charge=0.25, eagerness=0.05),
}
_RIVALS = {"straight": StraightPlayer, "random": RandomPlayer}
PLAYERS = (*CHARACTERS, *_RIVALS)


def make_player(name: str, seed: int = 0) -> Player:
    """A new player, for one game."""
    if (key := fold(str(name))) not in PLAYERS:
        raise InputError(f"unknown player {name!r}: {suggest(str(name), PLAYERS)}")
    return Computer(CHARACTERS[key], seed) if key in CHARACTERS else _RIVALS[key](seed)
