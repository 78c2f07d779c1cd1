"""How each layer looks in SVG. Tone, texture or line always tells apart what colour does."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from drillbook.drawing.svg import INK, Style, add
from drillbook.words import fold

GROUND, OFF_TABLE, GRID, WRONG = "#fbfaf5", "#d8dadd", "#e6e3d8", "#c4122f"

# A tile's size, its ground, its ink, and the strokes on it.
_TEXTURES = {
    "rough": (10, "#eee6cf", "#a08f5f", "M2 2h1M7 7h1"),
    "wood": (16, "#d7e8cb", "#5f8f52", "M1 7l3-5 3 5zM9 15l3-5 3 5z"),
    "water": (16, "#d6e9f5", "#5f9bc4", "M0 4q2-3 4 0t4 0M8 12q2-3 4 0t4 0"),
    "wall": (6, "#b9b4aa", "#5e5a52", "M0 3h6M3 0v3"),
    "building": (8, "#e0d5c8", "#9a8672", "M0 .5h8M.5 0v8"),
    "hill": (18, "#f0e8d2", "#b09a62", "M2 8q4-7 8 0"),
    "hazard": (12, "#f8e3c4", "#c07a1e", "M2 2l4 4M6 2l-4 4"),
    "impassable": (6, "#b4b7bb", "#6b7076", "M0 6l6-6M0 0l6 6"),
    "refused": (7, "none", WRONG, "M0 7l7-7"),
}
_PLAIN = {"open": ("#f3f3e6", "#b5b59a"), "road": ("#e9e1d2", "#8f8470")}

# Each hue as a pale, a middle and a dark tone.
_HUES = {
    "blue": ("#b7d3f2", "#4a80c2", "#24528f"),
    "red": ("#f5c0b8", "#cc5246", "#86211c"),
    "green": ("#c2e3bd", "#45904a", "#27632b"),
    "yellow": ("#f7e6a1", "#a8860f", "#7a6200"),
    "purple": ("#dbc8f0", "#9068c4", "#57318a"),
    "orange": ("#fad2a8", "#c96f16", "#944a00"),
    "grey": ("#dcdee1", "#7b828a", "#474d54"),
}
SERIES = ("#0b6aa2", "#c4570a", "#1a7f55", "#8a4fb0", "#7a6a00", "#b8336a", "#474d54")
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4", "1 5")

PATH: Style = {"fill": "none", "stroke": INK, "stroke_width": 1.6}
FOLLOWING: Style = {"fill": "none", "stroke": INK, "stroke_width": 0.7, "opacity": 0.55}
UNMEASURED: Style = {**PATH, "stroke_width": 1.2, "stroke_dasharray": "2 3"}
CELL_EDGES: Style = {"fill": "none", "stroke": INK, "stroke_width": 0.6, "opacity": 0.3}
CELL_NAMES: Style = {"font_size": 7, "text_anchor": "middle", "fill": INK, "opacity": 0.55}
SWEPT: Style = {"fill": INK, "fill_opacity": 0.08}
GUIDE: Style = {"fill": "none", "stroke": "#59636e", "stroke_dasharray": "1 3"}
OBSTACLE: Style = {"fill": "none", "stroke": WRONG, "stroke_width": 3}
REFUSED: Style = {"fill": "url(#db-refused)", "stroke": WRONG, "stroke_dasharray": "4 2"}
START: Style = {"fill": "#fff", "fill_opacity": 0.55, "stroke_dasharray": "4 3"}


@dataclass(frozen=True, slots=True)
class SideColours:
    """A side's colours: its bases, the lines and badges on them, and its outline."""

    fill: str
    detail: str
    edge: str


def side_colours(sides: Sequence[str]) -> list[SideColours]:
    """A side named after a colour wears it. Sides are pale, dark and white in turn."""
    spare = [hue for hue in _HUES if hue not in map(fold, sides)] or list(_HUES)
    chosen = []
    for n, side in enumerate(sides):
        if (hue := fold(side)) not in _HUES:
            spare.append(hue := spare.pop(0))
        pale, middle, dark = _HUES[hue]
        fill, detail = ((pale, dark), (middle, "#fff"), ("#fff", dark))[n % 3]
        chosen.append(SideColours(fill, detail, dark))
    return chosen


def terrain(look: str) -> Style:
    """The fill and edge of a look of terrain."""
    if look in _TEXTURES:
        return {"fill": f"url(#db-{look})", "stroke": _TEXTURES[look][2]}
    fill, edge = _PLAIN.get(look, _PLAIN["open"])
    return {"fill": fill, "stroke": edge}


def reach(n: int, chance: float = 1.0) -> Style:
    """The n-th kind of move's area. Those left to chance are faint, since they lie in a pile."""
    colour = SERIES[n % len(SERIES)]
    line: Style = {"stroke_width": 1.4, "stroke_dasharray": DASHES[n % len(DASHES)]}
    return {"fill": colour, "fill_opacity": 0.13 if chance == 1 else 0.05, "stroke": colour, **line}


def textures(drawn: Sequence[Element]) -> Element:
    """The definitions of the textures that some elements use."""
    fills = {each.get("fill") for element in drawn for each in element.iter()}
    defs = Element("defs")
    for name, (size, ground, ink, strokes) in _TEXTURES.items():
        if f"url(#db-{name})" in fills:
            tile = add(defs, "pattern", id=f"db-{name}", width=size, height=size)
            tile.set("patternUnits", "userSpaceOnUse")
            add(tile, "rect", width=size, height=size, fill=ground)
            add(tile, "path", d=strokes, fill="none", stroke=ink, stroke_width=0.9)
    return defs
