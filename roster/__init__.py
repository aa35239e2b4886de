"""A club's players: adding, claiming, hiding and merging them, and deleting an account."""
