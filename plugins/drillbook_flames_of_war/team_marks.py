"""The marks that movement leaves on a team or a unit."""

from drillbook import Unit

MOVED = "moved"
BLITZED = "blitzed"
LOADING = "loading"
MOUNTED = "mounted"
NO_ASSAULT = "no-assault"
NO_SHOOTING = "no-shooting"
OUT_OF_COMMAND = "out-of-command"
TO_HIT = "to-hit+1"
TACTICAL_ONLY = "tactical-only"
CROSS_HERE = "cross-here"
CHARGED = "charged"
SENT_TO_REAR = "sent-to-rear"
IN_AMBUSH = "in-ambush"
FORWARD_DEPLOYED = "forward-deployed"

TURN_MARKS = (
    *(MOVED, BLITZED, CHARGED, LOADING, NO_ASSAULT, NO_SHOOTING),
    *(OUT_OF_COMMAND, TO_HIT, TACTICAL_ONLY, CROSS_HERE),
)


def mark_unit_and_teams(unit: Unit, *marks: str) -> Unit:
    """A unit with these marks on it and on each of its teams."""
    return unit.with_models(*(team.marked(*marks) for team in unit.models)).marked(*marks)
