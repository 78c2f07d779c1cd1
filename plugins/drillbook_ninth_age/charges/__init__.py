"""Charges: declaring, reacting, rolling for range, and snaking into contact."""
