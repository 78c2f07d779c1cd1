"""The referee: judging orders, playing them, and passing the turn."""

from drillbook.referee.playing import check, refereeing
from drillbook.referee.turns import held_up, open_to, pending, phase_for, to_move
