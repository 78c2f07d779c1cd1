"""Characters who stand in a block on their own bases, and troopers who step out of its ranks."""

from drillbook.geometry.poses import Pose
from drillbook.model.block import Block
from drillbook.model.mixed_block import MixedBlock
from drillbook.model.pieces import Model, Unit


def with_character(unit: Unit, model: Model, file: int, rank: int = 0) -> Unit:
    """A block with a character added or moved, as near as may be to a place counted from 0.

    He is a model with any role but `leader`. On a base that is a whole number of the troopers', he
    displaces so many. On any other he stands against the nearer flank, which widens the block but
    is not one of its `files`. He keeps his place through losses and reforms.
    """
    return MixedBlock.of(unit).with_character(model, (file, rank))


def place_in(unit: Unit, name: str) -> tuple[int, int]:
    """The file and rank of a block's model, from 0. Against a flank, the file is -1 or `files`.

    Outside the ranks, both are -1.
    """
    block = unit if isinstance(unit, Block) else MixedBlock.of(unit)
    if name in (model.name for model in getattr(block, "outside", ())):
        return -1, -1
    return block.slots[[member.name for member in block.members].index(name)]


def out_of_the_ranks(unit: Unit, name: str, pose: Pose | None) -> Unit:
    """A block with one trooper standing at a pose outside its ranks or, with None, back in them.

    He still counts in its `models` and its `ground`, but not in its `corners`. The ranks close up
    from the rear, and a new frontage brings him back.
    """
    return MixedBlock.of(unit).with_outside(name, pose)


def spaced(unit: Unit, gap: float) -> Unit:
    """A block with a gap between its bases, which is part of its ground. Its front stays put."""
    block = MixedBlock.of(unit).changed(spacing=gap)
    end = block.arranged(block.files)
    return end.placed(unit.pose.shifted(ahead=(unit.depth - end.depth) / 2))
