"""Series: players and universities ranked over several tournaments, whose final ranks are all that it reads."""
