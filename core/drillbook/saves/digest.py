"""A save's `digest`, which tells whether its orders were edited or now lead somewhere else."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from drillbook.model.position import Position
from drillbook.scenario.storage import fingerprint


class Digest(NamedTuple):
    """How many orders were saved, and fingerprints of them and of the position that they led to."""

    order_count: int
    orders: str
    position: str

    @classmethod
    def of(cls, orders: Sequence[str], position: str) -> Digest:
        return cls(len(orders), fingerprint("\n".join(orders).encode())[:8], position)

    @classmethod
    def read(cls, text: str | None) -> Digest | None:
        parts = re.fullmatch(r"(\d{1,9})/(\w+)/(\w+)", text or "")
        return cls(int(parts[1]), parts[2], parts[3]) if parts else None

    def covers(self, orders: Sequence[str]) -> bool:
        """Whether a file's orders still start with those that were saved."""
        return Digest.of(orders[: self.order_count], self.position) == self

    def __str__(self) -> str:
        return f"{self.order_count}/{self.orders}/{self.position}"


def position_fingerprint(position: Position) -> str:
    """A short fingerprint of where everything stands, to a hundredth."""
    # The offset keeps round figures, which are common, away from where rounding could tip.
    places = [
        [unit.name, sorted(unit.marks), unit.size, unit.files]
        + [sorted(model.marks) for model in (() if unit.ranked else unit.models)]
        + [
            [round(x * 100 + 0.137), round(y * 100 + 0.137), round(facing * 100 + 0.137) % 36000]
            for x, y, facing in ([unit.pose] if unit.ranked else [m.pose for m in unit.models])
        ]
        for unit in position.units
    ]
    text = json.dumps([position.turn, position.side, position.phase, position._rolled, places])
    return fingerprint(text.encode())
