"""The moves that games are built from: of blocks, of loose models, and those that rules compel."""
