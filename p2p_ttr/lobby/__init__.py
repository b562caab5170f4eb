"""Who gathers for a game. Messages and time go in; effects come out."""
