"""Psychology: panic, fear, terror, stupidity and frenzy."""
