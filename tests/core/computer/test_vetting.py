"""Shortening a drafted move that goes too far. The block may march 20."""

import pytest

from drillbook.computer.drafts import Draft
from drillbook.computer.vetting import legal_moves
from drillbook.orders.parser import parse
from tests.tables import block, game_of


@pytest.mark.parametrize(("first", "spent"), [(19.9, [19.99]), (19.996, [])])
def test_its_last_step_is_cut_back_but_never_to_less_than_nothing(first, spent):
    position = game_of(block("foot", [50, 10])).position
    unit = position.unit("foot")

    def write(length):
        return parse(position, f"foot march: forward {first}, forward {length:.3f}")

    draft = Draft(write, 0.5, unit.pose.at, unit.pose.shifted(ahead=first + 0.5), ("march",))
    assert [each.spent for each in legal_moves(position, unit, [draft])] == pytest.approx(spent)
