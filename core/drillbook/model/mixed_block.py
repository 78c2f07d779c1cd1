"""A block whose characters keep their own bases, and whose models may stand a little apart.

The ranks are a grid of cells, each the size of a trooper's base. A character whose base is a whole
number of cells stands in the grid, as near as he can to the place that he had or asks for. Any
other stands against a flank, level with the front. The troopers then fill the grid from the front.
A character is a model with any role but `leader`. A trooper may also stand outside the ranks.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from typing import Any

from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Base, Shape
from drillbook.model.block import Block, Slot
from drillbook.model.piece_data import casualty_order, model_named
from drillbook.model.pieces import DESTROYED, LEADER, Keep, Model, Unit

Span = tuple[int, int]
"""How many files and ranks a base covers."""


@dataclass(frozen=True, kw_only=True)
class MixedBlock(Block):
    """Its `files` and `ranks` are those of the grid, and a slot is a base's front left cell.

    A base against a flank has a file outside the grid: below 0, or from `files` up.
    """

    spacing: float = 0.0
    """The gap between one base and the next."""

    outside: tuple[Model, ...] = ()
    """Troopers who have left its ranks. Their poses are taken from the middle of its front."""

    @classmethod
    def of(cls, unit: Unit) -> MixedBlock:
        if not isinstance(unit, Block):
            raise ValueError(f"{unit.name} is not a block")
        fields: dict[str, Any] = {name: getattr(unit, name) for name in unit.__dataclass_fields__}
        return cls(**fields).changed(rectangular=True)

    @property
    def size(self) -> int:
        return len(self.members) + len(self.outside)

    @property
    def width(self) -> float:
        return self._size[0]

    @property
    def depth(self) -> float:
        return self._size[1]

    @cached_property
    def models(self) -> Sequence[Model]:
        corner = self.pose.shifted(-self.width / 2, self.depth / 2)
        placed = []
        for member, (file, rank) in zip(self.members, self.slots, strict=True):
            base = member.base if _is_character(member) else self.cell
            back = rank * (self.cell.depth + self.spacing) + base.depth / 2
            placed.append(
                member.placed(corner.shifted(self._left_of(file) + base.width / 2, -back))
            )
        front = self.pose.shifted(ahead=self.depth / 2)
        placed += (m.placed(front.shifted(*m.pose.at).turned(m.pose.facing)) for m in self.outside)
        return tuple(placed)

    @cached_property
    def ground(self) -> Sequence[Shape]:
        ranks, outside = super().ground, self.models[len(self.members) :] if self.outside else ()
        return (*ranks, *(model.ground[0] for model in outside)) if ranks else ()

    def with_outside(self, name: str, pose: Pose | None) -> MixedBlock:
        """With a trooper standing at a pose outside the ranks or, with None, back in them."""
        model = model_named((*self.members, *self.outside), name)
        members = [each for each in self.members if each is not model]
        outside = [each for each in self.outside if each is not model]
        if pose is None:
            members.append(model.placed(Pose(0.0, 0.0)))
        new = self._in_plain_ranks(members, self.files, "front")
        if new.files < self.files:
            # A single rank is the shorter at his own end.
            end = self.pose.local(self.model(name).pose.at)[0]
            new = new.changed(pose=new.pose.shifted(math.copysign(self.cell.width / 2, -end)))
            shift = self.pose.local(new.pose.at)[0]
            outside = [each.placed(each.pose._replace(x=each.pose.x - shift)) for each in outside]
        if pose is not None:
            front = new.pose.shifted(ahead=new.depth / 2)
            outside.append(model.placed(Pose(*front.local(pose.at), pose.facing - front.facing)))
        return new.changed(outside=tuple(outside))

    def arranged(self, files: int | Sequence[Slot], keep: Keep = "centre") -> Block:
        """A new frontage brings everyone back into the ranks."""
        block = self
        for model in self.outside if isinstance(files, int) else ():
            block = block.with_outside(model.name, None)
        return Block.arranged(block, files, keep)

    def with_models(self, *models: Model) -> Block:
        new = {model.name: model for model in models}
        outside = tuple(new.pop(each.name, each).placed(each.pose) for each in self.outside)
        return Block.with_models(self.changed(outside=()), *new.values()).changed(outside=outside)

    def span(self, base: Base) -> Span | None:
        """The cells that a base covers, or None if it does not match them."""
        return _span(base, self.cell, self.spacing)

    def with_character(self, model: Model, slot: Slot) -> MixedBlock:
        """With a character added or moved. A single rank grows wider to take a new one."""
        others = [member for member in self.members if member.name != model.name]
        widens = self.ranks == 1 and len(others) == len(self.members)
        files = self.files + (self.span(model.base) or (0, 0))[0] * widens
        members = [model.placed(Pose(0.0, 0.0)), *others]
        return self._laid_out(members, self._places | {model.name: slot}, files, "front")

    def without(self, models: int | str) -> Block:
        """Those outside the ranks fall after the rear ranks, and before the front one."""
        front = sum(not rank for _, rank in self.slots)
        everyone = (*self.members[:front], *self.outside, *self.members[front:])
        if isinstance(models, str):
            fallen = [model_named(everyone, models)]
        else:
            fallen = sorted(casualty_order(everyone), key=_is_character)[:models]
        left = [member for member in self.members if member not in fallen]
        outside = tuple(model for model in self.outside if model not in fallen)
        if not left:
            left, outside = [model.placed(Pose(0.0, 0.0)) for model in outside], ()
        if not left:
            return self.changed(members=(), slots=(), outside=()).marked(DESTROYED)
        new = self._in_plain_ranks(left, self.files, "front").changed(outside=outside)
        stays = next((model for model in new.models if _is_character(model)), None)
        if stays is None or new.cell == self.cell:
            return new
        # The troopers are gone, and the rest close up on a character.
        right = new.pose.local(self.model(stays.name).pose.at)[0] - new.pose.local(stays.pose.at)[0]
        return new.placed(new.pose.shifted(right))

    def _in_plain_ranks(self, members: Sequence[Model], files: int, keep: Keep) -> MixedBlock:
        return self._laid_out(members, self._places, files, keep)

    def _in_slots(self, members: Sequence[Model], slots: Sequence[Slot], keep: Keep) -> MixedBlock:
        """Only the characters are held to their slots."""
        wishes = {member.name: slot for member, slot in zip(members, slots, strict=False)}
        return self._laid_out(members, wishes, self.files, keep)

    @property
    def _places(self) -> dict[str, Slot]:
        return {member.name: slot for member, slot in zip(self.members, self.slots, strict=True)}

    @cached_property
    def _flanks(self) -> dict[int, Base]:
        """The bases that stand outside the grid, by their files."""
        pairs = zip(self.members, self.slots, strict=True)
        return {file: member.base for member, (file, _) in pairs if not 0 <= file < self.files}

    @cached_property
    def _size(self) -> tuple[float, float]:
        grid = self.ranks * (self.cell.depth + self.spacing) - self.spacing
        width = self._left_of(self.files + len(self._flanks)) - self.spacing
        return width, max([grid, *(base.depth for base in self._flanks.values())])

    def _left_of(self, file: int) -> float:
        """How far a file's left side is from the block's."""
        outside = (base.width + self.spacing for n, base in self._flanks.items() if n < file)
        return min(max(file, 0), self.files) * (self.cell.width + self.spacing) + sum(outside)

    def _laid_out(
        self, members: Sequence[Model], wishes: Mapping[str, Slot], files: int, keep: Keep
    ) -> MixedBlock:
        """Characters who come earlier among the `members` have the first pick of places."""
        characters = [member for member in members if _is_character(member)]
        troopers = [member for member in members if not _is_character(member)]
        cell = self.cell if troopers else self._standard_base(characters)
        spans = {m.name: span for m in characters if (span := _span(m.base, cell, self.spacing))}
        widths = [width for width, _ in spans.values()]
        files = max([1, *widths, min(files, len(troopers) + sum(widths))])
        wanted = {m.name: wishes.get(m.name, (files // 2, 0)) for m in characters}
        places = _inside(spans, wanted, files, len(troopers))
        taken = {each for name, slot in places.items() for each in _cells(slot, spans[name])}
        outside = {name: slot for name, slot in wanted.items() if name not in spans}
        places |= _on_the_flanks(outside, self.files, files)
        filled = _fill(taken, files, len(troopers))
        troopers.sort(key=lambda member: member.role != LEADER)
        places |= {member.name: slot for member, slot in zip(troopers, filled, strict=True)}
        order = sorted(members, key=lambda member: places[member.name][::-1])
        new = self.changed(
            cell=cell,
            members=tuple(order),
            slots=tuple(places[member.name] for member in order),
            files=files,
            ranks=max(rank for _, rank in (*taken, *filled)) + 1,
        )
        if keep == "centre":
            return new
        right, ahead = self._grid_offset - new._grid_offset, (self.depth - new.depth) / 2
        return new.changed(pose=self.pose.shifted(right, ahead))

    @property
    def _grid_offset(self) -> float:
        """How far the middle of the grid is to the right of the block's."""
        return (self._left_of(0) + self._left_of(self.files) - self.spacing - self.width) / 2

    def _standard_base(self, characters: Sequence[Model]) -> Base:
        """With no troopers left, the base by which fewest characters change where they stand."""

        def changes(base: Base) -> int:
            matches = ((self.span(m.base), _span(m.base, base, self.spacing)) for m in characters)
            return sum(bool(before) != bool(after) for before, after in matches)

        return min((member.base for member in characters), key=changes)


def _is_character(model: Model) -> bool:
    return model.role not in ("", LEADER)


def _span(base: Base, cell: Base, spacing: float) -> Span | None:
    ratios = base.width / cell.width, base.depth / cell.depth
    files, ranks = map(round, ratios)
    whole = math.dist(ratios, (files, ranks)) < 1e-6 and files * ranks > 0
    return (files, ranks) if whole and (not spacing or files * ranks == 1) else None


def _cells(slot: Slot, span: Span) -> list[Slot]:
    return list(product(range(slot[0], slot[0] + span[0]), range(slot[1], slot[1] + span[1])))


def _inside(
    spans: Mapping[str, Span], wanted: Mapping[str, Slot], files: int, troopers: int
) -> dict[str, Slot]:
    """The slot of each character in the grid. Those who want the front close up, if they must."""
    ranks = math.ceil((troopers + sum(map(math.prod, spans.values()))) / files)
    places = _nearest_free(spans, wanted, files, ranks)
    in_front = sorted((name for name in spans if not wanted[name][1]), key=wanted.__getitem__)
    if any(places[name][1] for name in in_front) and sum(spans[n][0] for n in in_front) <= files:
        packed, file = {}, 0
        for name in in_front:
            packed[name], file = (file, 0), file + spans[name][0]
        return _nearest_free(spans, {**wanted, **packed}, files, ranks)
    return places


def _nearest_free(
    spans: Mapping[str, Span], wanted: Mapping[str, Slot], files: int, ranks: int
) -> dict[str, Slot]:
    places: dict[str, Slot] = {}
    taken: set[Slot] = set()
    for name, span in spans.items():
        file, rank = wanted[name]
        across = sorted(range(files - span[0] + 1), key=lambda each: abs(each - file))
        tries = ((f, r) for r in count(max(0, min(rank, ranks - span[1]))) for f in across)
        places[name] = next(slot for slot in tries if taken.isdisjoint(_cells(slot, span)))
        taken.update(_cells(places[name], span))
    return places


def _on_the_flanks(wanted: Mapping[str, Slot], old_files: int, files: int) -> dict[str, Slot]:
    """Each takes the flank nearer the file that he wants, unless the other has fewer on it."""
    left: list[str] = []
    right: list[str] = []
    for name, (file, _) in wanted.items():
        sides = (left, right) if 2 * file < old_files else (right, left)
        min(sides, key=len).append(name)
    return {name: (-1 - n, 0) for n, name in enumerate(left)} | {
        name: (files + n, 0) for n, name in enumerate(right)
    }


def _fill(taken: set[Slot], files: int, troopers: int) -> list[Slot]:
    """So many free cells, rank by rank and from the middle outwards."""
    across = sorted(range(files), key=lambda file: abs(2 * file - files + 1))
    free = ((file, rank) for rank in count() for file in across if (file, rank) not in taken)
    return [next(free) for _ in range(troopers)]
