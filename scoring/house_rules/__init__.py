"""What surrounds a set of rules: which one is in force, its options in words, and what it pays."""
