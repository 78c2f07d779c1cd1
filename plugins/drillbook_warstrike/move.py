"""The move: a leader who is measured, and the models that go with him."""

from collections.abc import Iterator
from dataclasses import replace

from drillbook import (
    Allowance,
    Breach,
    Finding,
    Ghost,
    Model,
    Order,
    Play,
    Position,
    Ruling,
    Unit,
    kit,
)
from drillbook_warstrike import command, must_close, routes, rules, terrain
from drillbook_warstrike.assault_phase import join_names, record_assault
from drillbook_warstrike.squad_move import SquadMove

DOUBLE_MARKS = ("evasion-1", "no-shooting")


def as_squad_move(move: kit.LooseMove) -> SquadMove:
    return move if isinstance(move, SquadMove) else SquadMove.of(move)


class Move(kit.LooseManoeuvre):
    verb = "move"
    summary = "The leader goes up to Mv, or twice that at the double. The rest keep near him."
    phases = ("movement",)
    speeds = ("advance", "double")

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        return command.leaderless_breaches(unit)

    def trace(self, position: Position, order: Order) -> SquadMove:
        return SquadMove.of(super().trace(position, order))

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterator[kit.Term]:
        yield from terrain.speeds(position, model, speed)
        yield from (routes.CLEAR_OF_UNITS, routes.CLEAR_OF_ENEMIES)
        leader = unit.leader
        if leader and kit.within(model, leader, reach := command.command_distance(leader)):
            yield kit.Coherency(rules.COMMAND_DISTANCE, reach, "leader", if_moved=True)
        yield kit.IntoContact(lifts=rules.KEEP_AWAY)
        if speed == "double":
            yield from (routes.DOUBLE_CLEAR_OF_TERRAIN, routes.DOUBLE_CLEAR_OF_ENEMIES)
            near = [each.name for each in self.too_near_to_double(position, unit)]
            if near and model.name not in near:
                yield kit.Speed(rules.DOUBLE_NEAR_ENEMY.allows(0))

    def too_near_to_double(self, position: Position, unit: Unit) -> list[Model]:
        """The models that start so near an enemy that none of their unit may double."""
        if rules.DOUBLE_NEAR_ENEMY.id in position.system.waives:
            return []
        return position.cached(
            ("too near to double", unit.name),
            lambda: [m for m in unit.models if position.enemies_within(m, routes.NO_DOUBLE, unit)],
        )

    def terms_are_complete(self, position: Position, unit: Unit) -> bool:
        """Any model of a swarm may follow another, and so go further than it could lead."""
        return "swarm" not in unit.traits or unit.size == 1

    def allowance(self, move: kit.LooseMove, walk: kit.Walk) -> Allowance | None:
        move = as_squad_move(move)
        if move.follows(walk.model) or not (allowance := super().allowance(move, walk)):
            return None
        if allowance.rule is rules.DOUBLE_NEAR_ENEMY:
            return None  # `breaches` refuses it, and names the model that is too near.
        return allowance if move.leads(walk.model) else replace(allowance, rule=rules.STRAGGLER)

    def check(self, move: kit.LooseMove) -> Iterator[Finding]:
        move = as_squad_move(move)
        breaches = list(self.breaches(move))
        yield from breaches
        legal = not breaches and self.in_range(move)
        for finding in self.consequences(move):
            if legal or move.order.forced or isinstance(finding, Ghost):
                yield finding
        if legal:
            yield from must_close.breaches(move) if move.assaulted else left_behind_remarks(move)

    def breaches(self, move: SquadMove) -> Iterator[Breach]:
        """Every rule but the allowances and `must-close`."""
        position, leader = move.position, move.leader
        moving = [walk for walk in move.walks if walk.moves]
        for walk in moving:
            model = walk.model
            if move.follows(model):
                yield from move.command_breaches(walk.end)
                continue
            yield from terrain.slowed_advance_breaches(position, walk)
            if not move.leads(model):
                yield from straggler_breaches(move, walk)
                continue
            yield from command.isolated_leader_breaches(move.unit, leader, len(move.commanded))
            if walk is not moving[0] and not move.leads(moving[0].model):
                message = f"{leader.name} moves after {moving[0].model.name}, and must go first"
                yield rules.LEADER_FIRST.breach(message)
        if any(kit.on_the_table(position, move.swept)):
            for walk in moving:
                yield from kit.on_the_table(position, walk.swept, f"{walk.model.name} goes")
        yield from move.path_breaches
        if move.doubling:
            yield from self.standing_near_enemy_breaches(move)

    def standing_near_enemy_breaches(self, move: SquadMove) -> Iterator[Breach]:
        """A model that stays near the enemy stops a double. One that moves is judged on its way."""
        position, unit, near = move.position, move.unit, routes.NO_DOUBLE
        for model in self.too_near_to_double(position, unit):
            if not ((walk := move.walk_of(model)) and walk.moves):
                enemies = position.enemies_within(model, near, of=unit)
                what = f"{unit.name} doubles with {model.name}"
                found = rules.DOUBLE_NEAR_ENEMY.keep_clear(
                    model, enemies, near, what=what, strictly=True
                )
                yield from map(routes.with_shortfall, found)
                return

    def in_range(self, move: SquadMove) -> bool:
        """Whether the leader keeps to his allowance."""
        walk = move.walk_of(move.leader)
        allowance = walk and self.allowance(move, walk)
        return not (walk and allowance) or walk.length <= allowance.limit + kit.EPSILON

    def consequences(self, move: SquadMove) -> Iterator[Finding]:
        position, end = move.position, move.end
        if "swarm" in end.traits and move.walks:
            yield rules.SWARM.remark(f"{move.leader.name} leads this phase")
        if move.doubling:
            yield Ghost(end := end.marked(*DOUBLE_MARKS))
            yield rules.DOUBLE.remark(f"{end.name} will be at -1 Evasion, and may not shoot")
        if move.assaulted:
            engaged = position.enemies_within(end, position.contact, of=end)
            yield from (Ghost(unit.marked("engaged")) for unit in (end, *engaged))
            yield rules.ASSAULT.remark(f"{end.name} will be engaged with {join_names(engaged)}")
        if doomed := ending_in_danger(move):
            yield rules.TERRAIN.remark(f"dangerous terrain will destroy {join_names(doomed)}")

    def command_distance(self, move: kit.LooseMove) -> float:
        return command.command_distance(as_squad_move(move).leader)

    def aim(self, move: kit.LooseMove, model: Model) -> kit.Point:
        move = as_squad_move(move)
        return model.pose.at if move.assaulted and move.follows(model) else super().aim(move, model)

    def shunned(self, move: kit.LooseMove) -> kit.Ground:
        return terrain.shapes_of_kind(move.position, "dangerous")

    def complete(self, position: Position, order: Order) -> str | None:
        """In an assault, `rest follow` closes with the enemy instead of keeping the shape."""
        if order.step(self.steps[-1]) and (
            len(order.steps) > 1 or position.unit(order.unit).leader
        ):
            move = self.trace(position, order)
            if move.assaulted and (
                order.forced or (self.in_range(move) and not any(self.breaches(move)))
            ):
                steps = (*order.steps, *map(self.step, must_close.follower_walks(move)))
                order = replace(order, steps=steps)
        return super().complete(position, order)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        before = play.position
        move = SquadMove.as_written(super().trace(before, order))
        play.update(*ruling.ghosts)
        for model in ending_in_danger(move):
            play.update(play.unit(order.unit).without(model.name))
            play.report(rules.TERRAIN, f"{model.name} ends in dangerous terrain, and is destroyed")
        if move.assaulted:
            record_assault(play, ruling, before)


def straggler_breaches(move: SquadMove, walk: kit.Walk) -> Iterator[Breach]:
    """A model that starts out of command must end closer to the leader."""
    before, after = (kit.gap(model, move.leader_end) for model in (walk.model, walk.end))
    if after > before - kit.EPSILON:
        out = f"{walk.model.name} is out of command, so it must end closer to {move.leader.name}"
        change = (
            "no closer" if after < before + 0.005 else f"{kit.show(after - before)} further off"
        )
        message = f"{out} than {move.position.show(before)}, and ends {change}"
        yield rules.STRAGGLER.breach(message, after, before)


def left_behind_remarks(move: SquadMove) -> Iterator[Finding]:
    gone = {walk.model.name for walk in move.walks}
    stay = [model for model in move.unit.models if model.name not in gone and move.follows(model)]
    if left := [model for model in stay if any(move.command_breaches(model))]:
        yield rules.COMMAND_DISTANCE.remark(f"{join_names(left)} will be left out of command")


def ending_in_danger(move: SquadMove) -> list[Model]:
    """The models that end a move in dangerous terrain."""
    position = move.position
    if not position.cached("danger", lambda: terrain.shapes_of_kind(position, "dangerous")):
        return []
    ends = {walk.model.name: walk.end for walk in move.walks if walk.moves}
    return [end for end in ends.values() if terrain.pieces_entered(position, end, "dangerous")]
