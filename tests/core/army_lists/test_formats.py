import tracemalloc
import zipfile

import pytest

from drillbook import InputError, limits
from drillbook.army_lists.reading import parse_roster
from tests.core.army_lists.lists import HOST, as_json, as_xml, entry, roster, zipped


@pytest.mark.parametrize(
    "raw",
    [
        as_xml(HOST),
        as_xml(HOST, "utf-16"),
        as_xml(HOST, "cp1250"),
        b"\xef\xbb\xbf" + as_xml(HOST),
        as_xml(HOST).decode().encode("cp1252"),
        zipped(("another name.ros", as_xml(HOST)), ("__MACOSX/._another name.ros", b"x")),
    ],
    ids=lambda _: "",
)
def test_every_format_gives_the_same_list(raw):
    read = parse_roster(raw, "list")
    assert read == parse_roster(as_json(HOST), "list")
    assert (read.name, read.game, len(read.selections)) == ("Höst", "A game", 11)


def test_forces_may_be_nested_and_a_players_own_name_is_kept():
    tree = {
        "forces": [roster(entry("Pikes") | {"customName": "Old Guard"}, entry("None", number=0))]
    }
    assert [each.name for each in parse_roster(as_json(tree), "list").selections] == ["Old Guard"]


def nested(depth):
    return entry("a", "unit", 1, *([nested(depth - 1)] if depth else []))


BAD = {
    "empty": (lambda: b"", "not an army list"),
    "catalogue": (lambda: b"<catalogue/>", "not an army list"),
    "XML": (lambda: b"<?xml version='1.0'?>\n<roster>\n</forces>", "list:3: this is not valid XML"),
    "JSON": (lambda: b'{\n"roster": }', "list:2: this is not valid JSON"),
    "entities": (lambda: b'<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "no DOCTYPE"),
    "number": (lambda: as_json(roster(entry("Pikes", number="lots"))), "number of Pikes is 'lots'"),
    "cut zip": (lambda: zipped(("a.ros", as_xml(HOST)))[:200], "damaged"),
    "two lists": (lambda: zipped(("a.ros", b"a"), ("b.ros", b"b")), "one list, not 2"),
    "zip bomb": (lambda: zipped(("a.ros", b" " * (limits.FILE_BYTES + 1))), "once unzipped"),
    "bzip2": (lambda: zipped(("a.ros", b" "), method=zipfile.ZIP_BZIP2), "unusual way"),
    "deep XML": (lambda: b"<a>" * 100_000, "40 deep"),
    "deep JSON": (lambda: b'{"a":' * 100_000, "too deep"),
    "deep list": (lambda: as_json(roster(nested(30))), "40 deep"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_list_is_refused_with_its_cause_in_little_memory(case):
    make, words = BAD[case]
    raw = make()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=words):
            parse_roster(raw, "list")
        assert tracemalloc.get_traced_memory()[1] < limits.FILE_BYTES
    finally:
        tracemalloc.stop()
