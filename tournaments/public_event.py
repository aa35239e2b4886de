"""A tournament as anyone with its link may know it. All that is public is made from this, and so hides names."""

from django.utils.functional import cached_property, lazy
from django.utils.translation import gettext_lazy

from clubs.access import hidden_name
from clubs.models import Player
from clubs.names import name_key, split_label
from tournaments.event import Event
from tournaments.models import Entrant, Penalty, Place, Ruling

WITHHELD = gettext_lazy("(withheld, to keep a name hidden)")

_mask = lazy(hidden_name, str)  # one event serves both languages


class PublicEvent(Event):
    """A hidden entrant is shown with their own number. The player's would tell which of the club's players it is."""

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        stored = list(self.tournament.entrants.all())
        hidden = sorted((one for one in stored if one.hidden), key=lambda one: one.pk)  # the alphabet would tell
        return {one.pk: one for one in stored if not one.hidden} | {one.pk: self._masked(one) for one in hidden}

    @cached_property
    def penalties(self) -> list[Penalty]:
        penalties = super().penalties
        for one in penalties:
            one.reason = self.told(one.reason, about_hidden=one.entrant.hidden)
            one.entrant = self._masked(one.entrant)
        return penalties

    @cached_property
    def rulings(self) -> list[Ruling]:
        rulings = super().rulings
        for one in rulings:
            hidden = any(self.entrants[pk].hidden for pk in one.order if pk in self.entrants)
            one.reason = self.told(one.reason, about_hidden=hidden)
        return rulings

    def told(self, text: str, *, about_hidden: bool) -> str:
        """Free text, unless it could give a hidden name away."""
        typed = name_key(text)
        return WITHHELD if text and (about_hidden or any(key in typed for key in self._hidden_keys)) else text  # type: ignore[return-value]

    def told_by_line(self, text: str) -> str:
        """The director's own words, of which only the lines that have a hidden name are withheld."""
        return "\n".join(str(self.told(line, about_hidden=False)) for line in text.splitlines())

    def true_name(self, entrant: Entrant) -> str:
        return self._true_names.get(entrant.pk, entrant.name)

    @cached_property
    def _true_names(self) -> dict[int, str]:
        return {}

    @cached_property
    def _hidden_keys(self) -> set[str]:
        players = Player.objects.filter(club=self.tournament.club_id, hidden=True).values_list("name", flat=True)
        entrants = self.tournament.entrants.filter(hidden=True).values_list("name", flat=True)
        return {name_key(split_label(name)[0]) for name in (*players, *entrants)}

    def _newcomer(self, place: Place) -> Entrant:
        return self._masked(Entrant.objects.get(pk=place.entrant_id))

    def _masked(self, entrant: Entrant) -> Entrant:
        if entrant.hidden:
            self._true_names[entrant.pk], entrant.name = entrant.name, _mask(entrant.pk)
        return entrant
