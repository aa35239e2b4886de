"""Every change to a series."""
