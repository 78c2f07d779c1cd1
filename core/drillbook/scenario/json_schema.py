"""The JSON Schema of one system's scenarios, for editors."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from drillbook import limits
from drillbook.model.pieces import LEADER
from drillbook.model.settings import grid_of
from drillbook.model.system import System
from drillbook.orders.vocabulary import rules_of, terrain_of
from drillbook.scenario.schema import Scenario, Tape

Json = dict[str, Any]


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        # A count may be written as text, so the choices are not exclusive enough for `oneOf`.
        return {"anyOf": [self.generate_inner(each) for each in schema["choices"].values()]}

    def generate(
        self, schema: CoreSchema, mode: Literal["validation", "serialization"] = "validation"
    ) -> JsonSchemaValue:
        return dict(_without_python_bounds(super().generate(schema, mode)))


def schema_for(system: type[System]) -> Json:
    """The schema of a system's scenarios, as they are best written: the reader is more lenient."""
    schema = Scenario.model_json_schema(schema_generator=_Generator)
    parts: Json = schema["$defs"]
    profile, options, extras = (
        _plugin_schema(each, parts) for each in (system.Profile, system.Options, system.Extras)
    )
    top, unit = schema["properties"], parts["UnitEntry"]
    model = parts["ModelEntry"]["properties"]
    top |= {"system": {"const": system.id}, "options": options}
    top["orders"]["items"] = {"anyOf": [{"type": "string"}, top["orders"]["items"], _UNQUOTED]}
    for key in ("units", "terrain", "orders"):
        top[key]["maxItems"] = limits.LISTS[key]
    unit["properties"]["from"] = _plugin_schema(Tape, parts)
    unit["properties"] |= extras["properties"] | {"profile": profile}
    unit["properties"]["traits"] = {"type": "array", "items": _one_of(system.traits)}
    unit["required"] += [*extras.get("required", ()), *(["profile"] * ("required" in profile))]
    unit["additionalProperties"] = False
    model["profile"] = {key: value for key, value in profile.items() if key != "required"}
    model["role"] = _one_of((LEADER, *system.roles))
    terrain, own = parts["TerrainEntry"], _plugin_schema(system.TerrainExtras, parts)
    terrain["properties"] |= own["properties"] | {"kind": _one_of(terrain_of(system))}
    terrain["required"] += own.get("required", ())
    terrain["additionalProperties"] = False
    if grid_of(system):
        for keys in (unit["properties"], model, parts["Expectation"]["properties"]):
            keys["at"]["anyOf"].append({"type": "string"})
    parts["OrderEntry"]["properties"]["refused"] |= {"examples": sorted(rules_of(system))}
    heading = {"$schema": _Generator.schema_dialect, "title": f"A scenario for {system.name}"}
    return heading | schema | heading


_UNQUOTED = {"type": "object", "maxProperties": 1, "propertyNames": {"pattern": " "}}


def _one_of(words: Iterable[str]) -> Json:
    return {"enum": known} if (known := sorted(words)) else {"not": {}}


def _plugin_schema(model: type[BaseModel], parts: Json) -> Json:
    """A plugin's schema, with whatever it refers to added to `parts` under names of its own."""
    prefix = f"{model.__name__}."
    template = f"#/$defs/{prefix}{{model}}"
    schema = model.model_json_schema(ref_template=template, schema_generator=_Generator)
    parts |= {prefix + name: part for name, part in schema.pop("$defs", {}).items()}
    if "$ref" in schema:
        schema = dict(parts[schema["$ref"].rpartition("/")[2]])
    if not model.model_fields:
        schema.pop("description", None)
    return schema


def _without_python_bounds(schema: Any) -> Any:
    """pydantic leaves a bound that follows a validator under its own name, which is no keyword."""
    if isinstance(schema, list):
        return [_without_python_bounds(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    names = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
    return {
        names.get(key, key) if isinstance(value, int | float) else key: _without_python_bounds(
            value
        )
        for key, value in schema.items()
    }
