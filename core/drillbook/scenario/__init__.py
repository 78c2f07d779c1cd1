"""Scenario files: their format, reading them, and setting out their tables."""

from drillbook.scenario.documents import read as read_document
from drillbook.scenario.json_schema import schema_for
from drillbook.scenario.reports import rule_report, run_report
from drillbook.scenario.schema import Expectation
from drillbook.scenario.storage import back_up, write_file
from drillbook.scenario.yaml_writer import scenario_text
