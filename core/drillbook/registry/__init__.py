"""Finding and loading systems."""

from drillbook.registry.catalogue import bundled, plugin_catalogue
from drillbook.registry.paths import entry_points_at
