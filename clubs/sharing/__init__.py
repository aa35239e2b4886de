"""Result cards for a group chat. Each subject builds its `Card` in its own app, and this package draws it."""
