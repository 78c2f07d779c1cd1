"""A drill's finish line, which troops have crossed once every base is wholly past it."""

from collections.abc import Iterator, Sequence

from drillbook.compare.formation_orders import WalkWriter, ruling_if_readable, walks
from drillbook.compare.playthrough import Playthrough
from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Shape, extent
from drillbook.search.move_context import overspends


def span_ahead(ground: Sequence[Shape], of: Pose) -> tuple[float, float]:
    """How far ahead of a pose some ground starts and ends."""
    return extent(ground, of)[1::2]


def is_past(run: Playthrough, line: Pose) -> bool:
    return span_ahead(run.unit.ground, line)[0] >= -run.position.contact


def closed_up_past(run: Playthrough, line: Pose) -> Iterator[Playthrough]:
    """Each move in which a loose unit's leader only just crosses, and those behind pass him.

    That costs less than keeping the formation, but only if the game measures the leader alone.
    """
    unit = run.unit
    if unit.ranked:
        return
    leader, start = unit.leader or unit.models[0], unit.anchor._replace(facing=line.facing)
    end = start.shifted(ahead=run.position.contact / 2 - span_ahead(leader.ground, line)[0])
    offsets = {model.name: start.local(model.pose.at) for model in unit.models if model.ground}
    places = [(name, end.point(right, abs(ahead))) for name, (right, ahead) in offsets.items()]
    places.sort(key=lambda each: each[0] != leader.name)
    for write in walks(run.position, unit):
        done = _measures_leader_alone(run, write) and run.after_orders([str(write(places))])
        if done and is_past(done, line):
            yield done


def _measures_leader_alone(run: Playthrough, write: WalkWriter) -> bool:
    """Whether, if every model goes much too far, just one is refused for it."""
    far = max(run.position.size)
    order = write([(m.name, m.pose.point(ahead=far)) for m in run.unit.models if m.ground])
    ruling = ruling_if_readable(run.position, order)
    too_far = [each for each in ruling.breaches if overspends(each, ruling)] if ruling else []
    return len(too_far) == 1
