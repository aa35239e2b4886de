"""A club's nights: who came, who sits where, and how it went."""
