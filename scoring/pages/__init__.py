"""The pages of a game. Each works as a plain page, and also loads beside the entry pad."""
