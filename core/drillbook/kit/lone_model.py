"""A model that parts from its unit, and a block whose models all part."""

from drillbook.geometry.poses import Pose
from drillbook.model.block import Block
from drillbook.model.piece_data import UnitData
from drillbook.model.pieces import Model, Unit
from drillbook.model.squad import Squad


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


def loosened(unit: Unit) -> Unit:
    """The same unit as loose models, each where it stands."""
    common = {name: getattr(unit, name) for name in UnitData.__dataclass_fields__}
    return Squad(models=tuple(unit.models), lost=tuple(unit.lost), **common)
