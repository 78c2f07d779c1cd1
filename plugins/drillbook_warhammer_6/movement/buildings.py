"""Buildings by the full rules: their doors and windows, and going in and out.

A building's outline is its ground plan, and the models in it stand on that as loose models. The
referee sets them down on a grid that is lined up with an opening, in the nearest free places.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, terrain, troops, turn
from drillbook_warhammer_6.movement import ground, reform, regiments, skirmishers
from drillbook_warhammer_6.special_rules import BUILDINGS, ENTERING_BUILDINGS

ABREAST = 2
"""How many models a side fight across an opening."""

_WIDTH, _GUARDED_WITHIN = 2, 1
_WALL = 0.05
"""How far models stand from a wall, so that those on its two sides do not touch."""


class Opening(NamedTuple):
    """A door or a window. Its `pose` is in the wall, looking out."""

    kind: str
    building: db.Terrain
    pose: kit.Pose

    @property
    def name(self) -> str:
        return f"a {self.kind} of {self.building.name}"

    @property
    def ground(self) -> Sequence[kit.Shape]:
        return [kit.Shape.line([self.pose.point(-_WIDTH / 2), self.pose.point(_WIDTH / 2)])]

    def guards(self, unit: db.Unit) -> list[db.Model]:
        """A unit's models that stand just inside it."""
        behind = kit.Base(_WIDTH, _GUARDED_WITHIN).at(self.pose.shifted(ahead=-_GUARDED_WITHIN / 2))
        return [model for model in unit.models if kit.overlaps(model, behind)]

    def places(self, unit: db.Unit, *, inside: bool) -> Iterator[kit.Pose]:
        """Places that face it: the two at it, the column behind those, and then others."""
        width, depth = _largest_base(unit)[:2]
        side = self.pose.turned(180 * inside)
        west, south, east, north = kit.box_round(self.building.ground).bounds
        floor = math.ceil(math.hypot(east - west, north - south) / min(width, depth))
        most = floor if inside else unit.size
        across, back = range(-most, most), range(most + 1)
        # Outside, only the first two stand at the wall.
        cells = [(x + 0.5, y) for x, y in product(across, back) if inside or y or x in (-1, 0)]
        for x, y in sorted(cells, key=lambda at: (abs(at[0]) > 1, math.hypot(*at))):
            pose = side.shifted(x * width, (y + 0.5) * depth + _WALL).turned(180)
            if kit.within(pose.at, self.building, 0) == inside:
                yield pose

    def way_to(self, position: db.Position, unit: db.Unit) -> db.Trail | None:
        """The shortest clear walk to it by any of a unit's models that stand before it."""
        before = (model for model in unit.models if self.pose.local(model.pose.at)[1] > 0)
        for model in sorted(before, key=lambda each: round(kit.gap(each, self), 6)):
            there = kit.Slide(self.pose.x - model.pose.x, self.pose.y - model.pose.y)
            slide = there.part(kit.gap(model, self) / there.length(model.pose.at))
            trail = db.Trail(model.pose.at, [slide], model)
            blocked = ground.in_the_way(position, unit, trail.ground)
            if all(each.obstacle and each.obstacle.name == self.building.name for each in blocked):
                return trail
        return None


def openings(building: db.Terrain) -> Sequence[Opening]:
    """Where a line from a building's middle, on each of its bearings, leaves it."""
    west, south, east, north = kit.box_round(building.ground).bounds
    middle, found = ((west + east) / 2, (south + north) / 2), []
    for kind, bearings in (("door", building.extras.doors), ("window", building.extras.windows)):
        for bearing in bearings:
            ray = kit.Slide.of(kit.Pose(*middle, bearing), east - west + north - south)
            for _, leaves in kit.spans(kit.Shape.circle(middle), ray, building)[-1:]:
                at = ray.part(leaves).point(middle)
                wall = min(terrain.walls_of(building).ground, key=lambda each: kit.gap(at, each))
                pose = kit.Pose(*at, kit.bearing(*wall.points)).turned(90)
                inwards = abs(kit.angle_between(pose.facing, bearing)) > 90
                found.append(Opening(kind, building, pose.turned(180 * inwards)))
    return found


def length_of(trail: db.Trail) -> float:
    return sum(motion.length((0.0, 0.0)) for motion in trail.motions)


def _largest_base(unit: db.Unit) -> kit.Base:
    return max((model.base for model in unit.models), key=lambda base: base.width * base.depth)


def free_places(
    position: db.Position, unit: db.Unit, places: Iterable[kit.Pose], taken: kit.Ground = ()
) -> Iterator[kit.Pose]:
    """Those of some places that are clear of walls, other units, what is `taken` and each other."""
    base, used = _largest_base(unit), list[kit.Shape]()
    walls = [
        s for each in terrain.walled_buildings(position) for s in terrain.walls_of(each).ground
    ]
    for pose in places:
        shape = base.at(pose)
        crowded = any(kit.overlaps(shape, each, position.contact) for each in (walls, used, taken))
        if not crowded and not any(kit.clear_path(position, unit, shape)):
            used.append(shape)
            yield pose


def set_down(unit: db.Unit, places: Iterable[kit.Pose]) -> db.Unit | None:
    """A loose unit in the first of some places, led by those who fall last. None if too few."""
    models = sorted(unit.models, key=lambda model: not model.role)
    poses = list(islice(places, unit.size))
    if len(poses) < unit.size:
        return None
    return unit.with_models(*(m.placed(pose) for m, pose in zip(models, poses, strict=True)))


class MoveIndoors(skirmishers.Skirmish):
    summary = "Move models about inside a building, as skirmishers."

    def suits(self, unit: db.Unit) -> bool:
        return turn.INDOORS in unit.marks

    def terms(
        self, position: db.Position, unit: db.Unit, model: db.Model, speed: str
    ) -> Iterator[kit.Term]:
        """The building keeps them together."""
        usual = super().terms(position, unit, model, speed)
        return (term for term in usual if term is not skirmishers.SPACING)

    def check(self, move: kit.LooseMove) -> Iterator[db.Finding]:
        yield from super().check(move)
        floor = terrain.building_held_by(move.position, move.unit, partly=True)
        for walk in (each for each in move.walks if each.moves):
            if floor and not kit.covers(floor, walk.swept):
                message = f"{walk.model.name} must stay in {floor.name}: give leave or enter"
                yield BUILDINGS.breach(message, obstacle=floor)


def _names(position: db.Position, unit: db.Unit) -> list[str]:
    nearest_first = sorted(terrain.walled_buildings(position), key=lambda b: kit.gap(unit, b))
    return [building.name for building in nearest_first]


class Enter(db.Manoeuvre):
    verb = "enter"
    summary = "Go into a building by a door within reach, and man its doors and windows."
    phases = (turn.REMAINING,)
    argument = db.Form("NAME", names=_names)

    def fits(self, unit: db.Unit) -> bool:
        return troops.fits_a_door(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        if not terrain.walled_buildings(position):
            yield ENTERING_BUILDINGS.breach("no building here has doors", fatal=True)
        elif building := terrain.building_held_by(position, unit):
            yield ENTERING_BUILDINGS.breach(f"{unit.name} is in {building.name}", fatal=True)
        elif troops.has_ranks(unit):
            yield from terrain.astride(position, unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        rule, unit, name = ENTERING_BUILDINGS, position.unit(order.unit), order.argument.name
        named = (
            b for b in terrain.walled_buildings(position) if b.name.casefold() == name.casefold()
        )
        ways_in = [opening for building in named for opening in openings(building)]
        walks = [
            w for each in ways_in if each.kind == "door" and (w := each.way_to(position, unit))
        ]
        if not walks:
            yield rule.breach(f"{unit.name} has no clear way to a door of {name}", fatal=True)
            return
        walk, building = min(walks, key=length_of), ways_in[0].building
        walker = kit.alone(next(m for m in unit.models if m.pose.at == walk.start), unit)
        slowed = walker.changed(profile=unit.profile, traits=unit.traits, notes=unit.notes)
        cost = (
            length_of(walk)
            if troops.skirmishes(unit)
            else ground.total_price(position, slowed, walk.motions)
        )
        yield db.Cost("to the door", cost, walk)
        runs = troops.skirmishes(unit) and not any(regiments.wants_its_general(position, unit))
        yield rule.allows(regiments.move_left(position, unit) * (1 + runs))
        yield from ground.too_near(position, unit, walk.ground)
        for enemy in position.enemies_within(building, 0, of=unit):
            if kit.overlaps(enemy, building, position.contact):
                yield rule.breach(f"{enemy.name} is in {building.name}: charge it", obstacle=enemy)
        loose = formation.out_of_ranks(unit)
        posts = (
            pose for each in ways_in for pose in islice(each.places(loose, inside=True), ABREAST)
        )
        floor = list(ways_in[0].places(loose, inside=True))
        # Posts that are out of line with the grid waste some of the floor.
        tries = (free_places(position, loose, each) for each in (chain(posts, floor), floor))
        if end := next(filter(None, (set_down(loose, each) for each in tries)), None):
            yield db.Ghost(
                end.marked(*[turn.NO_SHOOTING] * (cost > troops.move(unit) + kit.EPSILON))
            )
        else:
            room = len(list(free_places(position, loose, floor)))
            message = f"{building.name} has room for {room} of its {unit.size} models"
            yield BUILDINGS.breach(message, unit.size, room, fatal=True)


class Leave(db.Manoeuvre):
    verb = "leave"
    summary = "Come out of a building, by the door that faces most nearly that way, and form up."
    phases = (turn.REMAINING,)
    steps = (reform.FACING, reform.FILES)
    steps_optional = True

    def fits(self, unit: db.Unit) -> bool:
        return turn.INDOORS in unit.marks

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        if not terrain.building_held_by(position, unit, partly=True):
            yield ENTERING_BUILDINGS.breach(f"{unit.name} is in no building", fatal=True)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        rule, unit = ENTERING_BUILDINGS, position.unit(order.unit)
        building = terrain.building_held_by(position, unit, partly=True)
        assert building is not None, "`bars` refuses a unit that is in none"
        ways_out = list(openings(building))
        doors = [each for each in ways_out if each.kind == "door"] or ways_out
        if step := order.step(reform.FACING):
            doors.sort(key=lambda each: abs(kit.angle_between(each.pose.facing, step.angle)))
        end: db.Unit | None = formation.in_ranks(unit)
        if files := order.step(reform.FILES):
            yield from reform.possible_files(leg := reform.reformed(unit, files))
            end = leg.end
        if end and end.ranked:
            end = end.placed(doors[0].pose.shifted(ahead=end.depth / 2 + _WALL))
        else:
            places = (pose.turned(180) for pose in doors[0].places(unit, inside=False))
            end = set_down(unit, free_places(position, unit, places))
        if end is None:
            yield rule.breach(f"{unit.name} has no room outside", fatal=True)
            return
        yield db.Ghost(end.marked(turn.NO_SHOOTING))
        furthest = max(kit.gap(model, doors[0]) for model in end.models)
        yield from rule.at_most(furthest, 2 * troops.move(unit), "a model goes")
        yield from ground.too_near(position, unit, end)
        yield from BUILDINGS.keep_clear(end, terrain.walled_buildings(position), what="ends")


def keep_order(play: db.Play) -> None:
    """Blocks break ranks in a building or to charge one, and a lone man has none to break."""
    position = play.position
    chargers = [
        each.charger
        for each in kit.Charge.waiting(position)
        if terrain.building_held_by(position, position.unit(each.target))
    ]
    for unit in (each for each in position.units if each.on_table):
        loosens = unit.name in chargers or terrain.building_held_by(position, unit)
        if loosens and troops.fits_a_door(unit) and (unit.ranked or troops.PATH in unit.notes):
            unit = formation.out_of_ranks(unit)
            play.report(BUILDINGS, f"{unit.name} becomes skirmishers")
        indoors = not unit.ranked and bool(terrain.building_held_by(position, unit, partly=True))
        if unit.size == 1 and not (loosens or indoors):
            unit = formation.in_ranks(unit)
        if indoors != (turn.INDOORS in unit.marks):
            unit = unit.marked(turn.INDOORS) if indoors else unit.unmarked(turn.INDOORS)
        if unit is not play.unit(unit.name):
            play.update(unit)
    for opening in chain(*map(openings, terrain.walled_buildings(position))):
        _man(play, opening)


def step_up(play: db.Play, order: db.Order, before: db.Position) -> None:
    """Indoors there is no sliding back into contact, so survivors take the places of the fallen."""
    for was in (each for each in before.units if each.marks >= {turn.ENGAGED, turn.INDOORS}):
        position, unit = play.position, play.unit(was.name)
        fighting = [m for m in was.models if before.enemies_within(m, before.contact, of=was)]
        names = {model.name for model in unit.models}
        if unit.on_table and names.isdisjoint(model.name for model in fighting):
            nearest = sorted(
                unit.models, key=lambda m: min((kit.gap(m, f) for f in fighting), default=0)
            )
            end = unit.with_models(
                *(m.placed(f.pose) for m, f in zip(nearest, fighting, strict=False))
            )
            play.update(unit if any(kit.landing(position, end)) else end)


def _man(play: db.Play, opening: Opening) -> None:
    """Defenders step up to an opening that is being fought over, until it has its two."""
    for unit in play.position.units:
        position, building = play.position, opening.building
        if turn.ENGAGED in unit.marks and turn.INDOORS in unit.marks:
            near = position.enemies_within(opening, 2 * _WALL, of=unit)
            attacked = any(turn.ENGAGED in e.marks and turn.INDOORS not in e.marks for e in near)
            if not (attacked and terrain.building_held_by(position, unit) == building):
                continue
            posts = list(islice(opening.places(unit, inside=True), ABREAST))
            busy = [
                m
                for each in openings(opening.building)
                if each == opening or position.enemies_within(each, _GUARDED_WITHIN, of=unit)
                for m in each.guards(unit)
            ]
            idle = [
                m
                for m in unit.models
                if m not in busy and not position.enemies_within(m, position.contact, of=unit)
            ]
            free = free_places(position, unit, posts, unit)
            play.update(
                unit.with_models(*(m.placed(pose) for m, pose in zip(idle, free, strict=False)))
            )
