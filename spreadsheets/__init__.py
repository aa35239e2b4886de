"""Importing score history, and exporting a club."""

from common import old_paths

old_paths.keep_importable()
