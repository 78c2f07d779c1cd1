"""Remaining moves: regiments, single models and skirmishers, and the ground that they cross."""
