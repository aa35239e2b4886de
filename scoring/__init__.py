"""Games, deals, corrections and the score sheet."""
