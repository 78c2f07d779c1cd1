"""The referee: judging orders, playing them, and passing the turn."""

from drillbook.referee.candidates import Candidates
from drillbook.referee.deploying import is_deploying
from drillbook.referee.judging import not_its_go
from drillbook.referee.playing import check, outcome_of, refereeing
from drillbook.referee.turns import (
    blocking_decision,
    may_act,
    open_to,
    pending,
    phase_for,
    phases_of,
    to_move,
    turns_by,
)
