"""What every level plans with: the board as a graph, and networks on it."""
