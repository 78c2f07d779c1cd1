"""What plugins build from: geometry without trigonometry, and the moves that games share."""

from drillbook.geometry.clipping import uncovered
from drillbook.geometry.collisions import first_meeting, spans
from drillbook.geometry.detours import route_lengths
from drillbook.geometry.gaps import covers, gap, overlaps, share_covered, within
from drillbook.geometry.lengths import EPSILON, parse_length, show
from drillbook.geometry.motions import Motion, Slide, Turn, moved, sweep
from drillbook.geometry.poses import Point, Pose, angle_between, bearing
from drillbook.geometry.shapes import Base, Ground, Shape, box_round
from drillbook.geometry.sight import arc, degrees_off, sees, sees_over
from drillbook.geometry.visibility import in_view
from drillbook.kit.characters import out_of_the_ranks, place_in, spaced, with_character
from drillbook.kit.charges.approach import (
    Approach,
    aim,
    approaches,
    obstructions,
    screening,
    touch_point,
    turning,
)
from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.contact import Face, Placing
from drillbook.kit.charges.declaring import DeclareCharge, Redirect
from drillbook.kit.charges.direct import DirectCharge
from drillbook.kit.charges.flight import Flight
from drillbook.kit.charges.measured import MeasuredCharge
from drillbook.kit.charges.nerve import NerveTest
from drillbook.kit.charges.procedure import ChargeStep, ChargeSystem, cannot_move
from drillbook.kit.charges.rally import Rally
from drillbook.kit.charges.reactions import Flee, Hold
from drillbook.kit.charges.record import Charge
from drillbook.kit.charges.rolled import ChargeResult, RolledCharge
from drillbook.kit.charges.sight import ChargeSight
from drillbook.kit.charges.skirmish_line import form_line
from drillbook.kit.charges.way_finder import WayFinder, WayIn
from drillbook.kit.combat.melee import Melee
from drillbook.kit.combat.pursuit import BreakFlight, Pursuit
from drillbook.kit.combat.record import Combat
from drillbook.kit.combat.reform import CombatReform
from drillbook.kit.combat.steps import melee_steps
from drillbook.kit.lone_model import alone, loosened
from drillbook.kit.movement.block_terms import EndLimit, FlatCost, StepLimit, StepTerms
from drillbook.kit.movement.blocks import BlockManoeuvre, clear_path
from drillbook.kit.movement.bumping import go_until_bumped
from drillbook.kit.movement.compulsory import Run, affordable, flee, go_until_stopped, nearest_edge
from drillbook.kit.movement.free_space import Room
from drillbook.kit.movement.grid import GridManoeuvre
from drillbook.kit.movement.groups import GroupManoeuvre
from drillbook.kit.movement.legs import (
    BACK,
    FORWARD,
    PIVOT,
    SIDEWAYS,
    WHEEL,
    BlockMove,
    Leg,
    stages,
)
from drillbook.kit.movement.longest_walk import longest_walk
from drillbook.kit.movement.loose import LooseManoeuvre, LooseMove, Walk, clear_walks
from drillbook.kit.movement.loose_terms import Coherency, Footprint, IntoContact, Speed
from drillbook.kit.movement.rolls import MoveRoll
from drillbook.kit.movement.terms import KeepClear, PassThrough, Term, TerrainCost, count_crossings
from drillbook.model.forms import written
from drillbook.model.odds import chance, dice_totals
from drillbook.model.rulebook import IMPASSABLE, OVERLAP, TABLE_EDGE, WRONG_MOVE
from drillbook.orders.deployment import Deploy
from drillbook.referee.landing import landing, on_the_table
from drillbook.referee.turns import player_turn
from drillbook.words import percent

__all__ = [
    "BACK",
    "EPSILON",
    "FORWARD",
    "IMPASSABLE",
    "OVERLAP",
    "PIVOT",
    "SIDEWAYS",
    "TABLE_EDGE",
    "WHEEL",
    "WRONG_MOVE",
    "Approach",
    "Base",
    "BlockManoeuvre",
    "BlockMove",
    "BreakFlight",
    "Charge",
    "ChargeMove",
    "ChargeResult",
    "ChargeSight",
    "ChargeStep",
    "ChargeSystem",
    "Coherency",
    "Combat",
    "CombatReform",
    "DeclareCharge",
    "Deploy",
    "DirectCharge",
    "EndLimit",
    "Face",
    "FlatCost",
    "Flee",
    "Flight",
    "Footprint",
    "GridManoeuvre",
    "Ground",
    "GroupManoeuvre",
    "Hold",
    "IntoContact",
    "KeepClear",
    "Leg",
    "LooseManoeuvre",
    "LooseMove",
    "MeasuredCharge",
    "Melee",
    "Motion",
    "MoveRoll",
    "NerveTest",
    "PassThrough",
    "Placing",
    "Point",
    "Pose",
    "Pursuit",
    "Rally",
    "Redirect",
    "RolledCharge",
    "Room",
    "Run",
    "Shape",
    "Slide",
    "Speed",
    "StepLimit",
    "StepTerms",
    "Term",
    "TerrainCost",
    "Turn",
    "Walk",
    "WayFinder",
    "WayIn",
    "affordable",
    "aim",
    "alone",
    "angle_between",
    "approaches",
    "arc",
    "bearing",
    "box_round",
    "cannot_move",
    "chance",
    "clear_path",
    "clear_walks",
    "count_crossings",
    "covers",
    "degrees_off",
    "dice_totals",
    "first_meeting",
    "flee",
    "form_line",
    "gap",
    "go_until_bumped",
    "go_until_stopped",
    "in_view",
    "landing",
    "longest_walk",
    "loosened",
    "melee_steps",
    "moved",
    "nearest_edge",
    "obstructions",
    "on_the_table",
    "out_of_the_ranks",
    "overlaps",
    "parse_length",
    "percent",
    "place_in",
    "player_turn",
    "route_lengths",
    "screening",
    "sees",
    "sees_over",
    "share_covered",
    "show",
    "spaced",
    "spans",
    "stages",
    "sweep",
    "touch_point",
    "turning",
    "uncovered",
    "with_character",
    "within",
    "written",
]
