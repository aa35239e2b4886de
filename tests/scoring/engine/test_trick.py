import pytest

from scoring.engine.cards import PACK, Trump, mighty, points_in, ripper
from scoring.engine.deal import Trick
from scoring.engine.options import read_rules
from scoring.engine.presets import PRESETS
from scoring.engine.trick import allowed, judge


def table(cards, trump="hearts", number=5, named=None, called=False, **options):
    return read_rules(options), Trump(trump), number, Trick(tuple(cards.split()), named and Trump(named), called)


def winner(cards, **setting):
    verdict = judge(*table(cards, **setting))
    return cards.split()[verdict.winner], verdict.code


def legal(cards, hand, **setting):
    return " ".join(allowed(*table(cards, **setting), hand.split()).cards)


def test_the_pack_is_52_cards_and_a_joker_of_which_the_tens_and_above_are_a_point_each():
    assert len(set(PACK)) == len(PACK) == 53
    assert {card for card in PACK if points_in([card])} == {s + r for s in "SDHC" for r in ("A", "K", "Q", "J", "10")}
    assert points_in(PACK) == 20


def test_the_mighty_and_the_ripper_move_when_their_suit_is_trump():
    assert {trump.value: (mighty(trump), ripper(trump)) for trump in Trump} == {
        "spades": ("DA", "C3"),
        "diamonds": ("SA", "C3"),
        "hearts": ("SA", "C3"),
        "clubs": ("SA", "S3"),
        "none": ("SA", "C3"),
    }


@pytest.mark.parametrize(
    ("cards", "setting", "expected"),
    [
        ("D5 JOKER HA SA DA", {}, ("SA", "mighty")),
        ("D5 JOKER SA DA DK", {"trump": "spades"}, ("DA", "mighty")),
        ("D5 JOKER SA D2 DK", {"trump": "spades"}, ("JOKER", "joker")),
        ("DA H9 H10 H2 DK", {}, ("H10", "trump")),
        ("D2 DK DA CA D10", {}, ("DA", "suit")),
        ("D2 HA CA SK H2", {"trump": "none"}, ("D2", "suit")),
        ("JOKER D2 HA C4 D3", {"named": "diamonds"}, ("JOKER", "joker")),
        ("C3 JOKER C4 C2 D9", {}, ("C4", "suit")),
        ("S3 JOKER S4 S2 D9", {"trump": "clubs"}, ("S4", "suit")),
        ("C3 JOKER C4 C2 D9", {"trump": "clubs"}, ("JOKER", "joker")),
        ("C4 JOKER C3 C2 D9", {}, ("JOKER", "joker")),
    ],
)
def test_the_mighty_wins_else_a_joker_with_its_power_else_a_trump_else_the_suit_led(cards, setting, expected):
    assert winner(cards, **setting) == expected


@pytest.mark.parametrize("number", [1, 2, 9, 10])
@pytest.mark.parametrize("option", ["free", "powerless", "forbidden"])
def test_the_joker_keeps_its_power_on_the_first_and_last_trick_only_where_it_is_free(option, number):
    expected = "JOKER" if option == "free" or number in (2, 9) else "D9"
    assert winner("D5 JOKER D9 D2 C4", number=number, joker_first_last=option)[0] == expected


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("JOKER CA SK C4 C5", ("JOKER", "leader")),
        ("JOKER CA D2 C4 C5", ("D2", "suit")),
        ("JOKER CA H2 C4 C5", ("H2", "trump")),
    ],
)
def test_a_powerless_joker_that_is_led_wins_only_if_nobody_follows_or_trumps(cards, expected):
    assert winner(cards, named="diamonds", number=10, joker_first_last="powerless") == expected


@pytest.mark.parametrize(
    ("option", "number", "called", "rips"),
    [
        ("always", 1, False, True),
        ("always", 5, False, True),
        ("on_call", 5, True, True),
        ("on_call", 5, False, False),
        ("on_call", 1, True, False),
    ],
)
def test_the_ripper_draws_the_joker_and_takes_its_power(option, number, called, rips):
    setting = {"ripper": option, "number": number, "called": called}
    assert legal("C3", "C9 JOKER D2", **setting) == ("JOKER" if rips else "C9 JOKER")
    assert winner("C3 JOKER C9 C2 D2", **setting)[0] == ("C9" if rips else "JOKER")


@pytest.mark.parametrize(
    ("cards", "hand", "expected"),
    [
        pytest.param("D5", "D2 DK H4 C9", "D2 DK", id="follow suit if you can"),
        pytest.param("D5 H9", "D2 H4", "D2", id="even after a trump"),
        pytest.param("D5", "H4 C9", "H4 C9", id="or play anything"),
        pytest.param("D5", "D2 SA JOKER H4", "D2 SA JOKER", id="the mighty and the joker regardless"),
        pytest.param("SA", "S2 H4", "S2", id="the mighty asks for its suit"),
        pytest.param("S5", "SA H4", "SA", id="the mighty must follow as the only one of its suit"),
        pytest.param("S5", "SA H4 JOKER", "SA JOKER", id="unless the joker is played"),
        pytest.param("JOKER", "C2 D2 H4", "C2", id="the joker's leader names the suit"),
        pytest.param("C3", "JOKER SA C9", "JOKER SA", id="the mighty may answer the ripper"),
        pytest.param("C3", "SA C9 H4", "SA C9", id="the ripper is a club to anyone else"),
        pytest.param("", "SA C3 H4 JOKER", "SA C3 H4 JOKER", id="anything may be led"),
    ],
)
def test_following(cards, hand, expected):
    assert legal(cards, hand, named="clubs") == expected


@pytest.mark.parametrize(
    ("option", "hand", "expected"),
    [
        ("any", "H4 JOKER C3 SA D2", "H4 JOKER C3 SA D2"),
        ("no_trump", "H4 JOKER C3 SA D2", "JOKER C3 SA D2"),
        ("plain", "H4 JOKER C3 SA D2", "SA D2"),
        ("no_trump", "H4 H5", "H4 H5"),
        ("plain", "H4 JOKER C3", "H4 JOKER C3"),
    ],
)
def test_the_first_lead_is_limited_unless_the_hand_has_nothing_else(option, hand, expected):
    assert legal("", hand, number=1, first_lead=option) == expected
    assert legal("", hand, number=2, first_lead=option) == hand


@pytest.mark.parametrize(
    ("number", "cards", "forbidden"),
    [(1, "", "C9"), (1, "D5", "C9"), (1, "C3", "C9"), (8, "D5", "C9 JOKER"), (9, "", "JOKER"), (9, "C5", "JOKER")],
)
def test_a_forbidden_joker_is_kept_from_the_first_trick_and_forced_on_the_ninth(number, cards, forbidden):
    assert legal(cards, "C9 JOKER", number=number, joker_first_last="forbidden") == forbidden
    for option in ("free", "powerless"):
        assert legal(cards, "C9 JOKER", number=number, joker_first_last=option, ripper="on_call") == "C9 JOKER"


def test_the_presets_play_as_published():
    names = "all_pass kitty_shown trump_change no_trump_change first_lead joker_first_last ripper misdeal_hand"
    usual = ("redeal", False, 2, 1, "no_trump", "powerless", "on_call", "half_point")
    assert {name: tuple(map(vars(rules).get, names.split())) for name, rules in PRESETS.items()} == {
        "unit": ("redeal", False, 2, 1, "any", "free", "always", "never"),
        "majority": ("second_round", True, 2, 1, "plain", "forbidden", "always", "never"),
        "network": ("redeal", False, 2, 2, "no_trump", "forbidden", "on_call", "half_point"),
    } | dict.fromkeys(("standard", "base-ten", "flat"), usual)
