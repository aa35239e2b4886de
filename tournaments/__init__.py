"""Tournaments seat entrants at ordinary games. Scoring knows nothing of them."""
