"""Importing score history, and exporting a club."""
