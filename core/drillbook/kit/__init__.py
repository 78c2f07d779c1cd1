"""What plugins build from: geometry without trigonometry, and the moves that games share."""

from drillbook.geometry.clipping import uncovered
from drillbook.geometry.collisions import first_meeting, spans
from drillbook.geometry.detours import route_lengths
from drillbook.geometry.gaps import covers, gap, overlaps, within
from drillbook.geometry.lengths import EPSILON, parse_length, show
from drillbook.geometry.motions import Motion, Slide, Turn, moved, sweep
from drillbook.geometry.poses import Point, Pose, angle_between, bearing
from drillbook.geometry.shapes import Base, Ground, Shape
from drillbook.geometry.sight import arc, sees
from drillbook.geometry.visibility import in_view
from drillbook.kit.charges.approach import (
    Approach,
    aim,
    approaches,
    screening,
    touch_point,
    turning,
)
from drillbook.kit.charges.contact import Face, Placing
from drillbook.kit.lone_model import alone
from drillbook.kit.movement.block_terms import EndLimit, StepLimit, StepTerms
from drillbook.kit.movement.blocks import BlockManoeuvre, clear_path
from drillbook.kit.movement.compulsory import Run, flee, go_until_stopped, nearest_edge
from drillbook.kit.movement.legs import FORWARD, PIVOT, WHEEL, BlockMove, Leg, stages
from drillbook.kit.movement.longest_walk import longest_walk
from drillbook.kit.movement.loose import LooseManoeuvre, LooseMove, Walk, clear_walks
from drillbook.kit.movement.room import Room
from drillbook.kit.movement.terms import KeepClear, PassThrough, Term, TerrainCost
from drillbook.model.forms import written
from drillbook.model.rulebook import IMPASSABLE, OVERLAP, TABLE_EDGE, WRONG_MOVE
from drillbook.model.rules import chance
from drillbook.referee.landing import landing, on_the_table
from drillbook.words import percent

__all__ = [
    "EPSILON",
    "FORWARD",
    "IMPASSABLE",
    "OVERLAP",
    "PIVOT",
    "TABLE_EDGE",
    "WHEEL",
    "WRONG_MOVE",
    "Approach",
    "Base",
    "BlockManoeuvre",
    "BlockMove",
    "EndLimit",
    "Face",
    "Ground",
    "KeepClear",
    "Leg",
    "LooseManoeuvre",
    "LooseMove",
    "Motion",
    "PassThrough",
    "Placing",
    "Point",
    "Pose",
    "Room",
    "Run",
    "Shape",
    "Slide",
    "StepLimit",
    "StepTerms",
    "Term",
    "TerrainCost",
    "Turn",
    "Walk",
    "aim",
    "alone",
    "angle_between",
    "approaches",
    "arc",
    "bearing",
    "chance",
    "clear_path",
    "clear_walks",
    "covers",
    "first_meeting",
    "flee",
    "gap",
    "go_until_stopped",
    "in_view",
    "landing",
    "longest_walk",
    "moved",
    "nearest_edge",
    "on_the_table",
    "overlaps",
    "parse_length",
    "percent",
    "route_lengths",
    "screening",
    "sees",
    "show",
    "spans",
    "stages",
    "sweep",
    "touch_point",
    "turning",
    "uncovered",
    "within",
    "written",
]
