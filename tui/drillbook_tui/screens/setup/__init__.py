"""Setting a table up, from nothing, from a scenario or from army lists."""

from drillbook_tui.screens.setup.screen import SetupScreen
from drillbook_tui.screens.setup.start_menus import SetupMenus

__all__ = ["SetupMenus", "SetupScreen"]
