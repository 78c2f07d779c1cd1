"""Results as scenario files, which `drillbook play`, `run` and `draw` open."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from drillbook.compare.results import Result
from drillbook.scenario.storage import write_file
from drillbook.scenario.yaml_writer import scenario_text


def file_name(result: Result) -> str:
    """`DRILL.SYSTEM.yaml`, in letters that any file system takes."""
    return re.sub(r"[^\w\-.]+", "_", f"{result.drill.id}.{result.contender.id}.yaml")


def replay_text(result: Result) -> str:
    """The scenario that replays a result."""
    return scenario_text(result.scenario())


def save_replays(results: Iterable[Result], folder: Path) -> list[Path]:
    """Write a file for each result that could be played, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    played = {folder / file_name(result): result for result in results if result.run}
    for path, result in played.items():
        write_file(path, replay_text(result))
    return list(played)
