"""After a round of combat: Break tests, flight, pursuit and Combat Reforms."""
