"""Checking a document against schemas, gathering every fault with its line."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from drillbook import limits
from drillbook.errors import Fault, InputError
from drillbook.geometry.grids import Grid
from drillbook.geometry.lengths import Measure
from drillbook.model.schema import key_of
from drillbook.scenario.documents import Document, Where
from drillbook.scenario.schema import without_blanks
from drillbook.words import suggest

M = TypeVar("M", bound=BaseModel)

_LONGEST_MESSAGE = 400
_WANTED = {
    "bool": "true or false",
    "dict": "keys and values, such as {key: value}",
    "model": "keys and values, such as {key: value}",
    "float": "a number",
    "finite": "a number",
    "int": "a whole number",
    "list": "a list, with `- ` before each item or [ ] round them",
    "tuple": "a list, such as [1, 2]",
    "string": "text",
}
_BOUNDS = {
    "greater_than": "must be more than {gt:,g}",
    "greater_than_equal": "must be at least {ge:,g}",
    "less_than": "must be less than {lt:,g}",
    "less_than_equal": "may be at most {le:,g}",
}
_LENGTHS = {
    "too_short": "needs at least {min_length:,}, not {actual_length}",
    "too_long": "may list at most {max_length:,}",
    "string_too_long": "may have at most {max_length:,} characters",
}


class Checker:
    """The faults found so far in one document."""

    def __init__(self, document: Document, measure: Measure = "in") -> None:
        self.document, self.measure = document, measure
        self.grid: Grid | None = None
        self.faults: list[Fault] = list(document.faults)

    def fault(self, where: Where, message: str) -> None:
        """Note a fault. Raises `InputError` once there are too many to be worth reading."""
        if len(message) > _LONGEST_MESSAGE:
            message = f"{message[: _LONGEST_MESSAGE // 2]}…{message[-_LONGEST_MESSAGE // 2 :]}"
        if len(self.faults) >= limits.FAULTS:
            raise InputError(*self._sorted(), Fault("there are more faults", self.document.name))
        self.faults.append(self.document.fault(where, message))

    def validate(
        self, schema: type[M], data: Any, where: Where = (), also: Iterable[str] = ()
    ) -> M | None:
        """The data as a schema's instance, or None once its faults are noted.

        `also` are other keys that are valid beside its own, to suggest for a misspelt one.
        """
        return self._validate(schema, data, where, tuple(also))[0]

    def validate_partly(
        self, schema: type[M], data: Any, where: Where, placeholders: Mapping[str, Any]
    ) -> tuple[M | None, set[str]]:
        """The data without its faulty keys, so that checking can go on, and which those are.

        `placeholders` take the place of required keys that are faulty or missing.
        """
        whole, faulty_keys = self._validate(schema, data, where, ())
        if whole is not None or not isinstance(data, dict):
            return whole, faulty_keys
        sound = {
            key_of(key): value for key, value in data.items() if key_of(key) not in faulty_keys
        }
        try:
            return schema.model_validate(
                {**placeholders, **sound}, context=self._context
            ), faulty_keys
        except ValidationError:
            return None, faulty_keys

    def finish(self) -> None:
        """Raise `InputError` if there are any faults."""
        if self.faults:
            raise InputError(*self._sorted())

    def _sorted(self) -> list[Fault]:
        return sorted(dict.fromkeys(self.faults), key=lambda each: each.line or 0)

    @property
    def _context(self) -> dict[str, object]:
        return {"measure": self.measure, "grid": self.grid}

    def _validate(
        self, schema: type[M], data: Any, where: Where, also: Sequence[str]
    ) -> tuple[M | None, set[str]]:
        try:
            return schema.model_validate(without_blanks(schema, data), context=self._context), set()
        except ValidationError as error:
            errors = error.errors(include_url=False)[: 5 * limits.FAULTS]
        found: dict[tuple[str | int, ...], ErrorDetails] = {}
        for each in errors:
            # Each choice of a union fails in its own words, and a validator's are the clearest.
            path = _path(data, each)
            if path not in found or (each["type"] == "value_error" != found[path]["type"]):
                found[path] = each
        outer = {path[:n] for path in found for n in range(len(path))}
        meant = {
            (*path[:-1], close)
            for path, each in found.items()
            if each["type"] == "extra_forbidden"
            for close in difflib.get_close_matches(
                str(path[-1])[:80], keys_at(schema, path[:-1]), 1
            )
        }
        for path, each in found.items():
            if path not in outer and not (each["type"] == "missing" and path in meant):
                known = [*keys_at(schema, path[:-1]), *(also if len(path) == 1 else ())]
                self.fault((*where, *path), _message(each, (*where, *path), known))
        return None, {key_of(path[0]) for path in found if path}


def keys_at(schema: type[BaseModel], path: Where = ()) -> list[str]:
    """The keys that are valid at a place within a schema."""
    schemas = [schema]
    for key in path:
        fields = [field for each in schemas for name, field in _fields(each) if name == key]
        if fields:
            schemas = [inner for field in fields for inner in _schemas_in(field.annotation)]
    return [name for each in schemas for name, _ in _fields(each)]


def _fields(schema: type[BaseModel]) -> list[tuple[str, Any]]:
    return [(field.alias or name, field) for name, field in schema.model_fields.items()]


def _schemas_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type(BaseModel)):
        yield annotation
    for inner in get_args(annotation):
        yield from _schemas_in(inner)


def _path(data: Any, error: ErrorDetails) -> tuple[str | int, ...]:
    """An error's place in the data, without the names that pydantic gives to a union's choices."""
    path: list[str | int] = []
    for n, key in enumerate(error["loc"], 1):
        inside: Sequence[Any] = ()
        if isinstance(data, dict) and isinstance(key, str):
            written = (each for each in data if key_of(each) == key)
            inside = [data[each] for each in ([key] if key in data else islice(written, 1))]
        elif isinstance(data, list | tuple) and isinstance(key, int):
            inside = data[key : key + 1]
        if inside or (n == len(error["loc"]) and error["type"] == "missing"):
            path.append(key)
            data = inside[0] if inside else None
    return tuple(path)


def _message(error: ErrorDetails, path: Where, known: Sequence[str]) -> str:
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    key = next((key for key in path[::-1] if isinstance(key, str)), "scenario")
    shown = {dict: "a mapping", list: "a list", type(None): "nothing"}.get(type(value), repr(value))
    if kind == "extra_forbidden":
        hint = suggest(key, known)
        name, colon, rest = key.partition(":")
        if colon and name in known:
            hint = f"put a space after the colon, as in `{name}: {rest}`"
        elif key in ("ranks", "rows", "width", "frontage") and "files" in known:
            hint = "give 'files', which is how many models wide it is"
        elif value is None and not hint.startswith("did"):
            hint = f"if it is part of the text before it, put that in quotes. Otherwise {hint}"
        return f"unknown key {key!r}: {hint}"
    if kind == "missing":
        return f"{key!r} is missing"
    if kind == "literal_error":
        choices = [each.strip("' ") for each in context["expected"].replace(" or ", ",").split(",")]
        return f"unknown {key} {shown}: {suggest(str(value), choices)}"
    if kind in _BOUNDS and all(isinstance(each, int | float) for each in context.values()):
        return f"{key!r} {_BOUNDS[kind].format(**context)}, not {shown}"
    if kind in _LENGTHS:
        kind = "string_too_long" if kind == "too_long" and isinstance(value, str) else kind
        return f"{key!r} {_LENGTHS[kind].format(**context)}"
    noun, _, how = kind.partition("_")
    if noun in _WANTED and how in ("type", "parsing", "number", "from_float"):
        subject = f"each item of {key!r}" if isinstance(path[-1], int) else repr(key)
        return f"{subject} must be {_WANTED[noun]}, not {shown}"
    return f"{key}: {error['msg'].removeprefix('Value error, ')}"
