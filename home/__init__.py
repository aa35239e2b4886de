"""Pages that span apps: the front page, a player's page and the hall of fame."""
