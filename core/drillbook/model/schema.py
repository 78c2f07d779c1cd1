"""Validation for what a plugin reads from a scenario: profiles, options and extra keys."""

from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from drillbook.geometry.lengths import Measure, parse_count, parse_length
from drillbook.words import fold


def measure_of(info: ValidationInfo) -> Measure:
    """The measure of bare numbers in the scenario being read."""
    measure: Measure = (info.context or {}).get("measure", "in")
    return measure


def read_length(value: object, info: ValidationInfo) -> float:
    return parse_length(value, measure_of(info))


Length = Annotated[
    float, Field(ge=0), BeforeValidator(read_length, json_schema_input_type=float | str)
]
"""A field that takes `4`, `4"`, `10cm` or `2½`, and holds it in the system's measure."""

Count = Annotated[int, Field(ge=0), BeforeValidator(parse_count, json_schema_input_type=int | str)]
"""A field that takes a whole number, or a die score such as `3+`."""


def key_of(text: object) -> str:
    """A key or keyword as it is compared: any letter case, with spaces, `_` or `-`."""
    return fold(str(text)).replace("_", "-").replace(" ", "-")


def _has_choices(annotation: object) -> bool:
    return get_origin(annotation) is Literal or any(map(_has_choices, get_args(annotation)))


class Schema(BaseModel):
    """The base of a system's `Profile`, `Options` and `Extras`.

    A field `road_dash` is written `road-dash`. Keys and `Literal` choices match in any letter
    case, and unknown keys, NaN and infinity are refused. It is a pydantic model, so
    `Field(le=4)` and validators work. A field's docstring is its help in forms and editors.
    """

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        alias_generator=lambda name: name.rstrip("_").replace("_", "-"),
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = {field.alias: field for field in cls.model_fields.values()}
        folded: dict[str, object] = {}
        for written, value in data.items():
            key = key_of(written)
            if key in folded:
                raise ValueError(f"{key!r} is given twice")
            chosen = isinstance(value, str) and key in fields
            folded[key] = (
                key_of(value) if chosen and _has_choices(fields[key].annotation) else value
            )
        return folded
