"""SVG elements. Everything goes through ElementTree, so that a name is only ever text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Bounds

Style = Mapping[str, str | float]

INK, FAINT, PAPER = "#1f2328", "#59636e", "#fff"
TEXT_SIZE = 12.0
HALO: Style = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke"}

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NARROW, _BROAD = set("iljtfrI.,:;'!|()[] -"), set("mwMW%&@")


def printable(words: str) -> str:
    """Text without the control characters that XML forbids and terminals obey."""
    return _UNPRINTABLE.sub(" ", words)


def add(parent: Element, tag: str, /, **attributes: str | float) -> Element:
    """A new child. An attribute's underscores become hyphens."""
    return SubElement(
        parent,
        tag,
        {
            key.replace("_", "-"): value if isinstance(value, str) else show(value, 2)
            for key, value in attributes.items()
        },
    )


def text(parent: Element, at: Point, words: str, /, **style: str | float) -> Element:
    """A line of text, with `at` on its baseline."""
    element = add(parent, "text", x=round(at[0], 1), y=round(at[1], 1), **style)
    element.text = printable(words)
    return element


def badge(parent: Element, at: Point, letter: str, radius: float = 6.0) -> None:
    """A letter on a white disc."""
    add(parent, "circle", cx=at[0], cy=at[1], r=radius, fill=PAPER, stroke=INK, stroke_width=0.7)
    style: Style = {"font_size": 1.5 * radius, "font_weight": 700, "text_anchor": "middle"}
    text(parent, (at[0], at[1] + 0.54 * radius), letter, **style)


def document(width: float, height: float, title: str, children: Iterable[Element]) -> str:
    """A whole picture on white, so that it reads on a dark page too."""
    across, down = show(width, 0), show(height, 0)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=across, height=down)
    root.attrib |= {
        "viewBox": f"0 0 {across} {down}",
        "role": "img",
        "font-family": "Helvetica,Arial,sans-serif",
        "font-size": show(TEXT_SIZE),
        "fill": INK,
        "stroke-linejoin": "round",
    }
    add(root, "title").text = printable(title)
    add(root, "rect", width="100%", height="100%", fill=PAPER)
    root.extend(children)
    return tostring(root, encoding="unicode").replace(" />", "/>") + "\n"


def width_of(words: str, size: float = TEXT_SIZE) -> float:
    """About how wide some text is. The reader's font is unknown, so this errs on the wide side."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        if letter in _NARROW:
            return 0.31
        return 0.9 if letter in _BROAD else 0.7 if letter.isupper() else 0.57

    return size * sum(map(ems, words))


def shortened(words: str, width: float, size: float = TEXT_SIZE) -> str:
    """Text cut, if it must be, to fit a width."""
    if width_of(words, size) <= width:
        return words
    words = words[: int(width / size / 0.3)]
    while words and width_of(words + "…", size) > width:
        words = words[:-1]
    return words + "…"


def wrapped(words: str, width: float, size: float = TEXT_SIZE) -> list[str]:
    """Text as lines that fit a width."""
    lines: list[str] = []
    for word in words.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, width, size))
    return lines


def outline(points: Iterable[Point], *, closed: bool = False) -> str:
    """Path data for straight legs through some pixels."""
    return "M" + " ".join(f"{show(x, 1)} {show(y, 1)}" for x, y in points) + "Z" * closed


@dataclass(frozen=True, slots=True)
class View:
    """The part of a table that is shown, and how many pixels there are to its measure."""

    bounds: Bounds
    scale: float

    @property
    def size(self) -> Point:
        west, south, east, north = self.bounds
        return (east - west) * self.scale, (north - south) * self.scale

    def pixel(self, point: Point) -> Point:
        return (point[0] - self.bounds[0]) * self.scale, (self.bounds[3] - point[1]) * self.scale

    def box(self, bounds: Bounds, margin: float = 0.0) -> Bounds:
        """A box on the table as pixels, with a margin: its left, top, right and bottom."""
        (left, bottom), (right, top) = self.pixel(bounds[:2]), self.pixel(bounds[2:])
        return left - margin, top - margin, right + margin, bottom + margin

    def shows(self, point: Point) -> bool:
        west, south, east, north = self.bounds
        return west <= point[0] <= east and south <= point[1] <= north

    def path(self, geometry: BaseGeometry) -> str:
        """Path data for what can be seen of some geometry, to a fraction of a pixel."""
        window = shapely.box(*self.bounds).buffer(8 / self.scale, join_style="mitre")
        if not window.contains(geometry):
            geometry = shapely.make_valid(geometry).intersection(window)
        data = []
        for part in shapely.get_parts(shapely.get_parts(geometry.simplify(0.15 / self.scale))):
            if part.is_empty:
                continue
            if isinstance(part, shapely.Polygon):
                for ring in (part.exterior, *part.interiors):
                    data.append(outline(self._pixels(ring)[:-1], closed=True))
            else:
                data.append(outline(self._pixels(part)))
        return "".join(data)

    def _pixels(self, line: BaseGeometry) -> list[Point]:
        return [self.pixel((x, y)) for x, y in shapely.get_coordinates(line).tolist()]
