"""Adding, copying and deleting units, terrain, models and corners."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from drillbook import limits
from drillbook.editor.data import (
    Data,
    Edit,
    ItemRef,
    Kind,
    changed,
    fresh_name,
    in_turn_order,
    put,
    round_point,
    rounded,
    side_of,
)
from drillbook.editor.items import middle
from drillbook.editor.layout import Layout
from drillbook.editor.transform import corners_key, model_list, moved, size_text, with_models_listed
from drillbook.errors import InputError
from drillbook.geometry.poses import Point
from drillbook.model.pieces import LEADER
from drillbook.model.schema import key_of
from drillbook.orders.vocabulary import terrain_of
from drillbook.scenario.yaml_loader import plain
from drillbook.scenario.yaml_rewriter import normalised
from drillbook.words import fold

SHAPES = ("rectangle", "round", "polygon", "line")

_APART_INCHES = 1.5
_POLYGON = ((-4, -1), (-2, -3), (2, -3), (4, 0), (2, 3), (-2, 3))
_LINE = ((-6, 0), (0, 0), (6, 0))


def troops_of(layout: Layout) -> Mapping[str, Mapping[str, Any]]:
    """What a new unit may start as. A system that names no troops has a blank one."""
    return layout.rules.troops or {"unit": {}}


def unit_added(layout: Layout, troop: str, side: str, at: Point | None = None) -> Edit:
    """A new unit near a place, or in its side's half, facing the far edge."""
    width, depth = layout.position.size
    at = at or (width / 2, depth * (0.8 if layout.is_north(side) else 0.2))
    entry = {"name": troop, "side": side, "at": round_point(at)}
    entry = changed(entry, facing=180 if at[1] > depth / 2 else None)
    return _added(layout, "units", entry | normalised(plain(troops_of(layout)[troop])))


def terrain_added(layout: Layout, kind: str, shape: str, at: Point | None = None) -> Edit:
    """A new piece of terrain in one of the `SHAPES`, at a place or else near the middle."""
    x, y = at or (layout.position.size[0] / 2, layout.position.size[1] / 2)
    inch = round(2 * layout.inches(1)) / 2
    entry: Data = {"name": kind, "kind": kind}
    if shape in ("polygon", "line"):
        corners = _POLYGON if shape == "polygon" else _LINE
        entry[shape] = [round_point((x + dx * inch, y + dy * inch)) for dx, dy in corners]
    else:
        sizes = (6 * inch,) if shape == "round" else (6 * inch, 4 * inch)
        entry |= {"at": round_point((x, y)), "size": size_text(sizes)}
    if shape == "line":
        entry["width"] = rounded(
            inch * (3 if terrain_of(layout.rules)[kind].look == "road" else 0.5)
        )
    return _added(layout, "terrain", entry, exactly=at is not None)


def _added(layout: Layout, kind: Kind, entry: Data, *, exactly: bool = False) -> Edit:
    entries = layout.data.get(kind) or []
    if len(entries) >= limits.LISTS[kind]:
        raise InputError(f"{kind!r} may list at most {limits.LISTS[kind]:,}")
    ref = ItemRef(kind, len(entries))
    if entry.get("name") is not None:
        entry = entry | {"name": fresh_name(str(entry["name"]), layout.names(kind))}
    after = Layout(layout.data | {kind: [*entries, entry]}, layout.rules, layout)
    others = [
        shape
        for item in layout.items.values()
        if kind == "terrain" or not item.terrain or item.terrain.kind == "impassable"
        for shape in item.ground
    ]
    ground, clear = after.items[ref].ground, layout.inches(_APART_INCHES)
    east, north = (0.0, 0.0) if exactly else after.free_shift(ground, others, clear)
    return in_turn_order(moved(after, ref, round(east, 1), round(north, 1)), layout.sides)


def copied(layout: Layout, ref: ItemRef) -> Edit:
    """A copy of a thing or a model, beside it. A corner gets another after it."""
    item = layout.items[ref.whole]
    if ref.part is None:
        return _added(layout, ref.kind, item.entry)
    if len(item.parts) >= min(limits.POINTS, limits.UNIT_MODELS):
        raise InputError(f"{item.name} cannot have more than {len(item.parts):,}")
    part = item.parts[ref.part]
    if ref.kind == "terrain":
        key, corners = corners_key(item.entry), [each.pose.at for each in item.parts]
        n = ref.part + 1 if key == "polygon" else min(ref.part + 1, len(corners) - 1)
        corners.insert(n, middle([corners[n - 1], corners[n % len(corners)]]))
        entry = item.entry | {key: [round_point(each) for each in corners]}
        return Edit(put(layout.data, ref.where, entry), ref._replace(part=n))
    entry, taken = with_models_listed(item), {fold(each.name) for each in item.parts}
    others = [shape for each in layout.items.values() if each.models for shape in each.ground]
    east, north = layout.free_shift(part.ground, others, layout.inches(0.25))
    model = entry["models"][ref.part]
    model = changed(
        model,
        name=next(name for n in count(item.models + 1) if (name := f"m{n}") not in taken),
        at=round_point((part.pose.x + east, part.pose.y + north)),
        role=None if _leads(model) else model.get("role"),
    )
    entry = _with_models(entry, [*entry["models"], model])
    return Edit(put(layout.data, ref.where, entry), ref._replace(part=item.models))


def deleted(layout: Layout, ref: ItemRef) -> Edit:
    """Without a thing, a model or a corner. Raises `InputError` if too few corners would stay."""
    item = layout.items[ref.whole]
    if ref.part is None or len(item.parts) == 1:
        return in_turn_order(Edit(put(layout.data, ref.where, None)), layout.sides)
    if ref.kind == "terrain":
        key = corners_key(item.entry)
        if len(item.parts) <= (3 if key == "polygon" else 2):
            raise InputError(f"a {key} needs at least {len(item.parts)} points")
        entry = put(item.entry, (key, ref.part), None)
    else:
        entry = with_models_listed(item)
        models = put(entry["models"], (ref.part,), None)
        if _leads(entry["models"][ref.part]):
            models[0] = models[0] | {"role": LEADER}
        entry = _with_models(entry, models)
    return Edit(put(layout.data, ref.where, entry), ref._replace(part=max(0, ref.part - 1)))


def with_model_count_changed(layout: Layout, ref: ItemRef, *, more: bool) -> Edit:
    """A unit with one model more, or one fewer."""
    item, whole = layout.items[ref.whole], ref.whole
    if item.models == (limits.UNIT_MODELS if more else 1):
        return Edit(layout.data, whole)
    if item.placed:
        last = ref._replace(part=item.models - 1)
        return Edit((copied if more else deleted)(layout, last).data, whole)
    models: list[Data] | int = item.models + (1 if more else -1)
    if isinstance(item.entry.get("models"), list):
        listed = model_list(item)
        models = [*listed, changed(listed[-1], name=None, role=None)] if more else listed[:-1]
    return Edit(put(layout.data, ref.where, _with_models(item.entry, models)), whole)


def army_replaced(layout: Layout, side: str, units: Sequence[Data]) -> Edit:
    """With these units in place of a side's own."""
    kept = [entry for entry in layout.data.get("units") or () if side_of(entry) != fold(side)]
    return in_turn_order(
        Edit(layout.data | {"units": [*kept, *normalised(list(units))]}), layout.sides
    )


def _leads(model: Data) -> bool:
    return key_of(model.get("role", "")) == LEADER


def _with_models(entry: Data, models: list[Data] | int) -> Data:
    """An entry with other models. It cannot have started with fewer than it has."""
    size, started = models if isinstance(models, int) else len(models), entry.get("started")
    outgrown = isinstance(started, int) and started < size
    return changed(entry, models=models, started=None if outgrown else started)
