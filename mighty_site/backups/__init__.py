"""Backups, which are SQLite files whatever the site runs on. Their table of migrations says how to read them."""
