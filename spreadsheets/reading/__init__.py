"""Understands a score sheet. Nothing here touches the database."""
