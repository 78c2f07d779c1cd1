"""What can be seen to be wrong with a system before it is played."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import get_args

from drillbook.model.forms import Form
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.mission import DEPLOYMENT
from drillbook.model.rulebook import COMMON
from drillbook.model.rules import Origin, Rule, Topic
from drillbook.model.schema import Schema
from drillbook.model.settings import Look, TerrainKind
from drillbook.model.system import API_VERSION, System
from drillbook.model.turn_order import TurnOrder
from drillbook.words import suggest

ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_TAKEN = ("lose", "mark", "unmark")


def protocol_faults(system: object) -> Iterator[str]:
    """Each way in which a class breaks the `System` protocol."""
    if not (isinstance(system, type) and issubclass(system, System)):
        yield f"register_systems must return subclasses of System, and {system!r} is not one"
        return
    if not isinstance(system.api, int) or system.api > API_VERSION:
        yield f"it needs plugin API {system.api}, and this Drillbook has {API_VERSION}: upgrade it"
        return
    if not ID.fullmatch(str(getattr(system, "id", ""))):
        yield f"{system.__name__}.id must be lower-case words joined by hyphens"
    if not getattr(system, "name", ""):
        yield f"{system.__name__} has no name"
    if system.measure not in ("in", "cm"):
        yield f"the measure must be 'in' or 'cm', not {system.measure!r}"
    for name in ("phases", "traits", "roles", "turn_marks", "waives"):
        if isinstance(getattr(system, name), str):
            yield f"{name} must be a tuple of names, not one string: add a comma"
    if not isinstance(system.turn_order, TurnOrder):
        yield f"turn_order must be a TurnOrder, and {system.turn_order!r} is not one"
        return
    phases = (*system.turn_order.before_game, *system.phases)
    if not system.phases or len(set(phases)) < len(phases):
        yield "there must be at least one phase, and no two of the same name"
    yield from _schemas(system)
    for kind, what in system.terrain.items():
        if not isinstance(what, TerrainKind):
            yield f"the terrain {kind!r} must be a TerrainKind"
        else:
            yield from _among(f"the look of {kind!r}", what.look, get_args(Look))
    for going, kind in system.going.items():
        yield from _among(f"the going {going!r}", kind, (*system.terrain, "impassable"))
    yield from _rules(system)
    for manoeuvre in system.manoeuvres:
        yield from _manoeuvre(manoeuvre, (*phases, DEPLOYMENT))
        for name in getattr(manoeuvre, "spends", ()):
            yield from _among(f"what {type(manoeuvre).__name__} spends", name, system.resources)


def _among(what: str, value: str, valid: Collection[str]) -> Iterator[str]:
    if value not in valid:
        yield f"{what} cannot be {value!r}: {suggest(str(value), valid)}"


def _schemas(system: type[System]) -> Iterator[str]:
    for name in ("Profile", "Options", "Extras", "TerrainExtras"):
        schema = getattr(system, name)
        if not (isinstance(schema, type) and issubclass(schema, Schema)):
            yield f"{name} must be a subclass of Schema"
        elif name == "Options":
            fields = schema.model_fields.items()
            yield from (f"the option {key} needs a default" for key, f in fields if f.is_required())


def _rules(system: type[System]) -> Iterator[str]:
    rules = list(system.rules)
    if strays := [rule for rule in rules if not isinstance(rule, Rule)]:
        yield f"rules must hold Rule objects, and {strays[0]!r} is not one"
        return
    for rule, times in Counter(rules).items():
        if not ID.fullmatch(rule.id) or times > 1:
            yield f"the rule id {rule.id!r} must be lower-case words joined by hyphens, used once"
        yield from _among(f"the topic of {rule.id!r}", rule.topic, get_args(Topic))
        yield from _among(f"the origin of {rule.id!r}", rule.origin, get_args(Origin))
    known = [rule.id for rule in (*rules, *COMMON)]
    for waived in () if isinstance(system.waives, str) else system.waives:
        if waived not in known:
            yield f"it waives an unknown rule {waived!r}: {suggest(waived, known)}"


def _manoeuvre(manoeuvre: object, phases: Collection[str]) -> Iterator[str]:
    if not isinstance(manoeuvre, Manoeuvre):
        yield f"manoeuvres must hold instances, such as Move(), and {manoeuvre!r} is not one"
        return
    name, verb = type(manoeuvre).__name__, str(getattr(manoeuvre, "verb", ""))
    if not ID.fullmatch(verb) or verb in _TAKEN:
        yield f"{name}.verb must be a lower-case word, and none of {', '.join(_TAKEN)}"
    if isinstance(manoeuvre.phases, str):
        yield f"{name}.phases must be a tuple of names, not one string: add a comma"
    else:
        for phase in manoeuvre.phases:
            if phase not in phases:
                yield f"{name} has an unknown phase {phase!r}: {suggest(phase, phases)}"
    forms = manoeuvre.steps if isinstance(manoeuvre.steps, tuple | list) else [None]
    if not all(isinstance(form, Form) for form in (*forms, *filter(None, [manoeuvre.argument]))):
        yield f"{name}.steps must be a tuple of Forms, and its argument a Form"
    elif manoeuvre.charges and "UNIT" not in getattr(manoeuvre.argument, "usage", ""):
        yield f"{name} charges, so its argument must name a UNIT"
