"""Reads a game as its score sheet, and gives that out as JSON, files, streams and words."""
