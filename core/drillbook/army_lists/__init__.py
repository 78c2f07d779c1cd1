"""Army lists from BattleScribe, New Recruit or plain text, as scenarios."""

from drillbook.army_lists.build_units import UnitFigures
from drillbook.army_lists.catalogues import fill_book
from drillbook.army_lists.importing import (
    Imported,
    import_army,
    import_rosters,
    reads_rosters,
    system_for_lists,
)
from drillbook.army_lists.reading import Roster, parse_roster, read_roster
from drillbook.army_lists.unit_book import ALWAYS, LEAVE_OUT, UnitBook
