"""Batches of steps taken on the table: how far each can go, where that leads and what it costs."""

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints, Overlaps, Turns
from drillbook.search.blocks.move_model import SHORT, MoveModel
from drillbook.search.blocks.surroundings import Obstacles, Poses


class Sweeps:
    """Steps from poses. Each may have any value up to its `limit`, and none if that is negative."""

    def __init__(self, model: MoveModel, start: Poses, steps: Ints, most: Floats) -> None:
        self.model, self.start, self.steps = model, start, steps
        table, (x, y, heading) = model.table, np.array(start[:3], np.float32)
        right, ahead, radius, bearing, turn, self.spin, self._way = table.motions.take(steps, 1)
        sin, cos, slides = np.sin(heading), np.cos(heading), table.slides[steps]
        x, y = x + right * cos + ahead * sin, y + ahead * cos - right * sin
        east, north = np.sin(heading + self._way) * slides, np.cos(heading + self._way) * slides
        self.motions = np.array([x, y, east, north, radius, heading + bearing, heading + turn])
        """Rows of each one's centre, its direction if it slides, the radius and bearing of the
        block from that centre, and its heading."""
        self.limit: Floats = most.astype(np.float32)
        for bound, obstacles in model.on_the_way:
            row, _, enters, _ = self._first_contacts(obstacles, bound[steps] & (self.limit >= 0))
            np.minimum.at(self.limit, row, enters)
        self._stopped = self.limit < most - 1e-5
        measured = model.measured[steps] & (self.limit > 0)
        self._slow = self._slow_stretches(measured) if model.slow else None
        self._tolls = self._toll_points(measured) if model.tolled else None

    def poses(self, rows: Ints, values: Floats) -> Poses:
        """Where some of the steps lead, with these values."""
        x, y, east, north, radius, bearing, heading = self.motions.take(rows, axis=1)
        turned = self.spin.take(rows) * values
        return Poses(
            x + east * values + radius * np.sin(bearing + turned),
            y + north * values + radius * np.cos(bearing + turned),
            heading + turned,
            self.model.table.after.take(self.steps.take(rows)),
        )

    def costs(self, rows: Ints, values: Floats) -> Floats:
        """What some of the steps cost, with these values."""
        cost = self.model.table.open_cost(self.steps[rows], values)
        if self._slow:
            start, end, extra = (each.take(rows, axis=1) for each in self._slow)
            cost *= 1 + (extra * (np.clip(values, start, end) - start)).sum(0) / (values + 1e-9)
        if self._tolls:
            start, across = (each.take(rows, axis=1) for each in self._tolls)
            # Steps that meet the same pieces pay the same, so each such set is priced once.
            sets = 5 ** np.arange(len(start)) @ ((met := values > start) + 2 * across)
            _, firsts, alike = np.unique(sets, return_index=True, return_inverse=True)
            labels = ([tuple(np.flatnonzero(each[:, n])) for n in firsts] for each in (met, across))
            cost += np.array([*map(self.model.toll_for, *labels)])[alike]
        return cost

    def spend_at_most(self, money: Floats) -> None:
        """Cut each limit to what so much will buy, and keep short of whatever stops it."""
        short = SHORT * self._stopped / np.where(self.spin, 2 * self.model.context.size, 1)
        self.limit -= np.minimum(short, abs(self.limit))
        if not (self._slow or self._tolls or self.model.least_rate < 1):
            return
        every = np.flatnonzero(self.limit > 0)
        rows = every[self.costs(every, self.limit[every]) > money[every] + 1e-5]
        low, step = np.zeros(len(rows)), self.limit[rows]
        # Each pass cuts what is in doubt into seven, and keeps the part where the money runs out.
        for _ in range(4 if len(rows) else 0):
            values = low + (step := step / 7) * np.arange(1, 7)[:, None]
            costs = self.costs(np.tile(rows, 6), values.ravel()).reshape(6, -1)
            low += step * (costs <= money[rows]).sum(0)
        self.limit[rows] = low

    def _first_contacts(
        self, obstacles: Obstacles, chosen: Bools, *, backwards: bool = False
    ) -> Overlaps:
        """Each row, piece and value at which they meet. `backwards` turns back from the limit."""
        (rows,) = chosen.nonzero()
        limit, spin, (x, y) = self.limit[rows], self.spin[rows], self.motions[:2].take(rows, 1)
        poses = self.poses(rows, limit) if backwards else self.start.take(rows)
        turns = Turns(x, y, -spin if backwards else spin, limit)
        row, *rest = obstacles.first_contacts(poses, self._way[rows], turns)
        return Overlaps(rows[row], *rest)

    def _slow_stretches(self, measured: Bools) -> tuple[Floats, ...] | None:
        """Where extra costs start and end, and their rates: from first contact to last."""
        slow, limit = self.model.slow, np.maximum(self.limit, 0)
        start, end = np.zeros((2, len(slow.pieces), len(limit)), np.float32)
        start += limit
        row, piece, enters, leaves = self._first_contacts(slow, measured)
        np.minimum.at(start.ravel(), piece * len(limit) + row, np.maximum(enters, 0))
        if not (slowed := (start < limit).any(0)).any():
            return None
        np.maximum.at(end.ravel(), piece * len(limit) + row, leaves * (self.spin[row] == 0))
        if (turning := slowed & (self.spin != 0)).any():
            row, piece, before, _ = self._first_contacts(slow, turning, backwards=True)
            np.maximum.at(end.ravel(), piece * len(limit) + row, limit[row] - before)
        end = np.minimum(end, limit)
        return _dearest_stretches(start * (start < end), end * (start < end), slow.pieces.label)

    def _toll_points(self, measured: Bools) -> tuple[Floats, Bools]:
        """By piece and step: the value at which it gets there, and if it starts across."""
        whole, labels = self.model.tolled, self.model.tolled.pieces.label
        start = np.full((labels.max() + 1, len(self.steps)), np.inf, np.float32)
        pays_whole = self.model.pays_whole[self.steps]
        for tolled, own in ((whole, pays_whole), (self.model.tolled_front, ~pays_whole)):
            row, part, enters, _ = self._first_contacts(tolled, measured & own)
            np.minimum.at(start, (tolled.pieces.label[part], row), enters)
        already_across = start < 0
        row, part, enters, leaves = whole.on_slides(self.start, 0 * self.limit)
        inside = np.minimum(-enters, leaves) > SHORT
        already_across[labels[part[inside]], row[inside]] = True
        return start, already_across


def _dearest_stretches(start: Floats, end: Floats, rates: Floats) -> tuple[Floats, ...]:
    """Stretches that may overlap, as ones that add up to the dearest rate at each value."""
    found, below = [], 1.0
    for rate in np.unique(rates).tolist():
        first, last = start[rates >= rate], end[rates >= rate]
        # Sorted apart, the starts and ends pair up to cover the same values as before.
        several = np.flatnonzero(np.count_nonzero(last, axis=0) > 1)
        low, high = np.sort(first[:, several], axis=0), np.sort(last[:, several], axis=0)
        low[1:] = np.maximum(low[1:], high[:-1])
        first[:, several], last[:, several] = low, high
        used = (last > first).any(1)
        extra = np.full(first.shape, rate - below, np.float32)
        found.append((first[used], last[used], extra[used]))
        below = rate
    return tuple(map(np.concatenate, zip(*found, strict=True)))
