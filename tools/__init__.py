"""Checks and chores for people who work on the project. Not part of the installed package."""
