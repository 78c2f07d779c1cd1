"""What follows a round of combat: break tests, flight, pursuit and closing up."""
