"""The must-close rule: in an assault, each follower gets as near the enemy as it can."""

from collections.abc import Iterable, Iterator, Sequence

from drillbook import Breach, Model, Unit, kit
from drillbook_warstrike import command, rules
from drillbook_warstrike.squad_move import SquadMove

LEEWAY = 0.25
"""How much further from the enemy than the best place a follower may end."""

_NEAR = 3.0


def ground_shapes(pieces: Iterable[Model | Unit]) -> list[kit.Shape]:
    return [shape for piece in pieces for shape in piece.ground]


def round_point(point: kit.Point) -> kit.Point:
    return (round(point[0], 4), round(point[1], 4))


def _enemy_bases(move: SquadMove) -> list[kit.Shape]:
    """Every enemy base that could be the nearest to a place in command distance."""
    across = max(model.base.width + model.base.depth for model in move.unit.models)
    reach = 2 * (command.command_distance(move.leader) + across)
    return ground_shapes(move.position.enemies_within(move.leader_end, reach, of=move.unit))


def _gap(model: Model, enemy: kit.Ground) -> float:
    """As `kit.gap`. Most models end near the enemy, so his further bases need no measuring."""
    near = kit.gap(model, enemy, _NEAR)
    return near if near <= _NEAR else kit.gap(model, enemy)


def _closest_place(
    move: SquadMove, model: Model, enemy: kit.Ground, friends: Iterable[Model]
) -> Model | None:
    """A model in the free legal place that is nearest the enemy, if it can get to any."""
    reach, leader = command.command_distance(move.leader), move.leader_end
    room = move.router.room(model, reach=0)
    deadly = move.position.terrain_within(leader, 2 * reach, "dangerous")
    taken = [*ground_shapes(friends), *(shape for piece in deadly for shape in piece.ground)]
    place = room.nearest(enemy, leader.ground[0].grown(reach), taken)
    return None if place is None else model.placed(kit.Pose(*round_point(place), model.pose.facing))


def breaches(move: SquadMove) -> Iterator[Breach]:
    """A breach for each follower that could have ended closer to an enemy."""
    enemy, ends = _enemy_bases(move), move.end.models
    for end in ends:
        if not move.follows(end) or (gap := _gap(end, enemy)) <= LEEWAY:
            continue
        friends = [other for other in ends if other is not end]
        best = _closest_place(move, move.unit.model(end.name), enemy, friends)
        if best is None or gap <= (least := _gap(best, enemy)) + LEEWAY + kit.EPSILON:
            continue
        touches = least <= move.position.contact
        could = "be in contact" if touches else f"be {move.position.show(least)} away"
        ends_at = f"{end.name} ends {kit.show(gap, 3)} in from the enemy"
        message = f"{ends_at}, {kit.show(gap - least, 3)} further than it has to, and could {could}"
        message += f" at {kit.written(best.pose.at)}"
        yield rules.MUST_CLOSE.breach(message, gap, LEEWAY if touches else least + LEEWAY)


def follower_walks(move: SquadMove) -> Sequence[kit.Walk]:
    """Walks for the followers not yet named: the nearest first, each to the best place left.

    Places only get scarcer, so none of them could do better once all have moved.
    """
    enemy, target, contact = (
        _enemy_bases(move),
        ground_shapes(move.assaulted),
        move.position.contact,
    )
    settled = {m.name: m for m in move.end.models if move.walk_of(m) or not move.follows(m)}
    waiting = [model for model in move.unit.models if model.name not in settled]
    for model in waiting:
        in_place = kit.within(model, enemy, contact)
        if in_place and not kit.overlaps(model, ground_shapes(settled.values()), contact):
            settled[model.name] = model
    walks = []
    for model in sorted(waiting, key=lambda model: round(kit.gap(model, target), 3)):
        if model.name in settled:
            continue
        best = _closest_place(move, model, target, settled.values())
        if best and len(target) < len(enemy) and not kit.within(best, target, contact):
            best = _closest_place(move, model, enemy, settled.values())
        settled[model.name] = best or model
        walks += [kit.Walk(model, [best.pose.at], "advance")] if best else []
    return walks
