"""A club's players: adding, claiming, hiding and merging them, and deleting an account."""

from common import old_paths

old_paths.keep_importable()
