"""The card that says whether tonight is open, and where the reader sits."""

from dataclasses import dataclass

from django.urls import reverse

from clubs.access import Visit
from clubs.models import Player
from nights.days import tonight
from nights.models import Night
from nights.whereabouts import Place, read_whereabouts


@dataclass(frozen=True)
class TonightCard:
    night: Night | None  # it may be closed
    is_open: bool = False
    people: int = 0
    tables: int = 0
    place: Place | None = None
    stream: str = ""  # its address holds the door's key, so only a member gets it
    news: str = ""  # what the stream says of the reader as long as the card is right


def tonight_card(visit: Visit, me: Player | None) -> TonightCard:
    if (night := tonight(visit.club)) is None or not night.is_open:
        return TonightCard(night)
    now = read_whereabouts(night)
    stream = reverse("night-door-live", args=[night.door_key]) if visit.is_member else ""
    news = now.news_of(me) if stream else ""
    return TonightCard(night, True, len(now.places), now.tables, now.place_of(me), stream, news)
