"""Reads a club's games as tables, ratings, statistics and records. It changes no game, player or season."""

from common import old_paths

old_paths.keep_importable()
