"""The way into a game, and into its rematch. Messages and the time go in; effects come out."""
