"""Army lists from BattleScribe and New Recruit, as scenarios."""

from drillbook.army_lists.importing import Imported, import_army, import_rosters, reads_rosters
from drillbook.army_lists.reading import Roster, read_roster
