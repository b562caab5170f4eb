"""What every page is made of. Nothing here knows the game."""
