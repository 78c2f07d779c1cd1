"""Format 2 saves of random missions, each beside its table. Neither may ever be written again."""

import json
from pathlib import Path

import pytest

from drillbook import load
from tests.core.scenario.test_format_1 import close_to
from tests.core.scenario.whole_table import whole_table

FOLDER = Path(__file__).parent / "format-2"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.*")), ids=lambda path: path.name)
def test_a_format_2_save_opens_to_the_table_at_which_it_was_saved(path):
    table = (FOLDER / "tables" / f"{path.stem}.json").read_text(encoding="utf-8")
    assert whole_table(load(path).position) == close_to(json.loads(table))
