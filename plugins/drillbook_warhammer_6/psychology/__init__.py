"""Panic, stupidity and frenzy, and when each of the psychology tests is taken."""
