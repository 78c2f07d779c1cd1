"""The search for a group's move: that of a block, on a table where one body stands for them all."""

from drillbook.kit.movement.groups import GroupManoeuvre, joined
from drillbook.model.system import has_house_rules
from drillbook.search.blocks.search import BlockSearch
from drillbook.search.interface import UnsupportedError
from drillbook.search.move_context import MoveContext


class GroupSearch(BlockSearch):
    def __init__(self, context: MoveContext) -> None:
        manoeuvre = context.manoeuvre
        if not isinstance(manoeuvre, GroupManoeuvre) or has_house_rules(context.position):
            raise UnsupportedError
        group, table, body, move = joined(manoeuvre, context.position, context.unit)
        super().__init__(MoveContext(table, body, move, real=context))
        # A part of the group, if one can be named, may go where the whole cannot.
        indivisible = len(group) <= 2 or manoeuvre.argument is None
        self._whole_of_the_rules = indivisible and context.keeps_to(GroupManoeuvre, "check")
