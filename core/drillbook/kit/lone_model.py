"""A model that parts from its unit."""

from drillbook.geometry.poses import Pose
from drillbook.model.block import Block
from drillbook.model.pieces import Model, Unit


def alone(model: Model, unit: Unit) -> Unit:
    """A block of one model, where it stands, with its name, base and profile and a unit's side."""
    return Block(
        name=model.name,
        side=unit.side,
        profile=model.profile,
        started=1,
        extras=type(unit.extras)(),
        pose=model.pose,
        cell=model.base,
        members=(model.placed(Pose(0.0, 0.0)),),
        slots=((0, 0),),
        files=1,
        ranks=1,
    )
