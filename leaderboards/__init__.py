"""Reads a club's games as tables, ratings, statistics and records. It changes no game, player or season."""
