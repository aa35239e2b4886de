import html
import random
import re

import pytest
from django.utils.html import strip_tags

from tests.builders import Table
from tests.marks import slow

pytestmark = pytest.mark.django_db


def links(page):
    found = re.findall(r'<a id="ref-([^"]+)"[^>]* href="([^"]+)"', page)
    return {name: html.unescape(address) for name, address in found}


def after(client, taps, address="/referee/"):
    page = client.get(address).text
    for tap in taps.split():
        page = client.get(links(page)[tap]).text
    return page


@pytest.mark.parametrize(
    ("taps", "answer"),
    [
        ("D2 DK S2 DA C10", "♦A wins. Points in the trick: 3.The mighty, ♦A, beats every other card."),
        ("D2 DK S2 DA C10 trumps-hearts", "♦A is the highest card of the suit led."),
        ("JOKER", "Which suit did the leader name?"),
        ("presets-standard numbers-10 JOKER leads-clubs C2 D2 D3 D4", "♣2 wins."),
        ("C3 JOKER C4 C5 C6", "♣6 wins."),
        ("presets-standard C3 leads-called JOKER C4 C5 C6", "♣6 wins."),
        ("presets-standard C3 leads-quiet JOKER C4 C5 C6", "Joker wins."),
        ("presets-standard numbers-1 C3", "Tap the five cards"),
        ("questions-follow H5 H2 C9", "May not be played: ♣9♥ was led"),
        ("questions-follow H5 H2 C9 undo", "Any of these may be played."),
        ("presets-standard questions-lead numbers-1 S5 H2", "May not be played: ♠5A trump may not be led"),
        ("questions-misdeal", "Under these rules no hand is a misdeal."),
        ("presets-flat questions-misdeal H10 C2 C3 C4 C5 C6 C7 C8 C9 D2", "A misdeal: the player may"),
        ("presets-flat questions-misdeal HJ C2 C3 C4 C5 C6 C7 C8 C9 D2", "Not a misdeal."),
        ("questions-change bids-14", "♥ 16 or more"),
        ("questions-change bids-19", "♥ Not possible"),
    ],
)
def test_taps_lead_to_an_answer_with_its_rule(client, taps, answer):
    assert answer in strip_tags(after(client, taps))


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 6))])
def test_taps_sent_together_give_the_page_that_following_their_links_does(client, seed):
    rng, taps = random.Random(seed), []
    page = client.get("/referee/").text
    for _ in range(15):
        keys = links(page)
        cards = [key for key in keys if key.isupper()]
        taps.append(rng.choice(cards if cards and rng.random() < 0.6 else sorted(keys.keys() - cards)))
        page = client.get(keys[taps[-1]]).text
        assert links(client.get("/referee/", {"tap": taps}).text) == links(page), taps


def test_cards_tapped_before_the_question_about_the_joker_arrives_wait_for_its_answer(client):
    address = "/referee/?tap=JOKER&tap=C2&tap=D2&tap=D3&tap=D4&tap=D5"
    assert "Which suit did the leader name?" in after(client, "", address)
    assert "Joker wins." in after(client, "leads-clubs", address)


def test_a_card_cannot_be_tapped_twice_until_it_is_undone(client):
    assert {"D2", "D3", "D4"} & links(after(client, "D2 D3")).keys() == {"D4"}
    assert {"D2", "D3", "D4"} & links(after(client, "D2 D3 undo")).keys() == {"D3", "D4"}
    assert "leads-clubs" in links(after(client, "JOKER leads-hearts undo"))


def test_the_mighty_and_the_ripper_are_marked_under_the_trump_chosen(client):
    marked = re.findall(r">(\S+) <small>(\w+)</small></a>", after(client, "trumps-clubs"))
    assert marked == [("♠A", "mighty"), ("♠3", "ripper")]


def test_in_a_game_the_games_own_rules_decide(client):
    table = Table(client, rules={"trump_change": 3, "no_trump": "banned"})
    page = after(client, "questions-change bids-14", f"{table.page}referee/?rules=standard")
    assert "♥ 17 or more" in page
    assert "trumps-none" not in links(page)


@pytest.mark.parametrize("ask", ["trick", "follow", "lead", "misdeal", "change", "%00"])
def test_nonsense_in_the_address_is_dropped(client, ask):
    junk = "&".join(f"{name}=%00" for name in ("rules", "trump", "number", "bid", "cards", "lead", "hand", "tap"))
    junk += "&tap=trumps-x&tap=numbers-%C2%B2&tap=presets-&tap=bids-99&tap=leads-x&tap=undo"
    assert client.get(f"/referee/?ask={ask}&{junk}").text.count('aria-disabled="true"') == 0
    many = "&".join(f"cards=S{rank}&hand=S{rank}&hand=H{rank}&hand=D{rank}" for rank in range(2, 11))
    assert client.get(f"/referee/?ask={ask}&rules=flat&lead=none&{many}").status_code == 200
