"""Keeping every game in play on disk, so that a crash or a hasty quit loses no order."""

from drillbook.autosave.folder import KeptGame, resumable
from drillbook.autosave.games import Autosave
from drillbook.autosave.set_ups import KeptSetUp, SetUpAutosave, kept_set_ups
