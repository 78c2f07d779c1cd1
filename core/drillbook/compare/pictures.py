"""Results as layers, which the terminal and SVG both draw, and as whole pictures."""

from collections.abc import Sequence
from dataclasses import replace

from shapely.geometry.base import BaseGeometry

from drillbook.compare.drill_scenario import DrillSetup
from drillbook.compare.parameter_sweeps import AXES, SweepResults
from drillbook.compare.results import DrillResult, ReachResult
from drillbook.compare.rulesets import Ruleset
from drillbook.compare.wording import headline
from drillbook.drawing.chart import Series, chart
from drillbook.drawing.diagram import Panel, action_bounds, draw_diagram, draw_panels
from drillbook.drawing.layers import Layer, area_layer, reach_layer, unit_layer, unit_layers
from drillbook.drawing.moves import START, Caption, DrawnMove, move_layers
from drillbook.drawing.painting import AIM
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape, merged
from drillbook.scenario.placing_by_tape import middle_of_front


def reach_layers(reached: ReachResult) -> list[Layer]:
    """Each kind of move's area, the largest underneath."""
    ranked = sorted(reached.reach, key=lambda each: -each.area.area)
    return [reach_layer(each) for each in ranked]


def route_layers(result: DrillResult) -> list[Layer]:
    """The way that the troops went, and their finish line or the place to get to."""
    everyone = result.run.moves if result.run and result.drill.aim.first_charge else ()
    layers = list(move_layers(everyone or result.moves))
    if result.line and result.setup:
        half = result.setup.scale.front / 2 + result.setup.scale.move / 2
        line = Shape.line([result.line.point(-half), result.line.point(half)])
        thin = merged([line.grown(result.setup.position.contact)], 0.01)
        layers.append(Layer("guide", label="finish line", area=thin))
    elif result.goal:
        layers.append(Layer("guide", [Shape.circle(result.goal)], "aim", result.goal, look=AIM))
    return layers


def drill_picture(row: Sequence[DrillResult], *, titled: bool = True) -> str:
    """One drill in every game, at one scale."""
    panels = []
    for result in row:
        notes = [Caption(headline(result))]
        if not (result.run and result.setup):
            panels.append(Panel(result.ruleset.name, notes=notes))
            continue
        position, layers = result.run.position, route_layers(result)
        bounds = action_bounds(position, [*layers, *key_unit_layers(result.setup)], result.moves)
        notes += [Caption(each, detail=True) for each in result.notes if result.moves]
        panels.append(
            Panel(result.ruleset.name, position, layers, bounds, notes, _start(result.setup))
        )
    return draw_panels(panels, title=row[0].drill.name if titled else "")


def reach_picture(title: str, reaches: Sequence[ReachResult], *, noted: bool = True) -> str:
    """One position's reach in every game, at one scale."""
    panels = []
    for reached in reaches:
        notes = [Caption(each, detail=reached.setup is not None) for each in reached.notes]
        if (setup := reached.setup) is None:
            panels.append(Panel(reached.ruleset.name, notes=notes))
            continue
        layers, notes = reach_layers(reached), notes if noted else []
        figures = [f"{each.move} {show(reached.furthest[each.move], 1)}" for each in reached.reach]
        if figures:
            notes.insert(0, Caption(f"Furthest ({setup.position.measure}): {', '.join(figures)}"))
        own = [layer for layer in unit_layers(setup.position) if layer.label == setup.unit]
        bounds = action_bounds(setup.position, [*layers, *own])
        panels.append(
            Panel(reached.ruleset.name, setup.position, layers, bounds, notes, _start(setup))
        )
    return draw_panels(panels, title=title, width=1000)


def sweep_picture(rulesets: Sequence[Ruleset], swept: SweepResults, *, titled: bool = True) -> str:
    """A sweep as a line for each game."""
    sweep, series = swept.sweep, []
    for ruleset in rulesets:
        results = swept.results[ruleset.id]
        line = Series(ruleset.name, list(map(sweep.height, results)), tags=sweep.tags(results))
        notes = {each.note for each in results}
        blank = all(height is None for height in line.heights)
        series.append(replace(line, note=results[0].note) if blank or len(notes) == 1 else line)
    title = sweep.title if titled else ""
    return chart(sweep.values, series, title=title, across=sweep.axis, up=AXES[sweep.figure])


def overlay_picture(
    setup: DrillSetup, areas: Sequence[tuple[str, BaseGeometry]], place: Point
) -> str:
    """Named reaches over each other, and a place in only one. The unit hides none of them."""
    position, unit = setup.position, setup.position.unit(setup.unit)
    layers = [area_layer("reach", area, name) for name, area in areas]
    layers.append(replace(unit_layer(position, unit, "ghost"), look=START, label=""))
    layers.append(Layer("guide", [Shape.circle(place)], "only one gets here", place, look=AIM))
    others = tuple(each for each in position.units if each is not unit)
    return draw_diagram(replace(position, units=others), layers=layers, crop="action", width=560)


def rulings_picture(rulesets: Sequence[Ruleset], moves: Sequence[DrawnMove]) -> str:
    """One order as each game rules on it."""
    panels = []
    for ruleset, move in zip(rulesets, moves, strict=True):
        layers = list(move_layers([move]))
        panels.append(
            Panel(ruleset.name, move.after, layers, action_bounds(move.after, layers, [move]))
        )
    return draw_panels(panels, width=760)


def key_unit_layers(setup: DrillSetup) -> list[Layer]:
    """The units that a picture must show: all of a drill's, but only the mover of a battle's."""
    layers = list(unit_layers(setup.position))
    return [layer for layer in layers if len(layers) <= 2 or layer.label == setup.unit]


def _start(setup: DrillSetup) -> Point:
    """The middle of the troops' front, which a drill puts at the same place in every game."""
    return middle_of_front(setup.position.unit(setup.unit)).at
