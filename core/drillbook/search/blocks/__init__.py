"""The search for a block's moves, which reads their terms."""
