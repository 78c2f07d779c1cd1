"""What a game is made of: pieces, positions, rules, rulings, and the classes of a plugin."""

from drillbook.model.forms import BLANKS, StepItem, is_optional, items_of
from drillbook.model.pieces import DESTROYED, ENGAGED, OFF_TABLE
from drillbook.model.rulebook import COMMON
from drillbook.model.search_results import Threat
from drillbook.model.settings import grid_of
from drillbook.model.system import system_of
