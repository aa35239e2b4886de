from django.dispatch import Signal

# Sent with `game` after a change to it is committed. This is all that the apps above ever hear from scoring.
game_changed = Signal()
