"""What every API route shares: how it reads JSON, how it writes answers and how it refuses."""
