"""The site as a whole: settings, URLs, the server, static files, translations and the home page."""

from common import old_paths

old_paths.keep_importable()
