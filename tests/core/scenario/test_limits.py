import json
import tracemalloc

import pytest

from drillbook import limits, load
from drillbook.scenario import documents
from tests.core.scenario.samples import DICEY, Dicey, faults, written

HEAD = "system: small-table\n"


def bomb(levels, leaf="x"):
    rows = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, levels))
    return f"a0: &a0 {leaf}\n{''.join(rows)}"


def army(units, models):
    return [
        {"name": n, "side": "a", "at": [n % 40 * 2 + 1, n // 40 * 2 + 1], "models": models}
        for n in range(units)
    ]


PAST_THE_LIMITS = {
    "size": (lambda: "#" * (limits.FILE_BYTES + 1), "at most 10 MB"),
    "alias bomb": (lambda: bomb(30), "aliases stand for more"),
    "text bomb": (lambda: bomb(5, "x" * 20_000), "aliases stand for more"),
    "alias loop": (lambda: "a: &a [*a]", "nothing before *a"),
    "alias chain": (lambda: bomb(50).replace(", *", " #").replace("]", "\n ]"), "40 deep"),
    "brackets": (lambda: "a: " + "[" * 60 + "]" * 60, "40 deep"),
    "dashes": (lambda: "- " * 5000, "40 deep"),
    "JSON nesting": (lambda: '{"a": ' + "[" * 99 + "]" * 99 + "}", "40 deep"),
    "JSON values": (lambda: '{"a": [' + "[]," * 10**6 + "[]]}", "300,000 values"),
    "values": (lambda: "a: [" + "1," * 10**6 + "]", "300,000 values"),
    "lines": (lambda: "\n" * 10**6, "as many lines"),
    "models": (lambda: HEAD + "units: [{name: a, side: a, models: 1000000}]", "at most 1,000,"),
    "all models": (lambda: json.dumps(DICEY | {"units": army(11, 1000)}), "10,000 models"),
    "units": (lambda: json.dumps(DICEY | {"units": army(1001, 1)}), "'units' may list at most"),
    "name": (lambda: HEAD + f"units: [{{name: {'a' * 201}, side: a}}]", "200 characters"),
    "points": (lambda: json.dumps({"polygon": [[1, 1]] * 1001}), "at most 1,000"),
    "dice": (lambda: json.dumps({"dice": [1] * 100_001}), "at most 100,000"),
}


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_a_file_past_a_limit_is_refused_in_little_memory(tmp_path, case):
    make, words = PAST_THE_LIMITS[case]
    path = written(tmp_path, make())
    tracemalloc.start()
    try:
        found = faults(path, Dicey)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert any(words in message for _, message in found), found
    assert peak < 3 * limits.FILE_BYTES


@pytest.mark.parametrize("text", ["orders:\n- a\n- b\n- c\n", "orders: [a, b,\n\n\n  c]"])
def test_orders_are_counted_however_they_are_written(tmp_path, monkeypatch, text):
    monkeypatch.setattr(limits, "ORDERS", 2)
    monkeypatch.setitem(limits.LISTS, "orders", 2)
    assert faults(written(tmp_path, text)) == [(4, "'orders' may list at most 2")]


def test_a_scenario_at_the_limits_is_taken():
    unit = DICEY["units"][0] | {"models": 1000, "files": 40, "base": "1mm"}
    assert load(DICEY | {"units": [unit]}, system=Dicey).unit("a").size == 1000
    assert len(documents.read({"polygon": [[1, 1]] * 1000}).data["polygon"]) == 1000
    assert documents.parse(b"a: " + b"[" * 40 + b"]" * 40, "").data


def test_data_that_holds_itself_is_refused():
    loop = {"system": "small-table"}
    loop["options"] = loop
    assert "40 deep" in faults(loop)[0][1]


def test_a_heap_of_faults_is_cut_short():
    heap = [{"name": n, "side": "a", "at": [9, 9]} for n in range(300)]
    found = faults(DICEY | {"units": heap}, Dicey)
    assert (len(found), found[-1][1]) == (limits.FAULTS + 1, "there are more faults")
