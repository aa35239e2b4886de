"""A club whose whole history is one imported total for each player."""

import pytest

from spreadsheets.reading.history import Layout
from tests.club_builders import Society
from tests.import_builders import bring
from tests.shared_pages import SharedPage

pytestmark = pytest.mark.django_db


def test_their_game_and_day_show_the_totals_and_do_not_speak_of_no_deals(client):
    aces = Society(public=True)
    bring(aces, "Name,Deals,Total\nMina,40,31\nJoon,35,-31\n", Layout.TOTALS)
    game = aces.club.games.get()
    sheet, night = (
        SharedPage(client.get(aces.url + page)) for page in (f"games/{game.public_id}/", f"nights/{game.played_on}/")
    )
    for page in (sheet, night):
        assert page.text.endswith("\n1. Mina +31\n2. Joon −31\n2 people")
        assert "Imported totals" in page.html
        assert not any(words in page.html for words in ("No deals yet", " 0 deals", "Winner"))
