"""Cross tests: which a move needs, and where its teams end when one fails."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from drillbook import Breach, Finding, Model, Piece, Play, Rule, kit
from drillbook_flames_of_war import rules, team_marks
from drillbook_flames_of_war.boarding import Dismounting, Mounting
from drillbook_flames_of_war.paths import TeamMove, TeamPath, blocking_rule
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import HEDGE_CUTTER, MOUNTAINEERS, TerrainArea

CROSS_HERE_INCHES = 6
BESIDE_A_CLIFF_INCHES = 1

Halts = Mapping[str, float]
"""How far each team got, by name, of those that stopped short of their plan."""


class CrossTest(NamedTuple):
    """A cross test, taken when a team has gone `along` its path."""

    along: float
    terrain: str
    needs: int
    helped: bool

    def passes(self, dice: tuple[int, ...]) -> bool:
        return dice[0] >= self.needs


def cross_tests(move: TeamMove, path: TeamPath) -> list[CrossTest]:
    """The tests that a team must pass, in the order in which it meets them."""
    profile, traits, tests = path.team.profile, move.unit.traits, []
    rolls = isinstance(profile.cross, int)
    for along, area in move.crossings(path) if rolls or MOUNTAINEERS in traits else ():
        if _is_climbed(move, area):
            tests.append(CrossTest(along, area.name, profile.skill, helped=False))
        elif rolls:
            cuts = area.kind == "hedge" and HEDGE_CUTTER in traits
            cross = min(profile.cross, 2) if cuts else profile.cross
            helped = _cross_here_helps(move, path, along)
            tests.append(CrossTest(along, area.name, max(1, cross - helped), helped))
    return tests


def _is_climbed(move: TeamMove, area: TerrainArea) -> bool:
    return area.kind == "cliff" and MOUNTAINEERS in move.unit.traits


def climbing_breaches(move: TeamMove, path: TeamPath) -> Iterator[Breach]:
    """Mountaineers cross a cliff only at a dash, and from beside it."""
    team, rule = path.team, rules.SPECIAL_TERRAIN
    for area in (a for a in move.terrain_areas if _is_climbed(move, a) and path.enters(a)):
        near, what = inches(move.position, BESIDE_A_CLIFF_INCHES), f"{team.name} starts"
        yield from rule.at_most(kit.gap(team, area), near, f"{what} away from {area.name} by")
        for along in () if path.dashes else path.entries(area):
            what = f"{team.name} must dash to climb {area.name}, and at Tactical speed goes"
            yield from rule.at_most(path.walk.length, along, what, obstacle=area)


def cross_test_odds(move: TeamMove, path: TeamPath) -> Iterator[Finding]:
    """The odds of each test, before any is rolled."""
    team = path.team
    if team.profile.cross is None:
        for along, area in move.crossings(path):
            message = f"{team.name} has no Cross number, and cannot move in {area.name}"
            too_far = f"it goes {move.position.show(path.walk.length - along)} too far"
            yield rules.CROSS.breach(f"{message}: {too_far}", path.walk.length, along, area)
    for test in cross_tests(move, path):
        yield rules.CROSS.odds(_label(team, test), 1, test.passes)


def _label(team: Model, test: CrossTest) -> str:
    help = ", with Cross Here" if test.helped else ""
    return f"{team.name} crosses {test.terrain} on {test.needs}+{help}"


def _cross_here_helps(move: TeamMove, path: TeamPath, along: float) -> bool:
    """Whether Cross Here eases a test that is taken this far along a team's path."""
    if team_marks.CROSS_HERE not in move.unit.marks or (leader := move.unit.leader) is None:
        return False
    swept = [s for each in move.paths if each.team.name == leader.name for s in each.swept_base]
    there = path.team.base.at(path.pose_after(along))
    return kit.within(there, [*leader.ground, *swept], inches(move.position, CROSS_HERE_INCHES))


class CrossTestRoller:
    """Rolls a move's cross tests, team by team. `halts` says how far each stopped team got.

    Those that `must_wait` holds back do not set off at all, and are also in `waiting`.
    """

    def __init__(
        self, play: Play, move: TeamMove, must_wait: Callable[[TeamPath, Halts], bool]
    ) -> None:
        self.play, self.move = play, move
        self.halts: dict[str, float] = {}
        self.waiting: set[str] = set()
        self._places = {team.name: team for team in move.unit.models}
        self._moved: list[TeamPath] = []
        for path in move.paths:
            if must_wait(path, self.halts):
                self._hold_back(path)
            else:
                self._move_team(path)
        # Teams written before the one that stuck have gone already, and are taken back.
        for path in move.paths:
            if path.team.name not in self.halts and must_wait(path, self.halts):
                self._hold_back(path)

    def _hold_back(self, path: TeamPath) -> None:
        self.waiting.add(path.team.name)
        why = "waits, since its dash would end out of command"
        self._halt(path, 0.0, why, rules.OUT_OF_COMMAND)

    def _move_team(self, path: TeamPath) -> None:
        team = path.team
        stuck = [self._places[name] for name in self.halts]
        halt = self._first_blocker(path, stuck)
        self._moved.append(path)
        for test in cross_tests(self.move, path):
            if halt and test.along >= halt[0]:
                break
            if not test.passes(self.play.roll(rules.CROSS, 1, _label(team, test))):
                self._halt(path, test.along, f"fails to cross {test.terrain}")
                return
        if halt:
            self._halt(path, halt[0], f"is held up by {halt[1]}")
        else:
            self._places[team.name] = path.planned_end()

    def _first_blocker(self, path: TeamPath, stuck: Sequence[Model]) -> tuple[float, str] | None:
        """How far a team gets before one that has fallen short is in its way, and which."""
        position, team, walk, found = self.move.position, path.team, path.walk, []
        mounts = walk.transport_id if isinstance(walk, Mounting) else None
        for other in stuck:
            if mounts == (self.move.unit.name, other.name):
                found.append((0.0, other.name))
            if kit.overlaps(walk.end, other, position.contact):
                found.append((walk.length, other.name))
            if blocking_rule(position, team, True, other):
                for leg in path.legs:
                    share = kit.first_meeting(leg.swept(leg.body, 0, 0), leg.slide, other)
                    found += [] if share is None else [(leg.distance_at(share), other.name)]
        return min(found, key=lambda each: each[0], default=None)

    def _halt(self, path: TeamPath, along: float, why: str, rule: Rule = rules.CROSS) -> None:
        name, position = path.team.name, self.move.position
        self.halts[name] = gone = self._furthest_clear(path, along)
        place = "stays where it stood" if not gone else f"halts after {position.show(gone)}"
        if gone < along - position.contact:
            place = f"backs off to where it fits: it {place}"
        self.play.report(rule, f"{name} {why}, and {place}")
        if not gone and isinstance(path.walk, Dismounting):
            self._places[name] = self.move.unit.model(name)
            return
        self._places[name] = here = path.team.placed(path.pose_after(gone))
        # A team thrown back to its start has first claim on it.
        for other in self._moved:
            left = self.halts.get(other.team.name, other.walk.length)
            settled = other is path or (not left and other.team.name in self.halts)
            if not settled and kit.overlaps(here, self._places[other.team.name], position.contact):
                self._halt(other, left, f"must leave room for {name}")

    def _furthest_clear(self, path: TeamPath, along: float) -> float:
        """The furthest that a team can be along its path, up to so far, with its base clear."""
        move, team = self.move, path.team
        things: list[Piece] = [other for _, other in (*move.friends, *move.enemies)]
        things += [other for name, other in self._places.items() if name != team.name]
        things += [area for area in move.terrain_areas if area.closed_to(team)]
        taken = [shape for thing in things for shape in thing.ground]
        taken += _off_table_shapes(move.position.size)
        for leg in reversed(path.legs):
            share = min(1.0, (along - leg.start) / leg.length)
            for first, last in kit.spans(team.base.at(leg.pose), leg.slide, taken):
                if first < share and (share < last or last == 1):
                    share = first
            if share * leg.length > kit.EPSILON:
                return leg.distance_at(share)
        return 0.0


def _off_table_shapes(size: kit.Point) -> list[kit.Shape]:
    """The ground just off each edge of the table."""
    width, depth = size
    beyond = [(-0.5, 0.5), (1.5, 0.5), (0.5, -0.5), (0.5, 1.5)]
    return [kit.Base(width, depth).at(kit.Pose(x * width, y * depth)) for x, y in beyond]
