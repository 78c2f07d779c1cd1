"""The games' own rules, gathered by topic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from drillbook.compare.rulesets import Ruleset
from drillbook.model.rulebook import COMMON
from drillbook.model.rules import Rule
from drillbook.orders.vocabulary import rules_of

TOPICS = {
    "measuring": "Measuring",
    "turning": "Turning",
    "terrain": "Terrain",
    "enemy": "Nearness to the enemy",
    "command": "Command",
    "charging": "Charging",
    "other": "Other rules",
}


@dataclass(frozen=True, slots=True)
class Topic:
    """Each game's rules on one subject, by the contender's id."""

    id: str
    rules: Mapping[str, Sequence[Rule]]

    @property
    def title(self) -> str:
        return TOPICS[self.id]


def by_topic(contenders: Sequence[Ruleset], topics: Sequence[str] = ()) -> list[Topic]:
    """The rules side by side. Those that every game has from the referee are left out."""
    common = set(COMMON)
    books = {
        each.id: [rule for rule in rules_of(each.system).values() if rule not in common]
        if each.system
        else []
        for each in contenders
    }
    return [
        Topic(topic, {id: [r for r in rules if _topic(r) == topic] for id, rules in books.items()})
        for topic in topics or TOPICS
    ]


def _topic(rule: Rule) -> str:
    return rule.topic if rule.topic in TOPICS else "other"
