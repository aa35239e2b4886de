"""Views that answer with JSON."""
