"""Views that answer with HTML."""
