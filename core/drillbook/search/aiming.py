"""The last steps of an order, solved exactly so that it ends at an aim."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from drillbook.geometry.poses import Pose, angle_between
from drillbook.search.base import Aim
from drillbook.search.course import COST, Course, Nodes, poses
from drillbook.search.gaits import Formation, Gait
from drillbook.search.obstacles import Floats

_MOST_FOLLOWED = 1500
_NEWTON_STEPS = 8
_NUDGE = 0.01


class Tail(NamedTuple):
    """Some last gaits, with their numbers after each of some orders. NaN is no solution."""

    gaits: Sequence[Gait]
    values: Sequence[Floats]


def tails(nodes: Nodes, formation: Formation, aim: Aim, *, slide_first: bool) -> Iterator[Tail]:
    """The ways to finish that start with a slide, or else those that start with a turn."""
    x, y, heading = poses(nodes)
    sin, cos, dx, dy = np.sin(heading), np.cos(heading), aim.at[0] - x, aim.at[1] - y
    goal = (dx * cos - dy * sin) + 1j * (dx * sin + dy * cos)
    slides = [gait for gait in formation.gaits if gait.kind == "slide"]
    turns = [gait for gait in formation.gaits if gait.kind == "turn"]
    if aim.facing is None:
        yield from _to_place(goal, slides, turns, aim.within, slide_first)
    else:
        turn = math.radians(aim.facing) - heading
        yield from _to_pose(goal, turn, slides, turns, aim.within, slide_first)


# A place in the unit's own frame is a complex number, right + 1j * ahead.
Places = np.ndarray[tuple[int, ...], np.dtype[np.complex128]]


def _way(slide: Gait) -> complex:
    return 1j * (-1j) ** slide.quarters


def _degrees(clockwise: Floats, gait: Gait) -> Floats:
    degrees: Floats = (gait.sign * np.degrees(clockwise) + 0.01) % 360 - 0.01
    return degrees.clip(0)


def _along(start: Places | complex, way: complex, radius: Floats | float) -> Iterator[Floats]:
    """How far to go from a place, along a way, to be at a distance from the origin."""
    seen = np.asarray(start) / way
    square = radius**2 - seen.imag**2
    root = np.sqrt(np.where(square > -1e-9, square.clip(0), np.nan))
    yield root - seen.real
    yield -root - seen.real


def _to_place(
    goal: Places, slides: list[Gait], turns: list[Gait], within: float, slide_first: bool
) -> Iterator[Tail]:
    for slide in slides if slide_first else ():
        seen = goal / _way(slide)
        yield Tail([slide], [np.where(abs(seen.imag) <= within, seen.real, np.nan)])
    for turn in turns:
        centre = complex(*turn.centre)
        if not slide_first:
            on_arc = abs(abs(goal - centre) - abs(centre)) <= within
            angle = _degrees(np.angle(-centre * np.conj(goal - centre)), turn) * (centre != 0)
            yield Tail([turn], [np.where(on_arc, angle, np.nan)])
        for slide in slides:
            way = _way(slide)
            if not slide_first:
                for length in _along(-centre, way, np.abs(goal - centre)):
                    angle = np.angle((length * way - centre) * np.conj(goal - centre))
                    yield Tail([turn, slide], [_degrees(angle, turn), length])
            elif centre:
                for length in _along(centre - goal, way, abs(centre)):
                    angle = np.angle(-centre * np.conj(goal - centre - length * way))
                    yield Tail([slide, turn], [length, _degrees(angle, turn)])


def _to_pose(
    goal: Places,
    turned: Floats,
    slides: list[Gait],
    turns: list[Gait],
    within: float,
    slide_first: bool,
) -> Iterator[Tail]:
    spin = np.exp(-1j * turned)
    for slide in slides if slide_first else ():
        seen = goal / _way(slide)
        straight = (abs(seen.imag) <= within) & (abs(spin - 1) < 2e-4)
        yield Tail([slide], [np.where(straight, seen.real, np.nan)])
    for turn in turns:
        centre, angle = complex(*turn.centre), _degrees(turned, turn)
        rest = goal - centre * (1 - spin)
        if not slide_first:
            yield Tail([turn], [np.where(abs(rest) <= within, angle, np.nan)])
        for slide in slides:
            way = _way(slide)
            if slide_first:
                before, beyond = rest / way, rest / way / spin
                across = np.where(abs(spin.imag) > 1e-6, spin.imag, np.nan)
                yield Tail(
                    [slide, turn, slide], [-beyond.imag / across, angle, before.imag / across]
                )
                yield Tail(
                    [slide, turn],
                    [np.where(abs(before.imag) <= within, before.real, np.nan), angle],
                )
            else:
                beyond = rest / way / spin
                yield Tail(
                    [turn, slide],
                    [angle, np.where(abs(beyond.imag) <= within, beyond.real, np.nan)],
                )
    for first, slide, last in () if slide_first else product(turns, slides, turns):
        one, other = complex(*first.centre), complex(*last.centre)
        apart = goal + other * spin - one
        for length in _along(other - one, _way(slide), abs(apart)):
            angle = np.angle((other - one + length * _way(slide)) * np.conj(apart))
            values = [_degrees(angle, first), length, _degrees(turned - angle, last)]
            yield Tail([first, slide, last], values)


def finished(
    course: Course, nodes: Nodes, aim: Aim, budget: float, *, slide_first: bool
) -> Iterator[Nodes]:
    """Orders that go on from some others to end at an aim, clear of what the course knows of."""
    for formation, some in course.by_formation(nodes):
        # A turn of a set size may come last, so the steps before it aim for where it starts.
        lasts = [g for g in formation.gaits if g.kind == "fixed" and g.shift.facing]
        for last in [None, *(lasts if aim.facing is not None else ())]:
            left = budget - (float(last.costs[0]) if last else 0.0)
            for tail in tails(some, formation, _before(aim, last), slide_first=slide_first):
                found, body = _followed(course, some, formation, tail, left), formation.body
                if last and found.size:
                    found = course.follow(found, last, body, np.ones(found.shape[1]), budget)[0]
                    body = course.body_after(last, body)
                if found.size:
                    yield found[:, course.clear(found, body)]


def _before(aim: Aim, last: Gait | None) -> Aim:
    if last is None or aim.facing is None:
        return aim
    start = Pose(*aim.at, aim.facing - last.shift.facing).shifted(-last.shift.x, -last.shift.y)
    return Aim(start.at, start.facing, aim.within)


def _followed(
    course: Course, nodes: Nodes, formation: Formation, tail: Tail, budget: float
) -> Nodes:
    cost, sound = nodes[COST].copy(), np.ones(nodes.shape[1], bool)
    for gait, values in zip(*tail, strict=True):
        sound &= (values > -1e-4) & (values <= gait.most + 1e-6)
    if not sound.any():
        return nodes[:, :0]
    for gait, values in zip(*tail, strict=True):
        cost[sound] += gait.cost(values[sound]) * (values[sound] > 1e-4)
    which = np.flatnonzero(sound & (cost <= budget + 1e-6))
    which = which[np.argsort(cost[which])[:_MOST_FOLLOWED]]
    nodes = nodes[:, which]
    for gait, values in zip(*tail, strict=True):
        if len(which):
            nodes, kept = course.follow(nodes, gait, formation.body, values[which], budget)
            which = which[kept]
    return nodes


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
