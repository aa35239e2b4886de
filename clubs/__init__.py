"""Accounts, clubs, roles, players, seasons, the audit trail and background jobs."""

from common import old_paths

old_paths.keep_importable()
