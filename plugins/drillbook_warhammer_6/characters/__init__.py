"""Characters: in and out of units, and on and off their mounts."""
