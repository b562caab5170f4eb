"""Finished games: checking, results, replay and the review. It needs no network."""
