"""A spearhead's move during deployment, and the ground that it wins for later units."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drillbook import Breach, Finding, Model, Order, Play, Position, Rule, Ruling, Unit, kit
from drillbook_flames_of_war import command, rules, team_marks
from drillbook_flames_of_war.crossing import Halts
from drillbook_flames_of_war.moves import LAST_ORDER, Move
from drillbook_flames_of_war.obstacles import with_full_name
from drillbook_flames_of_war.paths import TeamMove, TeamPath
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import TerrainArea, terrain_areas

CONCEALED_INCHES = 8
CLEAR_INCHES = 16
WON_INCHES = 8
FLAT_TERRAIN = ("stream", "river", "impassable")
"""Besides roads, the terrain that conceals nothing unless it blocks sight."""


class _Place(NamedTuple):
    name: str
    ground: Sequence[kit.Shape]


def barred_ground_breaches(
    rule: Rule, position: Position, unit: Unit, path: TeamPath
) -> Iterator[Breach]:
    """A team keeps away from enemy teams, from their zone and from objectives outside its own."""
    team, zones, far = path.team, position.mission.zones, inches(position, CLEAR_INCHES)
    ground, what = [*team.ground, *path.swept_base], f"{team.name} is"
    places = [
        _Place(f"{side}'s zone", zone)
        for side, zone in zones.items()
        if position.system.hostile(unit.side, side)
    ]
    for objective in position.mission.objectives:
        centre = kit.Shape.circle(objective.at)
        if not kit.within(centre, zones.get(unit.side, ()), 0):
            places.append(_Place(objective.name, [centre]))
    yield from rule.keep_clear(ground, places, far, what=what, strictly=True)
    yield from near_enemy_breaches(rule, position, unit, path, CONCEALED_INCHES)


def near_enemy_breaches(
    rule: Rule, position: Position, unit: Unit, path: TeamPath, if_concealed: float
) -> Iterator[Breach]:
    """A team keeps 16" from enemy teams, or so many inches from those that it is concealed from."""
    ground, what = [*path.team.ground, *path.swept_base], f"{path.team.name} is"
    near, far = inches(position, if_concealed), inches(position, CLEAR_INCHES)
    terrain = terrain_areas(position, unit, position.terrain_within(ground, far))
    cover = [a for a in terrain if a.blocks_sight or a.kind not in FLAT_TERRAIN]
    for other in position.enemies_within(ground, far, of=unit):
        for enemy in (each for each in other.models if kit.within(ground, each, far)):
            by = far if _is_exposed(path, enemy, far, cover) else near
            named = [with_full_name(other, enemy)]
            yield from rule.keep_clear(ground, named, by, what=what, strictly=True)


def _is_exposed(path: TeamPath, enemy: Model, far: float, cover: Sequence[TerrainArea]) -> bool:
    """Whether an enemy sees a team's centre past all cover, from anywhere that it is this near."""
    base, within = path.team.base, far + 3 * kit.EPSILON
    stretches = [
        kit.Shape.line([leg.pose_at(first).at, leg.pose_at(last).at])
        for leg in path.legs
        for first, last in kit.spans(base.at(leg.pose), leg.slide, enemy, within)
        if last > first
    ]
    stands = (each for each in (path.team, path.walk.end) if kit.within(each, enemy, far))
    centres = [*stretches, *(kit.Shape.circle(each.pose.at) for each in stands)]
    screens = [area for area in cover if not kit.overlaps(enemy, area)]
    return not screens or any(kit.sees(centre, enemy, screens) for centre in centres)


def ground_won(position: Position, side: str) -> list[kit.Shape]:
    """The ground near a side's spearhead teams that are in command."""
    return [
        shape.grown(inches(position, WON_INCHES))
        for unit in position.units
        if unit.side == side and unit.on_table and rules.SPEARHEAD.id in unit.traits
        if team_marks.FORWARD_DEPLOYED not in unit.marks
        if position.options.spearheads_for in ("", side)
        for team in unit.models
        if not command.is_out_of_command(position, unit, team)
        for shape in team.ground
    ]


class Spearhead(Move):
    verb = "spearhead"
    summary = "As soon as it is deployed, move at Tactical speed or dash, well away from the enemy."
    phases = ("deployment",)
    steps = ()
    uses = "spearhead"
    # Deploying the unit has passed the go to the other side.
    any_side = True

    def fits(self, unit: Unit) -> bool:
        return rules.SPEARHEAD.id in unit.traits

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from super().bars(position, unit)
        if team_marks.FORWARD_DEPLOYED in unit.marks:
            message = f"{unit.name} was deployed in ground that a spearhead won"
            yield rules.SPEARHEAD_DEPLOYMENT.breach(message)
        if position.options.spearheads_for not in ("", unit.side):
            yield rules.SPEARHEAD.breach(f"this mission gives {unit.side} no spearhead moves")
        if position.notes.get(LAST_ORDER) != (unit.name, "deploy"):
            yield rules.SPEARHEAD.breach(f"{unit.name} was not the last unit to be deployed")

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterator[kit.Term]:
        yield from super().terms(position, unit, model, speed)
        near = inches(position, CONCEALED_INCHES)
        yield kit.KeepClear(
            rules.SPEARHEAD, "enemies", near, strictly=True, excused=False, whole=True
        )

    def terms_are_complete(self, position: Position, unit: Unit) -> bool:
        """No term speaks of zones, objectives or sight."""
        return False

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        """The move costs nothing in the first turn, so remarks on its penalties are dropped."""
        yield from (each for each in super().own_rules(move, end) if isinstance(each, Breach))
        for path in (each for each in move.paths if each.walk.moves):
            yield from barred_ground_breaches(rules.SPEARHEAD, move.position, move.unit, path)

    def marks_for(self, path: TeamPath, went: bool) -> list[str]:
        return []

    def with_final_marks(self, move: TeamMove, unit: Unit, halts: Halts) -> Unit:
        return unit

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.carry_out(play, self.trace(play.position, order))
        if not any("to-deploy" in unit.marks and unit.size for unit in play.position.units):
            play.order("next")
