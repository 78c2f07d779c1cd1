"""Results as layers, which the terminal and SVG both draw, and as whole pictures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from drillbook.compare.drill_scenario import Stage
from drillbook.compare.results import Outlook, Result
from drillbook.compare.study import Charted, Study
from drillbook.compare.sweeps import AXES
from drillbook.compare.wording import headline
from drillbook.drawing.chart import Series, chart
from drillbook.drawing.diagram import Panel, action_bounds, sheet
from drillbook.drawing.layers import Layer, area_layer, unit_layers
from drillbook.drawing.moves import Note, move_layers
from drillbook.drawing.painting import AIM
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape


def reach_layers(outlook: Outlook) -> list[Layer]:
    """Each kind of move's area, the largest underneath."""
    ranked = sorted(outlook.reach, key=lambda each: -each.area.area)
    return [area_layer("reach", each.area, each.move) for each in ranked]


def route_layers(result: Result) -> list[Layer]:
    """The way that the troops went, and a mark on any place that they failed to get to."""
    layers = list(move_layers(result.moves))
    if result.goal and result.outcome != "done":
        layers.append(Layer("guide", [Shape.circle(result.goal)], "aim", result.goal, look=AIM))
    return layers


def drill_picture(row: Sequence[Result], *, titled: bool = True) -> str:
    """One drill in every game, at one scale."""
    panels = []
    for result in row:
        notes = [Note(headline(result))]
        if not (result.run and result.stage):
            panels.append(Panel(result.contender.name, notes=notes))
            continue
        position, layers = result.run.position, route_layers(result)
        bounds = action_bounds(position, [*layers, *cast(result.stage)], result.moves)
        notes += [Note(result.note, detail=True)] if result.note and result.moves else []
        panels.append(
            Panel(result.contender.name, position, layers, bounds, notes, _start(result.stage))
        )
    return sheet(panels, title=row[0].drill.name if titled else "")


def reach_picture(title: str, outlooks: Sequence[Outlook], *, noted: bool = True) -> str:
    """One position's reach in every game, at one scale."""
    panels = []
    for outlook in outlooks:
        notes = [Note(each, detail=outlook.stage is not None) for each in outlook.notes]
        if (stage := outlook.stage) is None:
            panels.append(Panel(outlook.contender.name, notes=notes))
            continue
        layers, notes = reach_layers(outlook), notes if noted else []
        figures = [f"{each.move} {show(outlook.furthest[each.move], 1)}" for each in outlook.reach]
        if figures:
            notes.insert(0, Note(f"Furthest ({stage.position.measure}): {', '.join(figures)}"))
        own = [layer for layer in unit_layers(stage.position) if layer.label == stage.unit]
        bounds = action_bounds(stage.position, [*layers, *own])
        panels.append(
            Panel(outlook.contender.name, stage.position, layers, bounds, notes, _start(stage))
        )
    return sheet(panels, title=title, width=1000)


def sweep_picture(study: Study, charted: Charted, *, titled: bool = True) -> str:
    """A sweep as a line for each game."""
    sweep, series = charted.sweep, []
    for contender in study.contenders:
        results = charted.results[contender.id]
        line = Series(contender.name, list(map(sweep.height, results)), tags=sweep.tags(results))
        notes = {each.note for each in results}
        blank = all(height is None for height in line.heights)
        series.append(replace(line, note=results[0].note) if blank or len(notes) == 1 else line)
    title = sweep.title if titled else ""
    return chart(sweep.values, series, title=title, across=sweep.axis, up=AXES[sweep.figure])


def cast(stage: Stage) -> list[Layer]:
    """The units that a picture must show: all of a drill's, but only the mover of a battle's."""
    layers = list(unit_layers(stage.position))
    return [layer for layer in layers if len(layers) <= 2 or layer.label == stage.unit]


def _start(stage: Stage) -> Point:
    """The middle of the troops' front, which a drill puts at the same place in every game."""
    (x, y), (other_x, other_y), *_ = stage.position.unit(stage.unit).corners
    return (x + other_x) / 2, (y + other_y) / 2
