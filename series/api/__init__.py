"""The API of series."""
