"""The search of a move on a grid."""
