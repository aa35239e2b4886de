"""Checks of the scripts and templates, with the pins and settings of their tools."""
