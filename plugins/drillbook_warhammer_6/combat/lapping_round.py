"""A winner's spare models going round its enemy, and coming back.

A counter such as `lapping-left=2` says how many are round each side of the enemy. They are set
against it afresh after each order, since losses move its flanks and its rear.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, leadership, terrain, troops, turn
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.combat import frontage
from drillbook_warhammer_6.combat.rules import LAPPING_ROUND
from drillbook_warhammer_6.movement import ground

_SIDES = ("left", "right", "front", "rear")
_STRENGTH_FOR_A_BONUS = 5


def _counts(unit: db.Unit) -> dict[str, int]:
    return {side: unit.counter(f"lapping-{side}") for side in _SIDES}


def _ways_round(unit: db.Unit, enemy: db.Unit) -> tuple[kit.Face, dict[int, kit.Face]]:
    """The side of an enemy that a unit fights, and the others: -1 and 1 beside it, 0 opposite."""
    fought = kit.Combat.side_engaged(enemy, unit)
    turns = {
        round(kit.angle_between(fought.pose.facing, face.pose.facing)) % 360: face
        for face in kit.Face.around(enemy)
    }
    return fought, {-1: turns[270], 1: turns[90], 0: turns[180]}


def _places(face: kit.Face, base: kit.Base, way: int) -> list[kit.Pose]:
    """The places that cover a side, from the corner that they come round, or else from both."""
    along = [(n + 0.5) * base.width for n in range(math.ceil(face.width / base.width - 0.01))]
    if way:
        offsets = [way * (each - face.width / 2) for each in along]
    else:
        offsets = sorted((each - len(along) * base.width / 2 for each in along), key=abs)[::-1]
    return [face.pose.shifted(each, base.depth / 2).turned(180) for each in offsets]


def _spare(position: db.Position, unit: db.Unit) -> list[db.Model]:
    """Its troopers who are not fighting: those at the rear first, and then those at its ends."""
    # Across a wall, or with no room to close up, the nearest in the ranks fight without touching.
    lapping, enemies = formation.lapping(unit), kit.Combat.opponents(position, unit)
    ranks = [model for model in unit.models if model not in lapping]
    reaches = [(e, min(kit.gap(m, e) for m in ranks) + position.contact) for e in enemies]
    free = (m for m in ranks if not any(kit.within(m, *each) for each in reaches))
    troopers = {m: unit.pose.local(m.pose.at) for m in free if m.role != troops.CHARACTER}
    return sorted(troopers, key=lambda m: (round(troopers[m][1], 6), -abs(troopers[m][0])))


def _lapped(
    position: db.Position,
    unit: db.Unit,
    enemy: db.Unit,
    counts: Mapping[str, int],
    models: Sequence[db.Model],
) -> db.Unit:
    """A unit with some models round an enemy, up to so many on each side while there is room."""
    end, waiting, taken = unit, list(models), list[kit.Shape]()
    fighting = kit.Combat.opponents(position, unit)

    def has_room(place: db.Model) -> bool:
        touched = position.enemies_within(place, position.contact, of=unit)
        return ground.has_room(position, unit, place) and not (
            kit.overlaps(place, [unit.ground[0], *taken], position.contact)
            or enemy not in touched
            or any(each not in fighting for each in touched)
        )

    for way, face in _ways_round(unit, enemy)[1].items():
        there = 0
        for pose in islice(_places(face, models[0].base, way) if models else (), counts[face.side]):
            if not waiting or not has_room(place := waiting[0].placed(pose)):
                break
            end, there = kit.out_of_the_ranks(end, waiting.pop(0).name, pose), there + 1
            taken += place.ground
        end = end.with_counter(f"lapping-{face.side}", there or None)
    for model in (each for each in waiting if each in formation.lapping(unit)):
        back = kit.out_of_the_ranks(end, model.name, None)
        end = back if ground.has_room(position, unit, back.ground[0]) else end
    return unit if any(kit.landing(position, end)) else end


class LapRound(kit.CombatReform):
    verb = "lap-round"
    summary = "After winning a round, send up to 2 spare models round each flank of the enemy."

    def fits(self, unit: db.Unit) -> bool:
        return unit.ranked and unit.size > 1

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        yield from terrain.astride(position, unit)
        losers = kit.Combat.of(position, unit).losers
        if not losers or unit.name in losers:
            yield LAPPING_ROUND.breach(f"{unit.name} has not won this turn's round")

    def reformed(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        enemies = kit.Combat.opponents(position, unit)
        enemy = max(enemies, key=lambda each: (each.name == unit.notes.get("laps"), each.size))
        (fought, faces), counts, reasons = _ways_round(unit, enemy), _counts(unit), []
        models = [*formation.lapping(unit), *_spare(position, unit)]
        surrounds = models and all(
            counts[faces[way].side] >= len(_places(faces[way], models[0].base, way))
            for way in (-1, 1)
        )
        for way in (-1, 1):
            face = faces[0 if surrounds else way]
            short = fought.width / 2 - max(way * fought.offset(at) for at in unit.corners)
            if short > position.contact:
                reasons.append(f"it is {position.show(short)} short of {face.name}")
            else:
                counts[face.side] += frontage.MOST_ON_A_SIDE
        end = _lapped(position, unit, enemy, counts, models)
        if len(formation.lapping(end)) <= len(formation.lapping(unit)):
            why = " and ".join(reasons) or "it has no spare models, or they have no room"
            yield LAPPING_ROUND.breach(f"{unit.name} cannot lap round: {why}", fatal=True)
            return
        yield db.Ghost(end.noted(laps=enemy.name))
        strong = leadership.unit_strength(unit) >= _STRENGTH_FOR_A_BONUS
        for face in (each for each in faces.values() if _counts(end)[each.side]):
            news = f"{unit.name} has {_counts(end)[face.side]} round {face.name}"
            bonus = strong and aligning.is_outflanked(enemy, face.side)
            yield LAPPING_ROUND.remark(news + ", and earns its bonus" * bonus)

    def due(self, position: db.Position) -> db.Decision | None:
        names = (name for combat in kit.Combat.begun(position) for name in combat.units)
        for unit in filter(self.fits, map(position.unit, names)):
            order = f"{kit.written(unit.name)} {self.verb}"
            if not any(self.bars(position, unit)) and position.trial(order).legal:
                prompt = f"{unit.name} has won, and may lap round or else widen its front."
                return db.Decision(unit.name, prompt, [order], optional=True, rule=LAPPING_ROUND)
        return None

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        play.use(play.unit(order.unit), "combat reform")
        turn.log_remarks(play, ruling)


def keep_in_place(play: db.Play) -> None:
    """They keep to the enemy's sides, until their unit loses a round or that enemy leaves it."""
    for name in [each.name for each in play.position.units if "laps" in each.notes]:
        position, unit = play.position, play.unit(name)
        enemy, models = position.unit(unit.notes["laps"]), formation.lapping(unit)
        lost = any(name in (each.losers or ()) for each in kit.Combat.begun(position))
        fighting = enemy in kit.Combat.opponents(position, unit) and turn.FLEEING not in enemy.marks
        if fighting and not lost and any(_counts(unit).values()):
            play.update(_lapped(position, unit, enemy, _counts(unit), models))
            continue
        end = formation.with_lappers_back(unit, partial(ground.has_room, position, unit))
        for side in _SIDES:
            end = end.with_counter(f"lapping-{side}", None)
        stranded = formation.lapping(end)
        play.update(end.noted(laps=enemy.name if stranded else None))
        if models and end.marks != unit.marks:
            news = f"the models of {name} go back to its rear rank"
            play.report(LAPPING_ROUND, news + ", as soon as there is room" * bool(stranded))
