"""The site as a whole: settings, URLs, the server, static files, translations and the home page."""
