"""Rulesets side by side. Every figure here comes from playing the rules."""

from drillbook.compare.drills import BROKEN_GROUND, BUNDLED, Drill, Troops, choose, read_drills
from drillbook.compare.export import as_csv, as_data
from drillbook.compare.markdown import as_markdown
from drillbook.compare.page import as_html
from drillbook.compare.replays import save_replays
from drillbook.compare.results import Outlook, Result
from drillbook.compare.rulesets import Ruleset, find_rulesets
from drillbook.compare.solving import look, solve
from drillbook.compare.study import Charted, Progress, Situation, Study, compare
from drillbook.compare.sweeps import AXES, OPTION, Figure, Sweep, options_of, read_sweep
from drillbook.compare.topics import TOPICS, Topic
