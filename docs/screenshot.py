"""Take the README's screenshot from the real game: `python docs/screenshot.py`."""

import asyncio
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree as ET

from rich.cells import cell_len

import drillbook
from drillbook_tui.app import DrillbookApp
from drillbook_tui.screens.play import PlayScreen

TARGET = Path(__file__).parent / "images" / "play.svg"
SCENARIO = "ninth-age/battle"
KEYS = ["n", "tab", "tab", "tab", "x", "2", "up", "left", "left", "up", "up", "up", "up"]

SVG = "http://www.w3.org/2000/svg"
CELL, LINE = 12.2, 24.4
FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'
BRAILLE = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


def portable(svg: str) -> str:
    """A screenshot that needs no font from elsewhere, with braille drawn as dots."""
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r"terminal-\d+", "t", svg).replace("Fira Code, monospace", FONTS)
    ET.register_namespace("", SVG)
    root = ET.fromstring(svg)
    for parent in list(root.iter()):
        for child in list(parent):
            if "-line-" in child.get("id", ""):
                parent.remove(child)
            elif child.get("textLength"):
                parent.remove(child)
                parent.extend(pinned(child))
    return ET.tostring(root, encoding="unicode")


def pinned(text: ET.Element) -> Iterator[ET.Element]:
    """A run of text as words and dots, each fixed to its own cells."""
    x, y, style = float(text.attrib["x"]), float(text.attrib["y"]), {"class": text.attrib["class"]}
    dots = ""
    for word in re.findall(r"[!-~]+|─+|.", text.text or ""):
        width = CELL * cell_len(word)
        if 0 <= (bits := ord(word[0]) - 0x2800) < 256:
            for column, row in (dot for n, dot in enumerate(BRAILLE) if bits >> n & 1):
                left, top = x + (column + 0.2) * CELL / 2, y - 18.5 + (row + 0.2) * LINE / 4
                dots += f"M{left:.0f} {top:.0f}h4v4h-4z"
        elif word.strip():
            place = {"x": f"{x:.1f}", "y": f"{y:.1f}", "textLength": f"{width:.1f}"}
            element = ET.Element(f"{{{SVG}}}text", style | place)
            element.text = word
            yield element
        x += width
    if dots:
        yield ET.Element(f"{{{SVG}}}path", style | {"d": dots})


async def shoot() -> str:
    app = DrillbookApp(drillbook.load(SCENARIO))
    async with app.run_test(size=(140, 43)) as pilot:
        screen = app.screen
        assert isinstance(screen, PlayScreen)
        for key in KEYS:
            await pilot.press(key)
            while screen.state.jobs.busy():
                await pilot.pause(0.05)
        await pilot.pause()
        return portable(app.export_screenshot())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRILLBOOK_HOME"] = home
        TARGET.parent.mkdir(parents=True, exist_ok=True)
        TARGET.write_text(asyncio.run(shoot()), encoding="utf-8")
