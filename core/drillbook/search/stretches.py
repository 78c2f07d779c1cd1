"""Stretches of many slides, such as those spent in a wood."""

import numpy as np

from drillbook.search.obstacles import Bools, Floats, Ints


class Stretches:
    """All the slides laid end to end on one line, so that one search answers for them all."""

    def __init__(self, spans: tuple[Ints, Floats, Floats], length: Floats) -> None:
        which, enter, leave = spans
        self._offset = np.cumsum(length + 4) - length
        starts = self._offset[which] + np.maximum(enter, -1)
        order = np.argsort(starts)
        starts = starts[order]
        ends = self._offset[which] + np.minimum(leave, length[which] + 1)
        ends = np.maximum.accumulate(ends[order])
        fresh = np.ones(len(starts), bool)
        fresh[1:] = starts[1:] > ends[:-1]
        self._which = which[order][fresh]
        self._starts, self._ends = starts[fresh], ends[np.roll(fresh, -1)]
        self._knots = np.stack([self._starts, self._ends], axis=1).ravel()

    def edges(self, outside_by: float) -> tuple[Ints, Floats]:
        """The places just before and just after each stretch: which slide, and how far along."""
        which = np.concatenate([self._which, self._which])
        at = np.concatenate([self._starts - outside_by, self._ends + outside_by])
        return which, at - self._offset[which]

    def hold(self, which: Ints, at: Floats) -> Bools:
        """Whether each place is in a stretch."""
        return (np.searchsorted(self._knots, self._offset[which] + at) & 1).astype(bool)

    def begun(self, which: Ints, at: Floats) -> Ints:
        """How many stretches are entered on the way to each place."""
        offset = self._offset[which]
        return np.searchsorted(self._starts, offset + at) - np.searchsorted(self._starts, offset)

    def length(self, which: Ints, at: Floats) -> Floats:
        """How much of the way to each place is in a stretch."""
        if not len(self._knots):
            return np.zeros(len(at))
        lengths = self._ends - self._starts
        after, offset = np.cumsum(lengths), self._offset[which]
        total = np.stack([after - lengths, after], axis=1).ravel()
        return np.interp(offset + at, self._knots, total) - np.interp(offset, self._knots, total)


def samples(length: Floats, spacing: float) -> tuple[Ints, Floats]:
    """Places along each length, its end included and its start not: which length, and how far."""
    counts = np.ceil(length / spacing - 1e-9).astype(np.intp).clip(0)
    which = np.repeat(np.arange(len(length)), counts)
    number = np.arange(len(which)) - (np.cumsum(counts) - counts)[which] + 1
    return which, np.minimum(number * spacing, length[which])
