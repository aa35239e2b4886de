"""Seating, ranking and brackets: pure Python, which stores nothing."""
