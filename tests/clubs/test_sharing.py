"""Share and the preview of each page that has them. Seat 0 bids 15♥ with seat 3 and makes it: +6, −3, −3, +3, −3."""

import pytest
from django.test import Client

from clubs.services.share_link import make_share_link
from clubs.sharing.drawing import draw
from roster.services.roster import change_player
from scoring.services.deals import record_deal
from scoring.services.games import replace_watch_key
from seasons.services.closing import close_season
from tests.builders import NAMES, Table, facts
from tests.club_builders import Society
from tests.marks import slow
from tests.shared_pages import SharedPage, picture_at
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db

KOREAN = {"Accept-Language": "ko"}
TABLE = "1. Mina +6\n2. Hyun +3\n3. Joon −3\n3. Sora −3\n3. Dami −3"


class Evening(Society):
    def __init__(self, **fields):
        super().__init__(**fields)
        self.spring = self.season("Spring", "2025-03-01", "2025-06-30")
        self.game = self.play(facts(), on="2025-04-01", length=1)
        self.pages = {
            "game": f"{self.url}games/{self.game.public_id}/",
            "watch": f"/w/{self.game.watch_key}/",
            "pad": f"/g/{self.game.token}/share/",
            "night": f"{self.url}nights/2025-04-01/",
            "ranking": f"{self.url}ranking/",
            "player": f"{self.url}players/{self.players['Hyun'].pk}/",
            "recap": f"{self.url}seasons/{self.spring.pk}/players/{self.players['Hyun'].pk}/",
        }

    def open(self, client, page, who="member", **options):
        if page == "recap" and not self.spring.closings.exists():
            close_season(by=self.by(), season_id=self.spring.pk, data={})
        return SharedPage(self.sign_in(client, who).get(self.pages[page], **options))

    def hide(self, name):
        change_player(by=self.by(), player_id=self.players[name].pk, data={"hidden": True})


GAME = f"Aces · April 1, 2025\n{TABLE}\nBest deal: Mina 15♥\n5 people · 1 deal"
TEXTS = {
    "game": GAME,
    "watch": GAME,
    "night": f"Aces · Night of April 1, 2025\n{TABLE}\nDeal of the night: Mina 15♥\n5 people · 1 deal",
    "ranking": f"Aces · Spring\n{TABLE}\n5 people",
    "player": "Aces · All time\n2nd of 5 · Hyun +3\nDeals: 1\nAverage: +3.00\nBest night: +3",
    "recap": "Aces · Recap of Spring\nA place on the podium · Hyun +3\nRank: 2nd of 5\n"
    "Best deal: 15♥ +3\nBest night: +3\nNew badges: 1\nMost deals\n1 night · 1 deal",
}
TABLES = ["game", slow("watch"), slow("night"), "ranking"]


@pytest.mark.parametrize("page", TEXTS)
def test_a_private_clubs_page_is_shared_by_a_link_and_a_picture_that_need_no_cookie(client, page):
    aces = Evening()
    make_share_link(by=aces.by())
    draw.cache_clear()
    shared = aces.open(client, page)
    assert shared.text == TEXTS[page]
    assert shared.link.startswith(f"http://testserver/c/{aces.club.share_slug}/")
    preview = SharedPage(Client().get(shared.link)).preview
    assert preview == shared.preview
    assert preview["title"] == ("Hyun · " if page in ("player", "recap") else "") + TEXTS[page].split("\n")[0]
    assert (preview["image:width"], preview["image:height"]) == ("800", "400")
    assert "Hyun +3" in preview["description"]
    assert preview["image"] == "http://testserver" + shared.picture
    assert draw.cache_info().misses == 0
    picture_at(preview["image"])


@pytest.mark.parametrize("page", TABLES)
def test_hiding_a_name_takes_it_off_the_card_even_at_the_old_address_and_for_a_member(client, page):
    aces = Evening(public=True)
    before = aces.open(client, page)
    named = picture_at(before.picture)
    aces.hide("Hyun")
    after = aces.open(client, page)
    assert after.text == before.text.replace("Hyun", f"Hidden {aces.players['Hyun'].pk}") != before.text
    assert "Hyun" not in str(after.preview)
    assert after.picture != before.picture
    assert picture_at(before.picture) == picture_at(after.picture, client) != named


@pytest.mark.parametrize("page", [page if page == "game" else slow(page) for page in TEXTS])
def test_without_a_share_link_only_members_get_the_picture_and_learn_how_to_get_one(client, page):
    aces = Evening()
    shared = aces.open(client, page)
    picture_at(shared.picture, client)
    assert Client().get(shared.picture).status_code == 302
    assert aces.sign_in(client, "outsider").get(shared.picture).status_code == 404
    assert "ask an organiser (aces-owner, aces-organiser)" in shared.html
    assert f"/c/aces/share/?next={aces.pages[page]}" in aces.open(client, page, "organiser").addresses


@pytest.mark.parametrize("page", ["player", slow("recap")])
def test_a_hidden_players_own_card_is_for_members_and_does_not_name_her(client, page):
    aces = Evening(public=True)
    old = aces.open(client, page).picture
    aces.hide("Hyun")
    shared = aces.open(client, page)
    assert "Hyun" not in shared.text + str(shared.preview)
    assert "only members can open this link" in shared.html
    picture_at(shared.picture, client)
    assert [Client().get(one).status_code for one in (old, shared.picture)] == [404, 404]


def test_the_rankings_card_keeps_its_period_and_tells_who_climbed(client):
    aces = Evening(public=True)
    aces.play(facts(declarer=4, friend=1, bid=17, points=17), on="2025-04-08")  # Dami +10, Joon +5, the others −5
    shared = aces.open(client, "ranking", query_params={"sort": "name"})
    table = "1. Dami +7\n2. Joon +2\n3. Mina +1\n4. Hyun −2\n5. Sora −8"
    assert shared.text == f"Aces · Spring\n{table}\nBiggest climb: Dami ▲2\n5 people"
    aces.season("Autumn", "2025-09-01", "2025-12-31")
    assert SharedPage(client.get(shared.link)).text == shared.text
    assert aces.open(client, "ranking").text == "Aces · Autumn\nRanking · Nobody is ranked yet"
    days = aces.open(client, "ranking", query_params={"to": "2025-04-02"})
    assert SharedPage(client.get(days.link)).text == f"Aces · – April 2, 2025\n{TABLE}\n5 people"


def test_a_players_card_does_not_name_a_hidden_partner(client):
    aces = Evening(public=True)
    aces.play(facts(), facts(), on="2025-04-08")
    aces.hide("Mina")
    assert f"Best partner: Hidden {aces.players['Mina'].pk}" in aces.open(client, "player").text


def test_the_share_link_itself_previews_as_the_ranking(client):
    aces = Evening()
    preview = SharedPage(client.get(aces.api(client, "POST", "share/").json()["url"])).preview
    assert preview == aces.open(client, "ranking").preview
    picture_at(preview["image"])


def test_a_link_previews_in_the_language_of_whoever_shared_it(client):
    aces = Evening(public=True)
    english, korean = aces.open(client, "game"), aces.open(client, "game", headers=KOREAN)
    preview = SharedPage(Client().get(korean.link)).preview
    assert preview["title"] == "Aces · 2025년 4월 1일"
    assert preview["image"] == korean.preview["image"] != english.preview["image"]
    assert picture_at(preview["image"]) != picture_at(english.picture)
    assert picture_at(aces.pages["game"] + "card.png?lang=%00&v=%ED%A0%80") == picture_at(english.picture)


def test_a_game_outside_any_club_is_shared_by_its_link_for_watching(client):
    table = Table(client)
    empty = SharedPage(client.get(table.watch))
    assert empty.preview["description"] == "No deals yet · " + " · ".join(NAMES)
    table.send("d1", facts(points=20), number=1)
    watched, panel = (SharedPage(client.get(page)) for page in (table.watch, table.page + "share/"))
    assert watched.picture != empty.picture
    assert "Best deal: Mina 15♥ Run" in watched.text
    assert (panel.text, panel.link, panel.picture) == (
        watched.text,
        f"http://testserver{table.watch}?lang=en",
        watched.picture,
    )
    picture_at(watched.preview["image"])


def test_replacing_the_link_for_watching_kills_its_picture(client):
    aces = Evening(public=True)
    picture = aces.open(client, "watch").picture
    replace_watch_key(game=aces.game, author=None)
    assert client.get(picture).status_code == 404


def test_the_pad_gives_the_share_link_to_a_member_and_not_to_a_guest_who_keeps_score(client):
    aces = Evening()
    make_share_link(by=aces.by())
    member, guest = aces.open(client, "pad"), aces.open(client, "pad", "anonymous")
    assert member.link == f"http://testserver/c/{aces.club.share_slug}/games/{aces.game.public_id}/?lang=en"
    assert aces.club.share_key not in guest.html
    assert (guest.text, guest.picture) == (GAME, None)


def test_the_pads_own_address_previews_no_name_picture_or_secret(client):
    table = Table(client, facts())
    preview = SharedPage(client.get(table.page)).preview
    assert set(preview) == {"title", "description"}
    assert not any(word in str(preview) for word in (table.token, *NAMES))


def test_the_result_that_a_sheet_copies_for_a_chat_has_no_hidden_name(client):
    aces = Evening()
    aces.hide("Mina")
    summary = aces.open(client, "game").html.partition("<game-summary")[2].partition(">")[0]
    assert "Hyun" in summary
    assert "Mina" not in summary


def test_a_label_is_shown_only_beside_a_namesake_whom_an_outsider_can_see(client):
    aces = Evening()
    aces.club.players.update(label="25")
    aces.club.players.create(name="Mina", label="26")
    aces.club.players.create(name="Hyun", label="26", hidden=True)
    assert "1. Mina (25) +6\n2. Hyun +3\n3. Joon −3" in aces.open(client, "game").text


def test_markup_in_a_name_stays_text(client):
    name = '"><script>x</script>%(a)s'
    aces = Society(public=True, name=name)
    game = aces.play(players=[name, *NAMES[1:]])
    record_deal(game=game, data={"key": "d1", "number": 1, **facts()})
    shared = SharedPage(client.get(f"{aces.url}games/{game.public_id}/"))
    assert "<script>x" not in shared.html
    assert shared.preview["title"].startswith(name)
    assert f"Best deal: {name} 15♥" in shared.text


def test_a_tournaments_card_follows_it_to_its_champion_and_hides_whoever_hides(client):
    cup = Cup(4, stages=[{"kind": "rounds", "rounds": 1}], starts_at="2025-04-01T13:00:00+09:00")
    cup.arrive({"name": "Mina"})
    early = SharedPage(client.get(cup.public + "standings/"))
    assert early.text == "Spring Open · April 1, 2025\nNo results yet"
    cup.start_round()
    cup.finish_round({"Mina": 9, "P01": 2, "P02": -1, "P03": -4, "P04": -6})
    done = SharedPage(client.get(early.link))
    assert done.text == "Spring Open · April 1, 2025\n1. Mina +9\n2. P01 +2\n3. P02 −1\n4. P03 −4\n5. P04 −6\n5 people"
    named = picture_at(done.preview["image"])
    change_player(by=cup.by, player_id=cup.society.players["Mina"].pk, data={"hidden": True})
    assert "Mina" not in client.get(done.link).text
    assert picture_at(done.preview["image"]) != named


def test_the_result_that_a_games_page_copies_for_a_chat_has_its_link(client):
    shared = Evening(public=True).open(client, "game")
    assert f'data-url="{shared.link}"></game-summary>' in shared.html
