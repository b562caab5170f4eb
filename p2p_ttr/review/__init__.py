"""Finished games: checking, results and replay. It needs no network."""
