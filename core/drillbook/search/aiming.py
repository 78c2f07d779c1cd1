"""Changing the numbers of an order so that it ends at an aim."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from drillbook.geometry.poses import Pose, angle_between
from drillbook.search.base import Aim, Floats

_NEWTON_STEPS = 8
_NUDGE = 0.01


def homed(
    end: Callable[[Sequence[float]], Pose | None], numbers: Sequence[float], aim: Aim, size: float
) -> list[float] | None:
    """An order's numbers, changed as little as Newton's method needs for it to end at an aim."""

    def error(values: Floats) -> Floats:
        if (pose := end(values.tolist())) is None:
            return np.full(3, np.nan)
        turn = 0.0 if aim.facing is None else angle_between(aim.facing, pose.facing)
        return np.array([pose.x - aim.at[0], pose.y - aim.at[1], size * math.radians(turn)])

    values = np.array(numbers, dtype=float)
    for _ in range(_NEWTON_STEPS if len(values) else 0):
        if np.linalg.norm(now := error(values)) < aim.within / 20:
            break
        slopes = np.stack(
            [(error(values + by) - now) / _NUDGE for by in _NUDGE * np.eye(len(values))], 1
        )
        if not np.isfinite(slopes).all():
            return None
        change = np.linalg.lstsq(slopes, -now, rcond=1e-4)[0]
        if (held := (values <= 0) & (change < 0)).any():
            change = np.linalg.lstsq(slopes * ~held, -now, rcond=1e-4)[0]
        values = (values + change).clip(0, 1e4)
    miss = np.linalg.norm(error(values))
    return values.tolist() if miss <= aim.within else None


def last_true(test: Callable[[float], bool], good: float, bad: float, halvings: int = 10) -> float:
    """The value nearest to `bad` that passes a test: a round one, if that is as good."""
    for _ in range(halvings):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if test(middle) else (good, middle)
    for digits in (0, 1, 2):
        tidy = round((good + bad) / 2, digits)
        if min(good, bad) <= tidy <= max(good, bad) and test(tidy):
            return tidy
    return good
