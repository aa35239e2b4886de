"""Season tables, ratings and statistics, and the work on players and seasons that reaches into games."""
