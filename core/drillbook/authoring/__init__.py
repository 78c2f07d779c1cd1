"""For those who write plugins: starting one, and checking it."""

from drillbook.authoring.expectations import unmet_expectations
from drillbook.authoring.invariants import Failure
from drillbook.authoring.scaffold import starters, write_plugin
from drillbook.authoring.verification import GAMES, VerifyReport, check_system
