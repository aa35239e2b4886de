"""Simulated people and games, to look around in."""
