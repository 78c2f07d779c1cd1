"""An army list's entries as units."""
