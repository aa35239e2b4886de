"""A club's seasons: their dates and rules, the checklist, closing, and awards."""
