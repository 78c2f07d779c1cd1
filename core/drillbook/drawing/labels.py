"""Greedy placing of labels in SVG. Each in turn takes the nearby place where it hides least.

In go the labels and the boxes to keep clear of. A label that ends far off gets a leader line.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import numpy as np

from drillbook.drawing import svg
from drillbook.geometry.batched import Floats
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Bounds

_SIZE = 11.0
_COVERING_A_LABEL = 6.0
"""How many times worse it is to cover a label than a unit or a path."""
_PIXELS_TO_A_LABEL = 2500
_DIRECTIONS = ((0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


@dataclass(frozen=True, slots=True)
class SvgLabel:
    """Words that label the pixel `at`. They go outside the box `beside`, if there is one."""

    words: str
    at: Point
    style: svg.Style
    beside: Bounds | None = None
    pinned: bool = False
    """Whether they go exactly `at` their pixel, whatever is there."""


def half_size(words: str) -> Point:
    """Half the width and height of a label, in pixels."""
    return (svg.width_of(words, _SIZE) / 2 + 1, _SIZE / 2 + 1)


def room_for(size: Point) -> int:
    """How many labels can be read in a picture. Any more would only hide each other, and slowly."""
    return max(40, int(size[0] * size[1] / _PIXELS_TO_A_LABEL))


def write(parent: Element, labels: Sequence[SvgLabel], busy: Sequence[Bounds], size: Point) -> None:
    """Write labels in a picture of some size, off each other and the `busy` boxes if possible."""
    lines = svg.add(parent, "g", stroke=svg.FAINT, stroke_width=0.6)
    group = svg.add(parent, "g", font_size=_SIZE, text_anchor="middle", **svg.HALO)
    taken, weights = np.array(busy).reshape(-1, 4), np.ones(len(busy))
    for label in labels:
        words = svg.shortened(label.words, min(180, size[0] - 8), _SIZE)
        half = np.array(half_size(words))
        places = np.array(list(_candidate_places(label, half_size(words))))
        places = places[:1] if label.pinned else places
        middles = np.minimum(np.maximum(places[:, :2], half + 2), size - half - 2)
        boxes = np.hstack([middles - half, middles + half])
        best = np.argmin(2 * places[:, 2] + _area_covered(boxes, taken, weights))
        box, away = tuple(boxes[best].tolist()), places[best, 2]
        taken, weights = np.vstack([taken, box]), np.append(weights, _COVERING_A_LABEL)
        if away > 8:
            end = nearest_in(box, label.at)
            start = nearest_in(label.beside, end) if label.beside else label.at
            svg.add(lines, "path", d=svg.outline([start, end]))
        svg.text(group, (box[0] + half[0], box[3] - 3), words, **label.style)


def _candidate_places(label: SvgLabel, half: Point) -> Iterator[tuple[float, float, float]]:
    """Each middle that a label might have, and how far away that is."""
    if label.beside is None:
        yield *label.at, 0.0
    left, top, right, bottom = label.beside or (*label.at, *label.at)
    for away in (2.0, 12.0, 26.0, 44.0, 66.0):
        for across, down in _DIRECTIONS:
            gap = away / math.hypot(across, down)
            x = (left - gap - half[0], label.at[0], right + gap + half[0])[across + 1]
            y = (top - gap - half[1], label.at[1], bottom + gap + half[1])[down + 1]
            yield x, y, away


def nearest_in(box: Bounds, point: Point) -> Point:
    """The point of a box that is nearest to another."""
    return min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])


def _area_covered(boxes: Floats, taken: Floats, weights: Floats) -> Floats:
    """For each box, the weighted area that it shares with those taken."""
    near = ((taken[:, :2] < boxes[:, 2:].max(0)) & (taken[:, 2:] > boxes[:, :2].min(0))).all(1)
    ours, theirs = boxes[:, None], taken[near]
    sides = np.minimum(ours[..., 2:], theirs[:, 2:]) - np.maximum(ours[..., :2], theirs[:, :2])
    areas: Floats = sides.clip(0).prod(2) @ weights[near]
    return areas
