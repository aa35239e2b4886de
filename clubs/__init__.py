"""Accounts, clubs, roles, players, seasons, the audit trail and background jobs."""
