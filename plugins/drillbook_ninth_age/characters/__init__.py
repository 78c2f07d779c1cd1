"""Characters: their places in units, joining and leaving, and charging out."""
