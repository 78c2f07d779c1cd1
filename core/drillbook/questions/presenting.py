"""An answer as lines of text, as layers to draw, and as JSON."""

from collections.abc import Iterator
from typing import Any

from drillbook.drawing.layers import Layer
from drillbook.geometry.gaps import nearest_points
from drillbook.geometry.lengths import convert, digits_apart, show
from drillbook.geometry.poses import midpoint
from drillbook.geometry.shapes import Shape
from drillbook.kit.charges.contact import Face
from drillbook.model.position import Position
from drillbook.questions.answers import Answer, ChargeFigures
from drillbook.scenario.reports import breach_report, rounded
from drillbook.words import listed, percent


def answer_lines(position: Position, answer: Answer) -> list[tuple[str, str]]:
    """Each heading and what is said under it. A line with no heading goes on from the last."""
    lines = [("Gap", position.show(answer.gap)), ("Arc", _arc(answer)), ("Sight", _sight(answer))]
    if answer.side:
        counts = listed(f"{n} in the {side} zone" for side, n in answer.zones.items() if n)
        lines.append(("Side", f"{_side_named(answer.side)} (models: {counts})"))
    if charge := answer.charge:
        first, *rest = _charge(position, answer, charge)
        lines += [("Charge", first), *(("", each) for each in rest)]
    return lines


def _side_named(side: str) -> str:
    return f"{side} flank" if side in ("left", "right") else side


def _arc(answer: Answer) -> str:
    if answer.arc_margin is None:
        return f"{answer.unit} looks all round"
    margin = abs(answer.arc_margin)
    by = f"{show(margin, 1 if margin >= 1 else 2)}°"
    return f"in the front arc, by {by}" if answer.in_front_arc else f"{by} outside the front arc"


def _sight(answer: Answer) -> str:
    between = listed(answer.between)
    if answer.sees:
        said = f"seen, past {between}" if between else "seen"
    elif answer.in_front_arc:
        said = f"hidden, with {between} between them" if between else "hidden"
    else:
        said = "not seen, being outside the arc"
    return said if answer.by_the_rules else f"{said} (our own plain test, and not the game's)"


def _charge(position: Position, answer: Answer, charge: ChargeFigures) -> Iterator[str]:
    verdict = f"yes, {percent(charge.chance)}" if charge.possible else "no"
    yield verdict if charge.this_turn else f"{verdict} (in its next turn, if nothing moves)"
    reasons = [f"{each.rule}: {each.message}" for each in charge.why_not]
    said = charge.short_by and any(show(charge.short_by) in each for each in reasons)
    if charge.distance is not None and charge.allowed is not None and not said:
        digits = digits_apart(charge.distance, charge.allowed)
        margin = show(abs(charge.distance - charge.allowed), digits)
        yield (
            f"needs {show(charge.distance, digits)} {position.measure}"
            f" of at most {show(charge.allowed, digits)}:"
            f" {margin} {'short' if charge.short_by else 'to spare'}"
        )
    yield from (f"{each.label}: {percent(each.chance)}" for each in charge.odds if each.chance < 1)
    yield from reasons
    if answer.sees and answer.between and not charge.possible:
        yield f"between them: {listed(answer.between)}"


def answer_layers(position: Position, answer: Answer) -> list[Layer]:
    """The other's zones with the models in each, the gap, and whatever stops the charge."""
    unit, other = position.unit(answer.unit), position.unit(answer.other)
    inch, layers = convert(1, "in", position.measure), [Layer("swept", unit.ground)]
    for face in Face.around(other) if answer.side else ():
        # Each side draws the line from its own left corner, as far as the unit if it points there.
        line = face.pose.shifted(right=-face.width / 2).turned(-45)
        length = max(4 * inch, *(line.local(corner)[1] for corner in unit.corners))
        label = f"{_side_named(face.side)}: {answer.zones[face.side]}"
        shape = Shape.line([line.at, line.point(ahead=length)])
        layers.append(Layer("path", [shape], label, face.pose.point(ahead=2 * inch), weight=0.5))
    ends = nearest_points(unit, other)
    layers.append(Layer("path", [Shape.line(ends)], f"gap {show(answer.gap)}", midpoint(*ends)))
    for breach in answer.charge.why_not if answer.charge else ():
        if breach.obstacle and breach.obstacle.name != other.name and breach.obstacle.ground:
            layers.append(Layer("obstacle", breach.obstacle.ground))
    return layers


def answer_report(answer: Answer) -> dict[str, Any]:
    """The JSON of `drillbook ask`."""
    charge = answer.charge
    return {
        "gap": rounded(answer.gap),
        "sees": answer.sees,
        "in_front_arc": answer.in_front_arc,
        "arc_margin": rounded(answer.arc_margin, 2),
        "by_the_rules": answer.by_the_rules,
        "side": answer.side,
        "zones": dict(answer.zones),
        "between": list(answer.between),
        "charge": charge
        and {
            "possible": charge.possible,
            "distance": rounded(charge.distance),
            "allowed": rounded(charge.allowed),
            "short_by": rounded(charge.short_by),
            "chance": charge.chance,
            "why_not": [breach_report(each) for each in charge.why_not],
            "odds": [{"roll": each.label, "chance": each.chance} for each in charge.odds],
            "this_turn": charge.this_turn,
        },
    }
