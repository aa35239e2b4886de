"""A club's seasons: their dates and rules, the checklist, closing, and awards."""

from common import old_paths

old_paths.keep_importable()
