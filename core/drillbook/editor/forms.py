"""The forms for a unit, a model, a piece of terrain and the table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from drillbook.editor.data import Data, Edit, ItemRef, get, in_turn_order, put, side_of, sides_of
from drillbook.editor.fields import NO, YES, FormField, schema_fields, with_answers
from drillbook.editor.layout import Layout
from drillbook.editor.transform import with_models_listed
from drillbook.model.pieces import LEADER
from drillbook.orders.vocabulary import terrain_of
from drillbook.words import fold

_BASE = "Front x depth, as in 25x50mm or 42x75mm oval. One length is a round base."
_FACING = "Degrees clockwise from north."
_AT = "Its centre: how far east, and how far north, of the south-west corner."
_FIRST = ("sides", "first")


class EditForm:
    """The fields for a unit, a model or a piece of terrain, or with no `ref` for the table."""

    def __init__(self, layout: Layout, ref: ItemRef | None) -> None:
        self.layout, self.data = layout, layout.data
        self.ref = ref = ref.whole if ref and ref.kind == "terrain" else ref
        self.title = layout.name(ref) if ref else "The table"
        if ref is None:
            # Sides are not in a scenario but for their units, so the form has a key of its own.
            names = {str(n): {"name": side} for n, side in enumerate(layout.sides)}
            self.data = self.data | {"sides": names | {"first": layout.sides[0]}}
            fields = self._table_fields()
        elif ref.kind == "terrain":
            fields = self._terrain_fields(ref)
        elif ref.part is None:
            fields = self._unit_fields(ref)
        else:
            self.data = put(self.data, ref.where, with_models_listed(layout.items[ref.whole]))
            fields = self._model_fields(ref, ref.part)
        self.fields = list(fields)
        self.fields += self._fields_for_faults()

    def edit(self, answers: Mapping[FormField, str]) -> Edit:
        """The data with some answers, whether or not they are sound."""
        data = with_answers(self.data, answers)
        if data == self.data:
            return Edit(self.layout.data, self.ref)
        if self.ref is None:
            return self._with_sides(data)
        if self.ref.part is not None:
            data = self._one_leader(data, self.ref, self.ref.part)
        return in_turn_order(Edit(data, self.ref), self.layout.sides)

    def _table_fields(self) -> Iterator[FormField]:
        rules, layout = self.layout.rules, self.layout
        yield FormField("title", ("title",))
        yield FormField("description", ("description",), about="A few lines for the player.")
        yield FormField("size", ("table",), "", "Width x depth, as in 72x48 or 6x4ft.", rules.table)
        yield FormField("seed", ("seed",), "", "The same seed rolls the same dice.", "0")
        with_units = [side for side in layout.sides if layout.army(side)]
        for n, side in enumerate(layout.sides):
            if side in with_units:
                yield FormField(
                    side, ("sides", str(n), "name"), "Sides", "Another name for it.", side
                )
        if len(with_units) > 1:
            yield FormField("first turn", _FIRST, "Sides", choices=tuple(layout.sides))
        yield from schema_fields(rules.Options, self.data, ("options",), "Options")

    def _terrain_fields(self, ref: ItemRef) -> Iterator[FormField]:
        entry, at, kinds = get(self.data, ref.where), ref.where, terrain_of(self.layout.rules)
        yield FormField("name", (*at, "name"), usual=self.title)
        yield FormField("kind", (*at, "kind"), choices=tuple(kinds))
        if entry.get("line"):
            yield FormField("width", (*at, "width"), usual="0.5in")
        elif entry.get("cells"):
            yield FormField("cells", (*at, "cells"), about="The cells that it fills: C4 C5 D4.")
        elif not entry.get("polygon"):
            yield FormField("at", (*at, "at"), "", _AT, kind="place")
            yield FormField("size", (*at, "size"), about="Width x depth, or a diameter.")
            yield FormField("facing", (*at, "facing"), "", _FACING, "0")
        about = "Whether it hides what is behind it. Blank is as usual for its kind."
        yield FormField(
            "blocks-sight", (*at, "blocks-sight"), "", about, "", ("", NO, YES), "truth"
        )
        yield from schema_fields(self.layout.rules.TerrainExtras, self.data, at, "More")

    def _unit_fields(self, ref: ItemRef) -> Iterator[FormField]:
        rules, item, at = self.layout.rules, self.layout.items[ref], ref.where
        yield FormField("name", (*at, "name"))
        yield FormField("side", (*at, "side"), choices=tuple(self.layout.sides))
        if not isinstance(item.entry.get("models"), list):
            yield FormField("models", (*at, "models"), "", "How many it has.", "1")
        if not item.placed:
            yield FormField("files", (*at, "files"), "", "How many models wide.", str(item.files))
        yield FormField("base", (*at, "base"), "", _BASE, rules.base)
        if not item.placed:
            yield FormField("at", (*at, "at"), "", _AT, kind="place")
        yield FormField("facing", (*at, "facing"), "", _FACING, "0")
        yield from schema_fields(rules.Profile, self.data, (*at, "profile"), "Profile")
        for trait in sorted(rules.traits):
            yield FormField(trait, (*at, "traits"), "Traits", choices=(NO, YES), kind="word")
        yield from schema_fields(rules.Extras, self.data, at, "More")
        yield FormField("started", (*at, "started"), "So far", "Its size before losses.")
        about = "What has already happened to it, with commas between."
        yield FormField("marks", (*at, "marks"), "So far", about)

    def _model_fields(self, ref: ItemRef, part: int) -> Iterator[FormField]:
        rules, at = self.layout.rules, (*ref.where, "models", part)
        unit = {field.where[2:]: field for field in self._unit_fields(ref.whole)}
        own = [
            FormField("base", (*at, "base"), "", _BASE),
            FormField("facing", (*at, "facing"), "", _FACING),
            *schema_fields(rules.Profile, self.data, (*at, "profile"), "Profile"),
        ]
        yield FormField("name", (*at, "name"))
        yield FormField("role", (*at, "role"), choices=("", LEADER, *rules.roles))
        yield FormField("at", (*at, "at"), "", _AT, kind="place")
        for field in own:
            same = unit.get(field.where[len(at) :], field)
            yield replace(field, usual=same.read(self.data) or same.usual)

    def _fields_for_faults(self) -> list[FormField]:
        """A field for each faulty value that has no other, so that any fault can be mended."""
        found: dict[tuple[str | int, ...], FormField] = {}
        for problem in self.layout.problems:
            where, own = tuple(problem.where), problem.ref == (self.ref and self.ref.whole)
            value = get(self.data, where)
            if not own or value is None or len(where) <= 2 * bool(self.ref):
                continue
            # An unknown trait is in a list that has a field only for each known one.
            if not any(f.where == where and f.kind != "word" for f in self.fields):
                label = next(key for key in reversed(where) if isinstance(key, str))
                field = FormField(label, where, "Faulty", "Mend it, or blank it to remove it.")
                nested = isinstance(value, list | dict)
                found[where] = replace(field, kind="nested") if nested else field
        return list(found.values())

    def _with_sides(self, data: Data) -> Edit:
        old, form = self.layout.sides, data["sides"]
        new = [get(form, (str(n), "name")) or side for n, side in enumerate(old)]
        # A name on its way to being typed must not merge two armies.
        new = new if len(set(map(fold, new))) == len(new) else old
        renamed = {fold(was): now for was, now in zip(old, new, strict=True) if was != now}
        data = put(data, ("sides",), None)
        for n, entry in enumerate(data.get("units") or ()):
            if side_of(entry) in renamed:
                data = put(data, ("units", n, "side"), renamed[side_of(entry)])
        first = renamed.get(fold(str(form["first"])), str(form["first"]))
        return in_turn_order(Edit(data), [first, *(s for s in sides_of(data) if s != first)])

    @staticmethod
    def _one_leader(data: Data, ref: ItemRef, part: int) -> Data:
        models = get(data, (*ref.where, "models"))
        for n, model in enumerate(models):
            if n != part and model.get("role") == models[part].get("role") == LEADER:
                data = put(data, (*ref.where, "models", n, "role"), None)
        return data
