"""The table: the map, the panels around it, and the choices that make a move."""
