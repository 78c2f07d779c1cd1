"""After a round of combat: Break tests, flight, pursuit and a wider front."""
