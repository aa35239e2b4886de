"""Tournaments seat entrants at ordinary games. Scoring knows nothing of them."""

from common import old_paths

old_paths.keep_importable()
