"""Every write, with its transaction, its checks and its audit entry."""
