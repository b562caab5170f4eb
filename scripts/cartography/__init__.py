"""Draws the land under the built-in boards, for scripts/pictures.py."""
