"""Characters: joining a unit, changing places in it, leaving it and outliving it."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, leadership, rules, traits, troops, turn
from drillbook_warhammer_6.characters import who_may_join
from drillbook_warhammer_6.movement import ground, regiments


def with_listed_characters(unit: db.Unit) -> db.Unit:
    """A unit with the `characters` that its scenario lists, each in place of a trooper."""
    # A copy that is added in mid-game has them already.
    present = {model.name for model in troops.characters(unit) if unit.ranked}
    for each in (each for each in unit.extras.characters if each.name not in present):
        troopers = [model for model in unit.models if model.role != troops.CHARACTER]
        if not unit.ranked:
            raise ValueError("list the models of skirmishers, and give one the role character")
        if not troopers:
            raise ValueError("its characters count among its models, and outnumber them")
        if each.name.casefold() in (model.name.casefold() for model in unit.models):
            raise ValueError(f"two of its models are named {each.name!r}")
        own = each.model_dump(include={"move", "ld", "range"}, exclude_none=True)
        kind = {"type": "monster" if each.mounted else troops.CHARACTER, "range": None}
        profile = unit.profile.model_copy(update=kind | own)
        model = troopers[-1].changed(name=each.name, role=troops.CHARACTER, profile=profile)
        model = model.marked(*each.traits, *[troops.CREW] * each.crew)
        unit = unit.with_models(model).without(troopers[-1].name).placed(unit.pose)
        if each.mounted and unit.profile.type == "ranked" and troops.is_man_sized(troopers[0]):
            unit = formation.with_character(unit, model, ranks=2).placed(unit.pose)
    if _is_lone_survivor(unit):
        return unit.changed(profile=_on_his_own(unit.models[0]), started=1).noted(survivor=True)
    return formation.put_in_order(unit)


def _on_his_own(model: db.Model) -> object:
    mounted = model.profile.type == "monster"
    return model.profile.model_copy(update={"type": "monster" if mounted else troops.CHARACTER})


def _is_lone_survivor(unit: db.Unit) -> bool:
    always_alone = unit.profile.type in (troops.CHARACTER, "monster") and unit.started == 1
    last = unit.size == 1 and not always_alone and turn.DESTROYED not in unit.marks
    return last and bool(troops.characters(unit))


def as_own_unit(position: db.Position, unit: db.Unit, model: db.Model) -> db.Unit:
    """A character as a unit of his own, where he stands. One who joined gets his old base back."""
    for each in position.units:
        if each.notes.get("host") == unit.name and each.name == model.name:
            return each.placed(model.pose).unmarked(turn.JOINED, turn.OFF_TABLE).noted(host=None)
    name, taken = model.name, {each.name.casefold() for each in position.units}
    while name.casefold() in taken:
        name = f"{unit.name}-{name}"
    own = model.changed(role="leader", profile=_on_his_own(model)).unmarked(troops.CREW)
    his = {
        troops.CHARACTER,
        *(unit.traits & {traits.FROM_THE_BACK}),
        *(model.marks & {*traits.ALL}),
    }
    return kit.alone(own, unit).changed(name=name, traits=frozenset(his))


def after_losses(play: db.Play, name: str) -> None:
    """Put a unit right after casualties. A character who is left alone becomes his own unit."""
    unit = formation.put_in_order(play.unit(name)) if play.unit(name).size else play.unit(name)
    play.update(unit)
    if not _is_lone_survivor(unit):
        return
    position = play.position
    lone = as_own_unit(position, unit, unit.models[0]).marked(*unit.marks).noted(survivor=True)
    if any(kit.landing(position, lone, [lone, unit.marked(turn.DESTROYED)])):
        lone = kit.alone(unit.models[0].changed(role="leader"), unit).changed(
            name=lone.name, profile=lone.profile, traits=lone.traits
        )
        lone = lone.marked(*unit.marks).noted(survivor=True)
    if not position.enemies_within(lone, position.contact, of=lone):
        lone = ground.still_fighting(position, unit, lone)
    play.update(unit.marked(turn.DESTROYED), lone)
    for each in (lone, *kit.Combat.opponents(position, unit)):
        if not kit.Combat.opponents(play.position, each):
            play.update(each.unmarked(turn.ENGAGED))
    if position.has_used(unit):
        play.use(lone)
    kit.Charge.hand_over(play, unit, lone)
    play.report(rules.RALLY_LONE_CHARACTER, f"{unit.name} is destroyed, and {lone.name} is alone")


def forget_last_turn(play: db.Play) -> None:
    """What a character spent in leaving a unit counts only in that turn."""
    for unit in play.position.units:
        if unit.notes.keys() & {"left", "stepped_out"}:
            play.update(unit.noted(left=None, stepped_out=None))


def note_last_models(play: db.Play) -> None:
    """Note which regiments are down to one model, which then moves as a single model does."""
    for unit in play.position.units:
        last = None
        if unit.profile.type == "ranked" and unit.on_table and unit.size == 1 < unit.started:
            last = "on foot" if troops.is_man_sized(unit.models[0]) else "mounted or large"
        if last != unit.notes.get("last") and unit.on_table:
            play.update(unit.noted(last=last))
            if last:
                play.report(rules.LAST_MODEL, f"the last of {unit.name} moves as a single model")


def destroy_the_fallen(play: db.Play) -> None:
    """A character who joined a unit and fell with it is destroyed."""
    for each in play.position.units:
        if "host" in each.notes and turn.DESTROYED not in each.marks:
            host = play.unit(each.notes["host"])
            alive = [model.name for model in troops.characters(host)]
            if turn.DESTROYED in host.marks or each.name not in alive:
                play.update(each.marked(turn.DESTROYED))


def _judge_walk(
    position: db.Position, lone: db.Unit, slide: kit.Slide, past: db.Unit
) -> Iterator[db.Finding]:
    """The findings on a character's straight walk to or from a unit."""
    if "left" in lone.notes:
        yield db.Cost("leaving", lone.notes["left"][1])
    yield from ground.judge_walk(position, lone, slide, past, lone.name)
    speed = regiments.top_speed(position, lone, kit.sweep(lone, slide))
    yield rules.CHARACTERS.allows(speed, "the character's")


def with_joiner(host: db.Unit, lone: db.Unit, *, own_base: bool = True) -> db.Unit:
    """A unit with a lone character in it: in its front rank or, if it is loose, where he stands."""
    # He keeps the Leadership and strength that his rider and his base gave him.
    own = {"ld": leadership.own_leadership(lone), "unit_strength": leadership.unit_strength(lone)}
    profile = lone.profile.model_copy(update=own)
    model = lone.models[0].changed(name=lone.name, role=troops.CHARACTER, profile=profile)
    model = model.marked(*lone.traits - {troops.CHARACTER})
    if host.ranked:
        span = formation.places_covered(host, model.base) if own_base else ()
        both = formation.with_character(host, model, *span)
    else:
        both = host.with_models(model)
    return formation.put_in_order(both.changed(started=host.started + 1))


def judge_joined(lone: db.Unit, both: db.Unit) -> Iterator[db.Finding]:
    """The ghosts of a character and of the unit that now holds him, and where he stands in it."""
    yield db.Ghost(both)
    gone = formation.in_ranks(lone).unmarked(turn.INDOORS).marked(turn.JOINED, turn.OFF_TABLE)
    yield db.Ghost(gone.noted(host=both.name, left=None))
    files, ranks = formation.places_covered(both, both.model(lone.name).base)
    if both.ranked and files * ranks > 1:
        yield rules.HERO_BASE.remark(f"{lone.name} fills {files * ranks} places")
    if lone.name not in (each.name for each in formation.leading_characters(both)):
        yield rules.COMMAND_GROUP.remark(f"the front rank is full, so {lone.name} stands behind")


class Join(db.Manoeuvre):
    verb = "join"
    summary = "Walk a character to a friendly unit, and into its front rank."
    phases = (turn.REMAINING,)
    argument = db.Form("UNIT")
    own_base = True
    """False only in saves of format 1, where he took one place."""

    def fits(self, unit: db.Unit) -> bool:
        return who_may_join.may_join(unit) and ("left" in unit.notes) == (self.uses is None)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        lone, host = position.unit(order.unit), position.unit(order.target)
        yield from (refusals := list(who_may_join.why_not_together(lone, host)))
        if any(each.fatal for each in refusals):
            return
        if lone.notes.get("left", [None])[0] == host.name:
            yield rules.CHARACTERS.breach(f"{lone.name} left {host.name} only this turn")
        yield from who_may_join.why_no_one_joins_or_leaves(position, host)
        slide = ground.straight_to(lone, host)
        yield from _judge_walk(position, lone, slide, host)
        both = with_joiner(host, lone.placed(slide.pose(lone.pose)), own_base=self.own_base)
        yield from judge_joined(lone, both)
        yield from ground.too_near(position, host, both)
        yield from ground.through_walls(position, host, both)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        waited = dict(play.position.notes.get("waited", {}))
        left = max(0.0, 1 - ruling.spent / ruling.allowed) if ruling.allowed else 1.0
        waited[order.target] = min(left, waited.get(order.target, 1.0))
        play.note(waited=waited)
        play.update(*ruling.ghosts)
        play.report(rules.CHARACTERS, f"{order.unit} joins {order.target}")


class JoinAnother(Join):
    summary = "Walk on from the unit that he has just left, with what remains of his move."
    uses = None


class WithCharacter(db.Manoeuvre):
    """An order to a unit about one of its characters."""

    phases: Sequence[str] = (turn.REMAINING,)
    uses = None

    def fits(self, unit: db.Unit) -> bool:
        return "led" in unit.notes and unit.size > 1

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        unit = position.unit(order.unit)
        if (model := unit.model(order.argument.model)).role == troops.CHARACTER:
            yield from self.judge_for(position, unit, model, order.argument)
        else:
            yield rules.CHARACTERS.breach(f"{model.name} is not a character", fatal=True)

    @abstractmethod
    def judge_for(
        self, position: db.Position, unit: db.Unit, model: db.Model, step: db.Step
    ) -> Iterator[db.Finding]:
        """The findings, once it is known to be a character."""


class Detach(WithCharacter):
    verb = "detach"
    summary = "Walk a character out of the unit, before it moves."
    argument = db.Form("MODEL to X Y [facing D]")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from who_may_join.why_no_one_joins_or_leaves(position, unit)
        if position.has_used(unit):
            yield rules.CHARACTERS.breach(f"{unit.name} has had its move, and he with it")

    def judge_for(
        self, position: db.Position, unit: db.Unit, model: db.Model, step: db.Step
    ) -> Iterator[db.Finding]:
        lone, (x, y) = as_own_unit(position, unit, model), step.points[0]
        if position.has_used(lone):
            yield rules.CHARACTERS.breach(f"{lone.name} joined {unit.name} only this turn")
        slide = kit.Slide(x - lone.pose.x, y - lone.pose.y)
        yield from _judge_walk(position, lone, slide, unit)
        end = lone.placed(kit.Pose(x, y, step.angle if step.has("facing") else lone.pose.facing))
        ran = slide.length((x, y)) > troops.move(lone) + kit.EPSILON
        yield db.Ghost(end.marked(turn.NO_SHOOTING) if ran else end)
        rest = unit.without(model.name).changed(started=unit.started - 1)
        yield db.Ghost(formation.put_in_order(rest))
        yield from ground.too_near(position, lone, end)
        yield from ground.through_walls(position, unit, end)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        play.update(ruling.ghosts[0].noted(left=(order.unit, ruling.spent)))
        play.use(ruling.ghosts[0])
        play.report(rules.CHARACTERS, f"{ruling.ghosts[0].name} leaves {order.unit}")
        after_losses(play, order.unit)


class Place(WithCharacter):
    verb = "place"
    summary = "Swap a character to another place, counting from the front left."
    argument = db.Form("MODEL file COUNT [rank COUNT]")

    def fits(self, unit: db.Unit) -> bool:
        return unit.ranked and super().fits(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if kit.Charge.by(position, unit) or turn.FLEEING in unit.marks:
            state = turn.FLEEING if turn.FLEEING in unit.marks else "charging"
            yield rules.CHARACTER_REPOSITIONS.breach(f"{unit.name} is {state}")

    def judge_for(
        self, position: db.Position, unit: db.Unit, model: db.Model, step: db.Step
    ) -> Iterator[db.Finding]:
        rule, where = rules.CHARACTER_REPOSITIONS, formation.places(unit)
        file, rank = step.count, [*step.after("rank"), 1][0]
        other = next((name for name, at in where.items() if at == (file - 1, rank - 1)), None)
        if other is None:
            yield rule.breach(f"no model stands in file {file}, rank {rank}", fatal=True)
            return
        yield db.Ghost(end := formation.swapped(unit, model.name, other))
        yield rule.remark(f"{model.name} stands in file {file}, rank {rank}")
        for each in troops.characters(end) if formation.spare_places_in_front(end) > 0 else ():
            if kit.place_in(end, each.name)[1] and not formation.stays_behind(end, each):
                yield rule.breach(f"{each.name} must stay in the front rank")
