"""Floors: models that stand at different heights are never in each other's way."""

from drillbook.geometry.lengths import EPSILON
from drillbook.model.pieces import Model, Unit
from drillbook.model.settings import SystemSettings
from drillbook.model.squad import Squad


def has_floors(system: SystemSettings) -> bool:
    return type(system).stands_at is not SystemSettings.stands_at


def are_level(system: SystemSettings, one: Model, other: Model) -> bool:
    return abs(system.stands_at(one) - system.stands_at(other)) <= EPSILON


def level_with(system: SystemSettings, model: Model, unit: Unit) -> Unit | None:
    """As much of a unit as stands at a model's height. A block is all at that of its first."""
    if not isinstance(unit, Squad):
        return unit if unit.size and are_level(system, model, unit.models[0]) else None
    models = tuple(other for other in unit.models if are_level(system, model, other))
    return unit.changed(models=models) if models else None
