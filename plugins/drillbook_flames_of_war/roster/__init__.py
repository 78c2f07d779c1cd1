"""An army list's entries as units."""

from drillbook_flames_of_war.roster.units import enlist

__all__ = ["enlist"]
