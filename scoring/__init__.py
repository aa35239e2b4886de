"""Games, deals, corrections and the score sheet."""

from common import old_paths

old_paths.keep_importable()
