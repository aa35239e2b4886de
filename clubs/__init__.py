"""Accounts, clubs and the audit trail."""
