"""A user's own position, carried into another game as nearly as it can be."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import shapely

from drillbook.compare.drill_scenario import (
    DrillSetup,
    rounded,
    scale_of,
    standard_troops,
    unit_alone,
)
from drillbook.compare.formation_orders import open_this_turn
from drillbook.compare.playthrough import Playthrough
from drillbook.compare.rulesets import NotInThisGameError, Ruleset
from drillbook.errors import InputError
from drillbook.game import Game, history_of, save_file_of
from drillbook.geometry.lengths import convert, show
from drillbook.geometry.shapes import Base, merged
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.position import Position
from drillbook.model.schema import key_of
from drillbook.model.system import System, system_of
from drillbook.orders.vocabulary import terrain_of
from drillbook.words import listed

Entry = dict[str, Any]

_ROUGH_LOOKS = ("rough", "wood", "water", "wall", "hazard")


def translate_position(game: Game, name: str, ruleset: Ruleset) -> DrillSetup:
    """A game's position with a unit to move, in another game or under other options."""
    unit = game.unit(name)
    if not unit.ground:
        raise NotInThisGameError(f"{unit.name} is not on the table")
    own = ruleset.system_id == game.position.system.id
    scenario, notes = _own_scenario(game) if own else _Translator(game, unit, ruleset).scenario()
    loaded = ruleset.load(scenario)
    notes += [warning.partition(": ")[2] for warning in loaded.warnings]
    run = Playthrough(loaded.position, unit.name, dice=tuple(history_of(loaded).dice_rolled()))
    run = run.at_its_go()
    if not any(each.relocates for each in open_this_turn(run.position, run.unit)):
        run = run.next_turn()
        notes.append(f"{unit.name} cannot move now, so this is its next turn")
    orders = [*scenario.get("orders", ()), *(move.ruling.order for move in run.moves)]
    scenario = ruleset.with_system_and_options(scenario | {"orders": orders})
    scale = scale_of(run.position, run.unit)
    return DrillSetup(ruleset, scenario, run.position, unit.name, scale, notes, run.dice)


def _own_scenario(game: Game) -> tuple[Entry, list[str]]:
    data = {key_of(key): value for key, value in save_file_of(game).document.data.items()}
    kept = {key: value for key, value in data.items() if key not in ("expect", "digest")}
    played = {
        "dice": history_of(game).dice_rolled(),
        "orders": [ruling.explicit for ruling in game.log],
    }
    return {key: value for key, value in (kept | played).items() if value is not None}, []


class _Translator:
    """Keeps every place and size. Profiles become those of the other game's standard troops."""

    def __init__(self, game: Game, unit: Unit, ruleset: Ruleset) -> None:
        self.game, self.unit, self.ruleset = game, unit, ruleset
        self.source: Position = game.position
        self.target: System = ruleset.make_system()
        self.ratio = convert(1, self.source.measure, self.target.measure)
        self.changes: dict[str, list[str]] = {}
        self.standards: dict[str, Unit] = {}
        own = Ruleset(self.source.system.id, type(system_of(self.source)))
        for troops, entry in self.source.system.troops.items():
            with suppress(InputError):
                self.standards[troops] = unit_alone(own, entry)[0]

    def scenario(self) -> tuple[Entry, list[str]]:
        standard_troops(self.target, next(iter(self.target.troops), "foot"))
        width, depth = rounded(self._scaled(self.source.size))
        scenario: Entry = {
            "title": self.game.title,
            "table": f"{width}x{depth}",
            "units": [],
        }
        scenario["terrain"] = list(filter(None, map(self._terrain, self.source.terrain)))
        others = [each for each in self.source.units if each.ground and each is not self.unit]
        for unit in (self.unit, *others):
            self._add(scenario, unit)
        notes = [
            change.replace("{}", listed(names, most=5), 1) for change, names in self.changes.items()
        ]
        return scenario, notes

    def _note(self, change: str, name: str) -> None:
        self.changes.setdefault(change, []).append(name)

    def _scaled(self, point: tuple[float, float]) -> tuple[float, float]:
        return point[0] * self.ratio, point[1] * self.ratio

    def _size(self, base: Base) -> str:
        width, depth = (show(each, 9) for each in self._scaled((base.width, base.depth)))
        return width if base.round else f"{width}x{depth}{' oval' * base.oval}"

    def _terrain(self, piece: Terrain) -> Entry | None:
        kind = self._kind(piece)
        if kind is None:
            self._note(f"left out, with no {piece.kind} in this game: {{}}", piece.name)
            return None
        if kind != piece.kind:
            self._note(f"{piece.kind} is played as {kind}: {{}}", piece.name)
        entry: Entry = {"name": piece.name, "kind": kind}
        first = piece.ground[0]
        if len(piece.ground) == 1 and len(first.points) == 1:
            size = show(2 * first.radius * self.ratio, 7)
            return entry | {"at": rounded(self._scaled(first.points[0])), "size": size}
        whole = max(shapely.get_parts(merged(piece.ground, 0.005)), key=lambda part: part.area)
        corners = shapely.get_coordinates(whole.exterior)[:-1]
        return entry | {"polygon": [rounded(self._scaled(corner)) for corner in corners]}

    def _kind(self, piece: Terrain) -> str | None:
        """The kind of terrain with the same name, or the same use in drills, or the same look."""
        kinds, look = terrain_of(self.target), terrain_of(self.source.system)[piece.kind].look
        neutral = {kind: going for going, kind in self.source.system.going.items()}
        if piece.kind in kinds:
            return piece.kind
        if neutral.get(piece.kind, "") in self.target.going:
            return self.target.going[neutral[piece.kind]]
        if alike := [name for name, kind in kinds.items() if kind.look == look]:
            return alike[0]
        if look == "building":
            return "impassable"
        return self.target.going.get("rough" if look in _ROUGH_LOOKS else look)

    def _add(self, scenario: Entry, unit: Unit) -> None:
        troops = self._troop_type(unit)
        if troops not in self.target.troops:
            nearest = next(
                t for t in ("fast", "foot", *self.target.troops) if t in self.target.troops
            )
            self._note(f"this game has no {troops} troops for {{}}", unit.name)
            troops = nearest
        problem = ""
        for entry, change in self._stand_ins(unit, standard_troops(self.target, troops)):
            entry = {"name": unit.name, "side": unit.side, **entry}
            try:
                self.ruleset.load(scenario | {"units": [*scenario["units"], entry]})
            except InputError as error:
                problem = error.faults[0].message
                continue
            scenario["units"].append(entry)
            if unit is self.unit:
                self._own_notes(troops, change)
            else:
                self._note("standard troops stand in for {}", unit.name)
                if change:
                    self._note(f"{change}: {{}}", unit.name)
            return
        if unit is self.unit:
            raise NotInThisGameError(f"{unit.name} cannot stand there: {problem}")
        self._note("left out, with no room to stand: {}", unit.name)

    def _own_notes(self, troops: str, change: str) -> None:
        unit = self.unit
        move = unit_alone(self.ruleset, self.target.troops[troops])[1].move
        basic = f"basic move {show(move)} {self.target.measure}"
        notes = {f"{{}} has the profile of standard {troops} troops ({basic})": [unit.name]}
        if change:
            notes[f"{{}} is {change}"] = [unit.name]
        if lost := sorted(unit.traits | unit.marks):
            notes["not carried over: {}"] = lost
        self.changes = notes | self.changes

    def _troop_type(self, unit: Unit) -> str:
        """Which of its own game's standard troops a unit is most like."""
        move = self.source.system.basic_move(unit) or 0.0

        def unlike(troops: str) -> tuple[int, float]:
            standard = self.standards[troops]
            words = [(key, value) for key, value in standard.profile if isinstance(value, str)]
            differing = sum(getattr(unit.profile, key) != value for key, value in words)
            return differing, abs((self.source.system.basic_move(standard) or 0.0) - move)

        return min(self.standards, key=unlike, default="foot")

    def _stand_ins(self, unit: Unit, troops: Mapping[str, Any]) -> Iterator[tuple[Entry, str]]:
        """The unit as the other game's troops, from the most faithful to the least."""
        standard = unit_alone(self.ruleset, troops)[0]
        models = [model for model in unit.models if model.ground]
        place = {"at": rounded(self._scaled(unit.pose.at)), "facing": unit.pose.facing}
        plain = {k: v for k, v in troops.items() if key_of(k) not in ("models", "files", "body")}
        own = plain | {"base": self._size(models[0].base), "facing": unit.pose.facing}
        if not standard.ranked:
            leader = unit.leader or models[0]
            listing = [
                {"name": model.name, "at": rounded(self._scaled(model.pose.at))}
                | {"base": self._size(model.base), "facing": model.pose.facing}
                | ({"role": "leader"} if model.name == leader.name else {})
                for model in models
            ]
            yield own | {"models": listing}, "broken into loose models" if unit.ranked else ""
        else:
            base = models[0].base
            square = own | place | {"base": self._size(base._replace(round=False))}
            files = unit.files if unit.ranked else max(1, round(len(models) ** 0.5 + 0.49))
            change = "" if unit.ranked else "formed into ranks"
            yield square | {"models": len(models), "files": files}, change
            if unit.ranked:
                base = Base(unit.width / standard.files, unit.depth / standard.ranks)
                recut = f"recut as {standard.size} bases on the same ground"
                yield {**troops, **place, "base": self._size(base)}, recut
        yield {**troops, **place}, "replaced by a standard unit"
