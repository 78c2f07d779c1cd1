"""A loose unit: models that each have a place of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from drillbook.geometry.poses import Point, Pose, compass
from drillbook.geometry.shapes import Base, Bounds, Shape, bounds_of
from drillbook.model.piece_data import UnitData, casualty_order, front_of, leader_of, model_named
from drillbook.model.pieces import DESTROYED, Keep, Model


@dataclass(frozen=True, kw_only=True)
class Squad(UnitData):
    """A loose unit."""

    models: tuple[Model, ...]
    lost: tuple[Model, ...] = ()

    ranked = False
    files = 1
    ranks = 1

    @cached_property
    def pose(self) -> Pose:
        xs, ys, _ = zip(*(model.pose for model in self.models or self.lost), strict=True)
        return Pose(sum(xs) / len(xs), sum(ys) / len(ys), self.anchor.facing)

    @property
    def anchor(self) -> Pose:
        return (self.leader or (self.models or self.lost)[0]).pose

    @property
    def leader(self) -> Model | None:
        return leader_of(self.models)

    @property
    def size(self) -> int:
        return len(self.models)

    @cached_property
    def ground(self) -> Sequence[Shape]:
        return [shape for model in self.models for shape in model.ground] if self.on_table else ()

    @property
    def width(self) -> float:
        return self._extent[2] - self._extent[0]

    @property
    def depth(self) -> float:
        return self._extent[3] - self._extent[1]

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        left, rear, right, front = self._extent
        middle = self.pose.shifted((left + right) / 2, (rear + front) / 2)
        return Base(self.width, self.depth).corners(middle)

    @property
    def front(self) -> Shape:
        return front_of(self.corners)

    def model(self, name: str) -> Model:
        return model_named(self.models, name)

    def placed(self, pose: Pose) -> Squad:
        old, turn = self.pose, pose.facing - self.pose.facing
        models = tuple(
            model.placed(
                Pose(*pose.point(*old.local(model.pose.at)), compass(model.pose.facing + turn))
            )
            for model in self.models
        )
        return self.changed(models=models)

    def arranged(self, files: int | Sequence[tuple[int, int]], keep: Keep = "centre") -> Squad:
        raise TypeError(f"{self.name} is a loose unit, and has no files to arrange")

    def with_models(self, *models: Model) -> Squad:
        merged = {model.name: model for model in (*self.models, *models)}
        return self.changed(models=tuple(merged.values()))

    def without(self, models: int | str) -> Squad:
        if isinstance(models, str):
            fallen = [self.model(models)]
        else:
            fallen = casualty_order(self.models)[:models]
        names = {model.name for model in fallen}
        left = self.changed(
            models=tuple(model for model in self.models if model.name not in names),
            lost=(*self.lost, *(model.marked(DESTROYED) for model in fallen)),
        )
        return left if left.models else left.marked(DESTROYED)

    @cached_property
    def _extent(self) -> Bounds:
        """The box round its bases, to the right of and ahead of its pose."""
        pose = self.pose
        return bounds_of(
            [
                model.base.at(Pose(*pose.local(model.pose.at), model.pose.facing - pose.facing))
                for model in self.models or self.lost
            ]
        )
