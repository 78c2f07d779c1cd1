"""What the play screen shows: the chosen unit, the draft, and the results of searches on them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from drillbook import Game, InputError, OrderError, PluginError, Reach, Ruling, Unit
from drillbook.model import Threat
from drillbook.orders import parse
from drillbook.search import find_reach, find_threats, nearest_legal
from drillbook_tui.drafting.background_jobs import BackgroundJobs, Cancelled, JobKind
from drillbook_tui.drafting.draft import Aim, Draft, Drafter, draft_deployment, draft_text
from drillbook_tui.drafting.open_orders import (
    Charge,
    OpenOrders,
    Option,
    legal_charges,
    list_open_orders,
    odds_of_choices,
)


class DraftState:
    """Calls `changed` whenever any of it changes."""

    shows_reach = True
    shows_threats = False

    def __init__(
        self,
        game: Game,
        deliver: Callable[[Callable[[], None]], object],
        changed: Callable[[], None],
        show_error: Callable[[str], None],
    ) -> None:
        self.game, self.changed, self.show_error = game, changed, show_error
        self.jobs = BackgroundJobs(deliver, self._failed)
        self.unit: Unit | None = None
        self.available = OpenOrders()
        self.draft = Draft()
        self.verb = ""
        """The kind of move that the player asked for, to which searches keep."""
        self.aim: Aim | None = None
        self.suggested = False
        """Whether the draft is a decision's first choice, which the player has not touched."""
        self.reach: Sequence[Reach] = ()
        self.threats: Sequence[Threat] | None = None
        self.charges: dict[str, list[Charge]] | None = None
        """Each unit's legal charges in this phase, once they are known."""
        self.odds: dict[str, float] = {}
        """The chance of each of the decision's choices that needs a roll, once it is known."""
        self._waiting: Callable[[], None] | None = None
        self._reaches: dict[str, Sequence[Reach]] = {}

    def reset(self) -> None:
        """Start afresh from the game's position, with the unit that is likeliest to act next."""
        self.jobs.drop()
        position, was = self.game.position, self.unit
        self.charges, self.unit, self._reaches, self.odds = None, None, {}, {}
        self._list_open_orders()
        names = [unit.name for unit in position.units]
        after = names.index(was.name) if was and was.name in names else 0
        due = sorted(self.available.to_move, key=lambda unit: names.index(unit.name) < after)
        name = due[0].name if due else ""
        if (decision := self.available.decision) and (self.available.must_decide or not due):
            name = decision.unit
        elif self.available.combat and not due:
            name = self.available.combat[0].name
        self.choose(name)
        movers = () if self.available.must_decide else self.available.to_move

        def charges(cancelled: Cancelled) -> dict[str, list[Charge]]:
            return {unit.name: legal_charges(position, unit, cancelled) for unit in movers}

        self.jobs.start(JobKind.CHARGES, charges, partial(self._found, "charges"))
        if self.available.deploying:
            return
        if decision:
            odds = partial(odds_of_choices, position, self.available)
            self.jobs.start(JobKind.ODDS, odds, partial(self._found, "odds"))
        if self.available.must_decide and self.available.options:
            self.write(self.available.options[0].order)
            self.suggested = True

    def choose(self, name: str, *, keep_draft: bool = False) -> None:
        """Choose a unit, or with no name none."""
        self.unit = None
        with suppress(KeyError):
            self.unit = self.game.position.unit(name)
        self._list_open_orders()
        self.refresh_overlays()
        if not keep_draft:
            self.clear()

    def refresh_overlays(self) -> None:
        """Search for whichever overlays are wanted."""
        self.jobs.drop(JobKind.REACH, JobKind.THREAT)
        self.reach, self.threats = (), None
        position, unit = self.game.position, self.unit

        def reached(name: str, found: Sequence[Reach]) -> None:
            self.reach = self._reaches[name] = found
            self.changed()

        moves = any(each.relocates or each.prepares_move for each in self.available.manoeuvres)
        if unit and self.shows_reach and unit.name in self._reaches:
            self.reach = self._reaches[unit.name]
        elif unit and self.shows_reach and moves:
            self.jobs.start(
                JobKind.REACH,
                lambda cancelled: find_reach(position, unit.name, cancelled=cancelled),
                partial(reached, unit.name),
            )
        if unit and unit.ground and self.shows_threats:
            self.jobs.start(
                JobKind.THREAT,
                lambda cancelled: find_threats(position, unit.name, cancelled=cancelled),
                partial(self._found, "threats"),
            )
        self.changed()

    def clear(self) -> None:
        """Throw the draft away. A unit that is being deployed goes back to the referee's place."""
        self.jobs.drop(JobKind.DRAFT, JobKind.CORRECTION)
        self.draft, self.verb, self.aim, self._waiting = Draft(), "", None, None
        if unit := self.unit_to_deploy:
            self.draft_by_search(partial(draft_deployment, self.game.position, unit.name))
            self.suggested = True
        self.changed()

    @property
    def unit_to_deploy(self) -> Unit | None:
        """The chosen unit, if it may be set down now."""
        due = self.available.deploying and self.unit in self.available.to_move
        return self.unit if due else None

    def write(self, text: str, aim: Aim | None = None) -> None:
        """Make some text the draft. The last ruling stays on show until the new one comes."""
        position = self.game.position
        self.draft, self.aim = Draft(text, self.draft.ruling if text else None), aim
        self.draft_by_search(lambda cancelled: draft_text(position, text))

    def draft_by_search(self, drafter: Drafter) -> None:
        """Make the result of a search the draft."""
        self._waiting, self.suggested = None, False
        self.jobs.drop(JobKind.CORRECTION)
        self.jobs.start(JobKind.DRAFT, drafter, self._drafted)
        self.changed()

    def continue_plan(self, orders: Sequence[str]) -> None:
        """Draft the next order of a plan, if it can be given in this phase."""
        ordered = self.game.log[-1].unit
        if orders and any(unit.name == ordered for unit in self.available.to_move):
            self.write(orders[0])

    @property
    def option_drafted(self) -> Option | None:
        """Which of the numbered options the draft is."""
        try:
            order = parse(self.game.position, self.draft.text)
        except OrderError:
            return None
        options, mine = self.available.options, self.unit and self.unit.name == order.unit
        found = [each for each in options if each.order == self.draft.text]
        found += [each for each in options if mine and each.verb == order.verb]
        return next(iter(found), None)

    def once_judged(self, action: Callable[[], None]) -> None:
        """Do something when the draft has its ruling, unless it changes first."""
        if self.jobs.busy(JobKind.DRAFT):
            self._waiting = action
        else:
            action()

    def do_in_sequence(self, action: Callable[[], None]) -> None:
        """Do something, but after whatever is already waiting for a ruling."""
        first = self._waiting

        def both() -> None:
            if first:
                first()
            action()

        if first:
            self._waiting = both
        else:
            action()

    def take_correction(self) -> None:
        """Swap a refused draft for the nearest legal order, as soon as that is found."""
        if self.jobs.busy(JobKind.DRAFT, JobKind.CORRECTION):
            self._waiting = self.take_correction
        elif self.draft.correction:
            self.write(self.draft.correction.order)

    def _drafted(self, draft: Draft) -> None:
        position, ruling = self.game.position, draft.ruling
        self.draft = draft
        if ruling and ruling.unit and not (self.unit and self.unit.name == ruling.unit):
            self.verb = ""
            self.choose(ruling.unit, keep_draft=True)
        if ruling and ruling.unit and not ruling.legal:
            self.jobs.start(
                JobKind.CORRECTION,
                lambda cancelled: nearest_legal(position, draft.text, cancelled=cancelled),
                self._correction_found,
            )
        self._run_waiting_action()

    def _correction_found(self, correction: Ruling | None) -> None:
        self.draft = replace(self.draft, correction=correction)
        self._run_waiting_action()

    def _run_waiting_action(self) -> None:
        action, self._waiting = self._waiting, None
        self.changed()
        if action:
            action()

    def _found(self, what: str, result: object) -> None:
        setattr(self, what, result)
        self.changed()

    def _list_open_orders(self) -> None:
        try:
            self.available = list_open_orders(self.game.position, self.unit)
        except (InputError, PluginError) as error:
            self.available = OpenOrders()
            self.show_error(str(error))

    def _failed(self, kind: JobKind, error: Exception) -> None:
        if kind is JobKind.DRAFT:
            self.draft = Draft(self.draft.text)
        self._waiting = None
        told = isinstance(error, InputError | PluginError)
        self.show_error(str(error) if told else f"a search failed: {type(error).__name__}: {error}")
        self.changed()
