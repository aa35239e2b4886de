"""What every package needs: no models, and nothing about the game."""
