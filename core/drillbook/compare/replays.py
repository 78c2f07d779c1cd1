"""Results as scenario files, which `drillbook play`, `run` and `draw` open."""

import re
from collections.abc import Iterable
from pathlib import Path

from drillbook.compare.results import DrillResult
from drillbook.scenario.storage import write_file
from drillbook.scenario.yaml_writer import scenario_text


def file_name(result: DrillResult) -> str:
    """`DRILL.SYSTEM.yaml`, in letters that any file system takes."""
    return re.sub(r"[^\w\-.]+", "_", f"{result.drill.id}.{result.ruleset.id}.yaml")


def save_replays(results: Iterable[DrillResult], folder: Path) -> list[Path]:
    """Write a file for each result that could be played, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    played = {folder / file_name(result): result for result in results if result.run}
    for path, result in played.items():
        write_file(path, scenario_text(result.scenario()))
    return list(played)
