"""Orders that record Health Points lost, healed and raised."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, panic, rules, states, troops
from drillbook_ninth_age.movement import spacing

PANIC_LOSSES = rules.RULES.published(
    "panic-losses",
    "A unit tests for panic as soon as the enemy's ranged attacks in one phase have cost it at"
    " least 3 Health Points, and at least a quarter of those that it had as the phase began.",
    reading="Record such wounds as by shooting, magic or sweeping, which each stand for a phase.",
    topic="command",
)
RAISE = rules.RULES.published(
    "raise",
    "Raised Health Points heal the wounded, and then bring models back, up to the starting number."
    " They fill the rear rank and then start another. A single rank may widen instead, and must"
    " until it is a Proper Rank. Those that have no legal place are lost.",
    reading="The order heal does the same to take back a wound, and may name a character.",
    topic="command",
)


class Wound(db.Manoeuvre):
    verb = "wound"
    summary = "Record Health Points lost by a unit or a character in it, and any panic at them."
    argument = db.Form("[MODEL] COUNT [by shooting|magic|sweeping]")
    uses = None
    any_side = True

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        unit, wounds = position.unit(order.unit), order.argument.count
        if (pool := _pool(unit, order.argument)) is None:
            yield kit.WRONG_MOVE.breach("name one of the unit's characters", fatal=True)
        elif pool.joined:
            yield db.Ghost(troops.with_wounded_character(unit, pool, wounds), unchecked=True)
        else:
            yield db.Ghost(troops.wounded(unit, wounds), unchecked=True)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        assert order.argument is not None
        unit, (end,) = play.unit(order.unit), ruling.ghosts
        play.update(end)
        if order.argument.words and states.ENGAGED not in unit.marks:
            _count_towards_panic(play, unit, _total(unit) - _total(end), order.argument.words[-1])


def _pool(unit: db.Unit, argument: db.Step) -> troops.Pool | None:
    try:
        name = argument.model
    except LookupError:
        return next((pool for pool in troops.pools(unit) if not pool.joined), None)
    return next((pool for pool in troops.pools(unit) if pool.joined and pool.name == name), None)


def _total(unit: db.Unit) -> int:
    return sum(pool.health for pool in troops.pools(unit))


def _count_towards_panic(play: db.Play, before: db.Unit, wounds: int, phase: str) -> None:
    tallies = play.position.notes.get(phase, {})
    had, lost = tallies.get(before.name, (_total(before), 0))
    play.note(**{phase: tallies | {before.name: (had, lost := lost + wounds)}})
    unit = play.unit(before.name)
    if wounds and lost >= 3 and 4 * lost >= had and panic.must_test(play.position, unit, phase):
        play.report(PANIC_LOSSES, f"{unit.name} has lost {lost} of {had} Health Points to {phase}")
        panic.take_test(play, unit, phase)


class Raise(db.Manoeuvre):
    verb = "raise"
    rare = True
    summary = "Give a unit back so many Health Points, and the models that they make."
    argument = db.Form("COUNT [wider]")
    uses = None
    any_side = True

    def fits(self, unit: db.Unit) -> bool:
        return 0 < troops.health(unit) < troops.pools(unit)[0].started

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        wider = order.argument.has("wider")
        return _raised(position, position.unit(order.unit), order.argument.count, wider=wider)


class Heal(Wound):
    verb = "heal"
    rare = True
    summary = "Take back wounds that were recorded, and with them any models that they removed."
    argument = db.Form("[MODEL] COUNT")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        unit, count = position.unit(order.unit), order.argument.count
        if (pool := _pool(unit, order.argument)) is None:
            yield kit.WRONG_MOVE.breach("name one of the unit's characters", fatal=True)
        elif count > (lost := pool.started - pool.health):
            yield RAISE.breach(f"{pool.name} has lost only {lost} HP", count, lost, fatal=True)
        elif pool.joined:
            yield db.Ghost(troops.with_wounded_character(unit, pool, -count))
        else:
            yield from _raised(position, unit, count, wider=False)


def _raised(
    position: db.Position, unit: db.Unit, points: int, *, wider: bool
) -> Iterator[db.Finding]:
    end, pool = unit, troops.pools(unit)[0]
    wanted, each = min(pool.started, pool.health + points), pool.profile.health
    while troops.rank_and_file(end) * each < wanted:
        more = _with_another(end, pool.models[0], wider=wider)
        if any(spacing.Surroundings(position, unit, more).standing(more)):
            yield RAISE.remark("the rest have no legal place, and are lost")
            break
        end = more
    hurt = max(0, troops.rank_and_file(end) * each - wanted)
    yield db.Ghost(end.with_counter(troops.WOUNDS, hurt or None))
    yield RAISE.remark(f"{unit.name} goes from {unit.size} models to {end.size}")


def _with_another(unit: db.Unit, like: db.Model, *, wider: bool) -> db.Unit:
    taken = {model.name for model in unit.models}
    name = next(f"m{n}" for n in range(1, unit.size + 2) if f"m{n}" not in taken)
    more = unit.with_models(like.changed(name=name, role=""))
    widens = unit.ranks == 1 and (wider or unit.files < leadership.proper_width(unit))
    return more.arranged(unit.files + 1, keep="front") if widens else more
