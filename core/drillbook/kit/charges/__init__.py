"""Charges, from declaring to rallying, and the geometry of coming into contact."""
