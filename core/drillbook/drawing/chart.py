"""A line chart in SVG, whose lines differ in dash and marker as well as in colour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

from drillbook.drawing import styles, svg
from drillbook.drawing.legend import round_step
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point

_WIDTH, _LEFT, _TOP, _ACROSS, _DOWN = 880.0, 58.0, 62.0, 520.0, 320.0
_MARKERS = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l4.5 8h-9z",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l4.5-8h-9z",
    "m-4-4l8 8m0-8l-8 8",
    "m-5 0h10m-5-5v10",
)


@dataclass(frozen=True, slots=True)
class Series:
    """One line: a height for each value, or None where it has none."""

    name: str
    heights: Sequence[float | None]
    note: str = ""

    tags: Sequence[str] = ()
    """A word or two over each point, where it needs any."""


def chart(
    values: Sequence[float], series: Sequence[Series], *, title: str, across: str, up: str
) -> str:
    """Lines over some rising values, from a height of 0, each named at its right."""
    tallest = max((height for line in series for height in line.heights if height), default=1.0)
    whole = all(height is None or height == int(height) for s in series for height in s.heights)
    step = round_step(max(tallest / 7, 1.0 if whole else 1e-3))
    ceiling = step * math.ceil(tallest / step - 1e-9)

    def pixel(value: float, height: float) -> Point:
        share = (value - values[0]) / (values[-1] - values[0])
        return _LEFT + _ACROSS * share, _TOP + _DOWN * (1 - height / ceiling)

    body = Element("g")
    svg.text(body, (14, 27), svg.shortened(title, _WIDTH - 28, 17), font_size=16, font_weight=700)
    axes = svg.add(body, "g", fill=svg.FAINT)
    svg.text(axes, (14, _TOP - 14), up)
    svg.text(axes, (_LEFT + _ACROSS / 2, _TOP + _DOWN + 38), across, text_anchor="middle")
    for n in range(round(ceiling / step) + 1):
        y = pixel(values[0], n * step)[1]
        rule = svg.outline([(_LEFT, y), (_LEFT + _ACROSS, y)])
        svg.add(axes, "path", d=rule, stroke="#e3e5e8" if n else svg.FAINT)
        svg.text(axes, (_LEFT - 10, y + 4), show(n * step, 3), text_anchor="end")
    written = -math.inf
    for value in values:
        if (x := pixel(value, 0)[0]) - written > 34:
            svg.text(axes, (written := x, _TOP + _DOWN + 19), show(value, 3), text_anchor="middle")

    ends = []
    for n, line in enumerate(series):
        points = [
            None if height is None else pixel(value, height)
            for value, height in zip(values, line.heights, strict=True)
        ]
        _draw_line(body, n, points)
        for at, tag in zip(points, line.tags, strict=False):
            if at and tag:
                ink = styles.SERIES[n % len(styles.SERIES)]
                svg.text(
                    body, (at[0] - 4, at[1] - 7), tag, font_size=10, fill=ink, text_anchor="end"
                )
        ends.append((next((p[1] for p in reversed(points) if p), _TOP + _DOWN), n, line))
    bottom = _write_keys(body, ends)
    return svg.document(_WIDTH, max(_TOP + _DOWN + 52, bottom), title, [body])


def _draw_line(
    parent: Element, n: int, points: Sequence[Point | None], marked: slice = slice(None)
) -> None:
    colour = styles.SERIES[n % len(styles.SERIES)]
    group = svg.add(parent, "g", stroke=colour, stroke_width=1.8, fill="none")
    runs = [list(filter(None, run)) for present, run in groupby(points, bool) if present]
    if runs:
        dashes = styles.DASHES[n % len(styles.DASHES)]
        svg.add(group, "path", d="".join(map(svg.outline, runs)), stroke_dasharray=dashes)
        marks = [svg.outline([at]) + _MARKERS[n % len(_MARKERS)] for at in points[marked] if at]
        svg.add(group, "path", d="".join(marks), stroke_width=1.4)


def _write_keys(parent: Element, ends: Sequence[tuple[float, int, Series]]) -> float:
    """Each line's key and name, as near to the height of its end as the others allow."""
    left, free = _LEFT + _ACROSS + 18, _TOP
    room = _WIDTH - left - 50
    for y, n, line in sorted(ends):
        y = max(y, free)
        _draw_line(parent, n, [(left, y), (left + 16, y), (left + 32, y)], slice(1, 2))
        names = [(words, svg.INK) for words in svg.wrapped(line.name, room)[:3]]
        notes = [(words, svg.FAINT) for words in svg.wrapped(line.note, room)[:3]]
        for row, (words, ink) in enumerate([*names, *notes]):
            svg.text(parent, (left + 40, y + 4 + 14 * row), words, fill=ink)
        free = y + 14 * len([*names, *notes]) + 5
    return free + 6
