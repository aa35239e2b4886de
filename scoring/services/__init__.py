"""Every change to a game. Pages, the API and commands all come through here."""
