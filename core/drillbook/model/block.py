"""A ranked block: models in files and ranks that move as one body."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base, Shape
from drillbook.model.piece_data import UnitData, casualty_order, front_of, leader_of, model_named
from drillbook.model.pieces import DESTROYED, LEADER, Keep, Model

Slot = tuple[int, int]
"""A model's file from the left and rank from the front, both counted from 0."""

_NOWHERE = Pose(0.0, 0.0, 0.0)


def slots_for(count: int, files: int) -> list[Slot]:
    """Full ranks from the front, and then any others in the middle of the last."""
    full, rest = divmod(count, files)
    indent = (files - rest) // 2 if full else 0
    return [(n % files, n // files) for n in range(full * files)] + [
        (indent + n, full) for n in range(rest)
    ]


@dataclass(frozen=True, kw_only=True)
class Block(UnitData):
    """`members` are its models with no place of their own, and `slots` says where each stands."""

    pose: Pose
    cell: Base
    members: tuple[Model, ...]
    slots: tuple[Slot, ...]
    files: int
    ranks: int
    rectangular: bool = True

    ranked = True
    lost = ()

    @property
    def anchor(self) -> Pose:
        return self.pose

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def width(self) -> float:
        return self.files * self.cell.width

    @property
    def depth(self) -> float:
        return self.ranks * self.cell.depth

    @cached_property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        return Base(self.width, self.depth).corners(self.pose)

    @cached_property
    def front(self) -> Shape:
        return front_of(self.corners)

    @cached_property
    def ground(self) -> Sequence[Shape]:
        if not self.on_table:
            return ()
        if self.size == 1:
            return (self.cell.at(self.pose),)
        if self.rectangular or self.size == self.files * self.ranks:
            return (Shape(self.corners, 0.0, True),)
        return [self.cell.at(self._pose_of(slot)) for slot in self.slots]

    @cached_property
    def models(self) -> Sequence[Model]:
        pairs = zip(self.members, self.slots, strict=True)
        return tuple(member.placed(self._pose_of(slot)) for member, slot in pairs)

    @property
    def leader(self) -> Model | None:
        return leader_of(self.models)

    def model(self, name: str) -> Model:
        return model_named(self.models, name)

    def placed(self, pose: Pose) -> Block:
        return self.changed(pose=pose)

    def arranged(self, files: int | Sequence[Slot], keep: Keep = "centre") -> Block:
        if not isinstance(files, int):
            return self._in_slots(self.members, files, keep)
        if files < 1:
            raise ValueError("a block has at least one file")
        return self._in_plain_ranks(self.members, files, keep)

    def with_models(self, *models: Model) -> Block:
        members = {member.name: member for member in self.members}
        members |= {model.name: model.placed(_NOWHERE) for model in models}
        if len(members) == self.size:
            return self.changed(members=tuple(members.values()))
        return self._in_plain_ranks(tuple(members.values()), self.files, "front")

    def without(self, models: int | str) -> Block:
        if isinstance(models, str):
            gone = model_named(self.members, models)
            members = [member for member in self.members if member is not gone]
        else:
            order = casualty_order(self.members)
            fallen = {member.name for member in order[:models]}
            members = [member for member in self.members if member.name not in fallen]
        if not members:
            return self.changed(members=(), slots=()).marked(DESTROYED)
        if self.rectangular or (leader := leader_of(self.members)) is None:
            return self._in_plain_ranks(members, self.files, "front")
        # Stands keep their places, and those furthest from the leader's are the ones emptied.
        home = self.slots[self.members.index(leader)]
        nearest = sorted(self.slots, key=lambda slot: (slot[1], abs(slot[0] - home[0]), slot[0]))
        members.sort(key=lambda member: member is not leader)
        members[0] = members[0].changed(role=LEADER)
        heir = self.changed(members=(members[0],), slots=(home,))
        return heir._in_slots(members, nearest[: len(members)], "leader")

    def _pose_of(self, slot: Slot) -> Pose:
        right = (slot[0] - (self.files - 1) / 2) * self.cell.width
        return self.pose.shifted(right, ((self.ranks - 1) / 2 - slot[1]) * self.cell.depth)

    def _in_plain_ranks(self, members: Sequence[Model], files: int, keep: Keep) -> Block:
        """Models in plain ranks, with the leader in the middle of the first."""
        files = min(files, len(members))
        order = [member for member in members if member.role != LEADER]
        middle = (files - 1) // 2
        order[middle:middle] = [member for member in members if member.role == LEADER]
        return self._in_slots(order, slots_for(len(order), files), keep)

    def _in_slots(self, members: Sequence[Model], slots: Sequence[Slot], keep: Keep) -> Block:
        if len(set(slots)) != len(members):
            raise ValueError(f"{len(members)} models need as many different places")
        left, first = min(slot[0] for slot in slots), min(slot[1] for slot in slots)
        pairs = sorted(zip(slots, members, strict=True), key=lambda pair: pair[0][::-1])
        slots = tuple((file - left, rank - first) for (file, rank), _ in pairs)
        new = self.changed(
            members=tuple(member for _, member in pairs),
            slots=slots,
            files=max(slot[0] for slot in slots) + 1,
            ranks=slots[-1][1] + 1,
        )
        if keep == "leader" and (was := self.leader) and (now := new.leader):
            dx, dy = was.pose.x - now.pose.x, was.pose.y - now.pose.y
            return new.placed(Pose(self.pose.x + dx, self.pose.y + dy, self.pose.facing))
        if keep == "centre":
            return new
        return new.placed(self.pose.shifted(ahead=(self.depth - new.depth) / 2))
