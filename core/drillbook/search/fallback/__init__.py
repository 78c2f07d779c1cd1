"""Searches for manoeuvres that declare nothing. They sample the judge, and are never exact."""
