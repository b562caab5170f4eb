"""Builds the bundle. What runs inside it is in `launcher`."""
