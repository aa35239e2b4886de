"""What every API route shares: how it reads JSON and how it refuses."""
