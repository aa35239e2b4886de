"""The whole game explained to a newcomer, in sentences chosen by a set of rules."""
