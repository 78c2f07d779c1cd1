"""The ground that a gun on tow takes up, just behind its tractor."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drillbook import Breach, Model, Piece, Position, Unit, kit
from drillbook_flames_of_war import rules, transports
from drillbook_flames_of_war.terrain import closed_near


class TowedGun(NamedTuple):
    """A gun as it stands behind its tractor, named with its unit."""

    gun: Model
    tractor: transports.TransportId


def behind(hull: Model, gun: Model) -> kit.Pose:
    return hull.pose.shifted(ahead=-(hull.base.depth + gun.base.depth) / 2).turned(180)


def towed_guns(position: Position) -> list[TowedGun]:
    """Every gun that is on tow on the table."""

    def find() -> Iterator[TowedGun]:
        for unit in position.units:
            for name, seat in transports.passenger_seats(unit).items():
                gun, hull = unit.model(name), transports.find_transport(position, unit, seat)
                in_play = unit.on_table and position.unit(seat[0]).on_table
                if gun.profile.type == "gun" and in_play and hull and hull.ground:
                    gun = gun.unmarked(*transports.PASSENGER_MARKS).placed(behind(hull, gun))
                    yield TowedGun(gun.changed(name=f"{name} of {unit.name}, on tow"), seat)

    return position.cached("towed guns", lambda: list(find()))


def towing_breaches(move: kit.LooseMove, ends: Sequence[Unit]) -> Iterator[Breach]:
    """A gun that is hitched or towed has room where it ends, and no team ends on any other."""
    before = towed_guns(move.position)
    if not (before or any(walk.model.profile.type == "gun" for walk in move.walks)):
        return
    after, rule = move.position.with_units(*ends), rules.TRACTOR
    guns = [each.gun for each in towed_guns(after)]
    still = {(each.gun.name, each.gun.pose) for each in before}
    for gun, (tractors, _) in towed_guns(after):
        if (gun.name, gun.pose) in still:
            for walk in move.walks:
                team = after.unit(move.unit.name).model(walk.model.name)
                yield from rule.keep_clear(team, [gun], what=f"{team.name} ends")
            continue
        things: list[Piece] = [*closed_near(after, after.unit(tractors), gun)]
        things += [*after.units_within(gun, 0), *(other for other in guns if other is not gun)]
        yield from kit.on_the_table(after, gun, f"{gun.name}, ends")
        yield from rule.keep_clear(gun, things, what=f"{gun.name}, ends")
