"""The search for a move to a place, in straight legs round whatever is in the way."""
