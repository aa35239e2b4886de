"""Badges. None is stored: each is worked out from a player's deals when it is asked for, so none can be stale."""
