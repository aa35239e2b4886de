"""Every change, with its transaction, its permission check and its audit entry."""
