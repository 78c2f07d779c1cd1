"""The special rule Dismount, by which riders become infantry for good."""

from collections.abc import Iterator

from drillbook import Breach, Finding, Ghost, Manoeuvre, Order, Position, Unit
from drillbook_flames_of_war import rules
from drillbook_flames_of_war.moves import LAST_ORDER
from drillbook_flames_of_war.profiles import inches

_SPEEDS = {"tactical": 8, "terrain_dash": 8, "country_dash": 12, "road_dash": 12}


class GoOnFoot(Manoeuvre):
    verb = "go-on-foot"
    summary = "As the Movement Step starts, become infantry for the rest of the game."
    uses = None

    def fits(self, unit: Unit) -> bool:
        return rules.DISMOUNT.id in unit.traits and not any(
            t.profile.passengers for t in unit.models
        )

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        name, verb = position.notes.get(LAST_ORDER, ("", self.verb))
        if position.turn and verb not in (self.verb, "ambush"):
            yield rules.DISMOUNT.breach(f"the Movement Step has begun, with an order to {name}")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        unit = position.unit(order.unit)
        speeds = {key: inches(position, figure) for key, figure in _SPEEDS.items()}
        card = {"type": "infantry", "cross": "auto", **speeds}
        teams = (team.changed(profile=team.profile.model_copy(update=card)) for team in unit.models)
        traits = unit.traits - {rules.DISMOUNT.id, "cavalry", "unarmoured"}
        profile = unit.profile.model_copy(update=card)
        yield Ghost(unit.with_models(*teams).changed(profile=profile, traits=traits))
        yield rules.DISMOUNT.remark(f"{unit.name} is infantry from now on")
