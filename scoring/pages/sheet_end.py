"""Forms that act on the end of the sheet, where another phone may have played on since they were opened."""

from typing import Any

from django import forms

from common.forms import Form
from scoring.models import Game


class SheetEndForm(Form):
    rows_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, game: Game, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.game = game
        self.fields["rows_seen"].initial = game.row_count

    def asks_first(self, question: str) -> bool:
        """Call it under the game's lock. The form comes back up to date, so that sending it again goes through."""
        seen = self.cleaned_data["rows_seen"]
        if seen is None or seen >= self.game.row_count:
            return False
        self.data = {name: self.data[name] for name in self.data} | {"rows_seen": self.game.row_count}
        self.add_error(None, question)
        return True
