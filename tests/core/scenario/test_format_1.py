"""Saves as format 1 first wrote them. They must always open: never write them again."""

from pathlib import Path

import pytest

from drillbook import load
from tests.tables import BUILT_IN

SAVES = Path(__file__).parent / "format-1"


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_format_1_save_opens_with_all_its_orders(id):
    path = SAVES / f"{id}.yaml"
    orders = path.read_text(encoding="utf-8").partition("\norders:\n")[2].count('  - "')
    game = load(path)
    assert game.position.system.id == id
    assert len(game.log) == orders > 10


def test_a_format_1_digest_is_still_understood():
    assert load(SAVES / "small-table.yaml").warnings == ()
