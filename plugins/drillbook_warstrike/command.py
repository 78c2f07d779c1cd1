"""Leaders, and who is in their command."""

from collections.abc import Iterator, Sequence

from drillbook import (
    Breach,
    Finding,
    Form,
    Ghost,
    Manoeuvre,
    Model,
    Order,
    Play,
    Position,
    Ruling,
    Unit,
    kit,
)
from drillbook_warstrike import rules

LEADERLESS_MARKS = ("no-counter-attack", "no-consolidate")


def command_distance(leader: Model) -> float:
    return 2.0 * float(leader.profile.ld)


def in_command(unit: Unit, leader: Model) -> list[Model]:
    """The models within command distance of a leader, himself among them."""
    reach = command_distance(leader)
    return [model for model in unit.models if kit.within(model, leader, reach)]


def possible_leaders(unit: Unit) -> Sequence[Model]:
    return unit.models if "swarm" in unit.traits else [unit.leader] if unit.leader else []


def isolated_leader_breaches(unit: Unit, leader: Model, count: int) -> Iterator[Breach]:
    """A breach if a leader, with so many models in command, may not move."""
    if 2 * count < unit.size:
        needed, reach = (unit.size + 1) // 2, kit.show(command_distance(leader))
        has = f"{count} of {unit.size} models within {reach} in, himself included"
        message = f"{leader.name} has {has}, and needs {needed} to move: {needed - count} too few"
        yield rules.LEADER_ISOLATED.breach(message, count, needed)


def leaderless_breaches(unit: Unit) -> Iterator[Breach]:
    if not possible_leaders(unit):
        cure = ": pick another with 'leader MODEL'" if "knights" in unit.traits else ""
        yield rules.LEADERLESS.breach(f"{unit.name} cannot move, as its leader is dead{cure}")


def with_leaderless_marks(unit: Unit) -> Unit:
    """A unit that has just lost its leader."""
    return unit if unit.traits & {"knights", "grun"} else unit.marked(*LEADERLESS_MARKS)


def with_leader(unit: Unit, name: str) -> Unit:
    """A unit with one model as its leader, or with none if no model has the name."""
    roles = [model.changed(role="leader" if model.name == name else "") for model in unit.models]
    return unit.with_models(*roles)


class PickLeader(Manoeuvre):
    verb = "leader"
    summary = "Knights whose leader is dead pick another."
    argument = Form("MODEL")
    uses = None
    any_side = True

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if "swarm" in unit.traits:
            message = f"{unit.name} has no set leader: the first model named in a move leads it"
            yield rules.SWARM.breach(message, fatal=True)
        elif unit.leader:
            yield rules.LEADERLESS.breach(f"{unit.leader.name} still leads {unit.name}")
        elif "knights" not in unit.traits:
            yield rules.LEADERLESS.breach(f"only knights pick a new leader, and not {unit.name}")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        assert order.argument is not None
        name = order.argument.model
        yield Ghost(with_leader(position.unit(order.unit), name).unmarked(*LEADERLESS_MARKS))

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        super().resolve(play, order, ruling)
        if leader := play.unit(order.unit).leader:
            play.report(rules.LEADERLESS, f"{leader.name} takes command of {order.unit}")
