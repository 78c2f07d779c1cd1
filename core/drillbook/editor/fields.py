"""The fields of a form, made from schemas, and what typing in them does to the data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from drillbook.editor.data import Data, get, put
from drillbook.errors import InputError
from drillbook.geometry.lengths import show
from drillbook.model.schema import key_of
from drillbook.scenario.documents import parse
from drillbook.scenario.text import CONTROL
from drillbook.scenario.yaml_rewriter import TEXT_KEYS, normalised
from drillbook.scenario.yaml_writer import scenario_text

YES, NO = "yes", "no"

Path = tuple[str | int, ...]

_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class FormField:
    """One value in a form. `usual` is what holds if it is left blank."""

    label: str
    where: Path
    group: str = ""
    about: str = ""
    usual: str = ""
    choices: Sequence[str] = ()
    kind: Literal["text", "truth", "word", "place", "nested"] = "text"
    """A `word` is its label's being in a list. A `nested` value is typed as YAML."""

    vital: bool = False
    """Whether the item of a list that it is in goes when it is blanked."""

    def read(self, data: Data) -> str:
        """Its value in some data, as text."""
        value = get(data, self.where)
        if self.kind == "word":
            return YES if self.label in _words(value) else NO
        text = text_of(value, self.where)
        if self.kind == "place" and isinstance(value, list):
            return " ".join(map(text_of, value))
        if self.kind == "truth" and text:
            return YES if text.lower() in (YES, "true", "on", "y", "t", "1") else NO
        matching = (each for each in self.choices if key_of(each) == key_of(text))
        return next(matching, text) or (self.usual if self.choices else "")

    def write(self, data: Data, text: str) -> Data:
        """The data with this value, which need not be a sound one."""
        value: Any = CONTROL.sub("", text).strip() or None
        if self.kind == "word":
            others = [word for word in _words(get(data, self.where)) if word != self.label]
            value = [*others, *[self.label] * (text == YES)]
        elif self.choices and text == self.usual:
            value = None
        elif self.kind == "truth":
            value = text == YES
        elif value and self.kind == "place":
            numbers = [_parse_value(each, nested=False) for each in re.split(r",?\s+", value)]
            plain = len(numbers) == 2 and not any(isinstance(each, str) for each in numbers)
            value = numbers if plain else value
        elif value and self.where[-1] not in TEXT_KEYS:
            value = _parse_value(value, nested=self.kind == "nested")
        written: Data = put(data, self.where, value)
        return written


def with_answers(data: Data, answers: Mapping[FormField, str]) -> Data:
    """The data with every answer that differs from it."""
    new = {field: text for field, text in answers.items() if text != field.read(data)}
    gone = [field.where[:-1] for field, text in new.items() if field.vital and not text.strip()]
    for field, text in new.items():
        data = field.write(data, text)
    for where in sorted(gone, key=lambda where: where[-1], reverse=True):
        data = put(data, where, None)
    return data


def text_of(value: Any, where: Path = ()) -> str:
    """A value as it is typed."""
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, list) and where and where[-1] in ("size", "base", "body", "table"):
        return "x".join(map(str, value))
    if isinstance(value, list | dict):
        # As an order, any value is written on one line.
        return scenario_text({"orders": [value]}).partition("- ")[2].strip()
    return "" if value is None else " ".join(str(value).split())


def schema_fields(schema: type[BaseModel], data: Data, where: Path, group: str) -> list[FormField]:
    """A field for each value in a schema. A list has its items in `data`, and a blank one."""
    whole = _json_schema(schema)
    fields = list(_object_fields(whole, whole.get("$defs", {}), data, where, group))
    groups = list(dict.fromkeys([group, *(field.group for field in fields)]))
    return sorted(fields, key=lambda field: groups.index(field.group))


@cache
def _json_schema(schema: type[BaseModel]) -> Data:
    return schema.model_json_schema()


def _object_fields(
    schema: Data, defs: Data, data: Data, where: Path, group: str
) -> Iterator[FormField]:
    for key, written in schema.get("properties", {}).items():
        path, options = (*where, key), _types(written, defs)
        inner = next((each for each in options if "properties" in each), None)
        listed = (each for option in options for each in _types(option.get("items", {}), defs))
        item = next((each for each in listed if "properties" in each), None)
        if inner and len(path) < _DEEPEST:
            yield from _object_fields(inner, defs, data, path, key.capitalize())
        elif item and len(path) < _DEEPEST:
            size = len(items) if isinstance(items := get(data, path), list) else 0
            for n in range(size + 1):
                title = f"{key.capitalize()}: {n + 1 if n < size else 'add one'}"
                for field in _object_fields(item, defs, data, (*path, n), title):
                    vital = n < size and list(field.where[len(path) + 1 :]) == item.get("required")
                    about = "Blank it to remove this one." if vital else written.get("description")
                    yield replace(field, vital=vital, about=field.about or about or "")
        else:
            yield _field(key, written, options, path, group)


def _types(schema: Data, defs: Data) -> list[Data]:
    """The types that a value may have."""
    if "$ref" in schema:
        return _types(defs[schema["$ref"].rpartition("/")[2]], defs)
    if "anyOf" in schema:
        return [option for each in schema["anyOf"] for option in _types(each, defs)]
    return [] if schema.get("type") == "null" else [schema]


def _field(key: str, schema: Data, options: Sequence[Data], where: Path, group: str) -> FormField:
    default = schema.get("default")
    usual = show(default) if isinstance(default, float) else text_of(default)
    field = FormField(key, where, group, " ".join(schema.get("description", "").split()), usual)
    types, blank = {each.get("type") for each in options}, [""] * (not usual)
    if types == {"boolean"}:
        return replace(field, kind="truth", choices=(*blank, NO, YES))
    if options and all("enum" in each or "const" in each for each in options):
        choices = [text_of(one) for each in options for one in each.get("enum") or [each["const"]]]
        return replace(field, choices=(*blank, *choices))
    return replace(field, kind="nested") if types & {"array", "object"} else field


def _words(value: Any) -> list[str]:
    words = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else ()
    return [key_of(word) for word in words if str(word).strip()]


def _parse_value(text: str, *, nested: bool) -> Any:
    """A number if it is plainly one, and otherwise text for the schema to read."""
    if nested:
        with suppress(InputError):
            flow = text if text[0] in "[{" else f"[{text}]"
            return normalised(parse(f"value: {flow}".encode(), "").data["value"])
    for number in (int, float):
        with suppress(ValueError):
            if str(value := number(text)) == text and abs(value) < 1e15:
                return value
    return text
