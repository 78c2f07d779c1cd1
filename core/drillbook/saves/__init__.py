"""A game as a file: writing a save, and opening one."""
