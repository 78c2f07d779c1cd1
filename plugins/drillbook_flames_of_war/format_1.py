"""The rules as they were when saves had format 1, by which such a save is played as it opens.

Each piece of terrain had its own cross test, a dash for the leader could be further off line, no
team waited for a leader who had stuck, none went sideways, and no gun was towed.
"""

from collections.abc import Iterator

from drillbook import Finding, Manoeuvre, Order, Position, System, kit
from drillbook_flames_of_war import movement_orders, moves, rules
from drillbook_flames_of_war.boarding import Mounting
from drillbook_flames_of_war.crossing import Halts
from drillbook_flames_of_war.paths import TeamMove, TeamPath, as_team_move
from drillbook_flames_of_war.terrain import TerrainArea


class _PieceByPiece(TeamMove):
    def difficult_terrain(self, path: TeamPath) -> list[TerrainArea]:
        return [a for a in self.terrain_areas if a.effect == "difficult" and path.enters(a)]


class _OldManoeuvre(moves.TeamManoeuvre):
    direct_shares = (0.95, 0.95)

    def trace(self, position: Position, order: Order) -> TeamMove:
        move = super().trace(position, order)
        return _PieceByPiece(position, order, move.unit, move.walks)

    def must_wait(self, move: TeamMove, path: TeamPath, halts: Halts) -> bool:
        return False

    def check(self, move: kit.LooseMove) -> Iterator[Finding]:
        yield from super().check(move)
        move = as_team_move(move)
        for path in (each for each in move.paths if each.team.ground):
            team = path.team
            if isinstance(path.walk, Mounting) and team.profile.type == "gun":
                yield rules.TRANSPORT.breach("only infantry ride", fatal=True)
            closed = [area for area in move.terrain_areas if area.closed_to(team)]
            start = team.body.at(team.pose)
            yield from kit.IMPASSABLE.keep_clear(path.swept_body, closed, start=start)


def _as_it_was(manoeuvre: Manoeuvre) -> Manoeuvre:
    if type(manoeuvre) not in (moves.Move, movement_orders.Blitz, movement_orders.FollowMe):
        return manoeuvre
    old: type[Manoeuvre] = type("Format1", (_OldManoeuvre, type(manoeuvre)), {})
    return old()


def as_it_was(system: System) -> System:
    """The game, or a variant of it, playing the old way."""
    orders = tuple(map(_as_it_was, system.manoeuvres))
    old: type[System] = type("Format1", (type(system),), {"manoeuvres": orders})
    return old(system.options)
