import unicodedata

import pytest

from clubs.models import Player
from clubs.people_lists import read_pasted
from common.refusals import Conflict, Forbidden, Refusal
from roster.services.merges import merge_players, undo_merge
from roster.services.roster import add_players, change_player, claim_player, delete_player, release_player
from scoring.models import Seat
from tests.builders import NAMES, codes, facts
from tests.club_builders import Society


@pytest.fixture
def aces(db):
    return Society(names=[*NAMES, "A", "B", "C"])


def fresh(aces, name):
    return Player.objects.get(pk=aces.players[name].pk)


def merge(aces, gone, kept):
    merge_players(by=aces.by(), player_id=aces.players[gone].pk, into=aces.players[kept].pk)


def undo(aces, gone, **data):
    undo_merge(by=aces.by(), gone_id=aces.players[gone].pk, data=data)


def change(aces, whose, who="organiser", **data):
    change_player(by=aces.by(who), player_id=aces.players[whose].pk, data=data)


def first_seats():
    return list(Seat.objects.filter(index=0).order_by("pk").values_list("player__name", "name", "hidden"))


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Mina\r\n\r\n  Joon Park \n", [("Mina", ""), ("Joon Park", "")]),
        ("Mina, Joon，Sora,", [("Mina", ""), ("Joon", ""), ("Sora", "")]),
        (
            "번호\t이름\t학번\n1\t민수\t21\t010-1234\n2\t민수\t22\n3\t소라\t",
            [("민수", "21"), ("민수", "22"), ("소라", "")],
        ),
        ("민수 (21학번), 민수（22, 물리）", [("민수", "21학번"), ("민수", "22, 물리")]),
        ("1. Mina\n2)Joon\n- Sora\n•\tHyun\n⑤ Dami\n2pac", [(name, "") for name in [*NAMES, "2pac"]]),
        ("Mina\tJoon\tSora\n", [("Mina", ""), ("Joon", ""), ("Sora", "")]),
        ("민수,21학번", [("민수", "21학번")]),
        (unicodedata.normalize("NFD", "민수"), [("민수", "")]),
    ],
)
def test_a_list_is_read_as_people_paste_it(text, people):
    assert [(entry.name, entry.label) for entry in read_pasted(text)] == people


def test_names_already_there_are_reported_and_not_doubled(aces):
    result = add_players(by=aces.by(), data={"names": "mina\nYuri\nYURI\nMina (22)"})
    assert list(map(str, result.added)) == ["Yuri", "Mina (22)"]
    assert list(map(str, result.known)) == ["Mina", "Yuri"]
    assert aces.club.players.count() == 10


def test_a_bad_line_is_named_and_nothing_is_stored(aces):
    with pytest.raises(Refusal, match="Line 3: Use at most 60"):
        add_players(by=aces.by(), data={"names": "Yuri\n\n" + "x" * 61})
    assert aces.club.players.count() == 8


def test_a_new_name_and_hiding_reach_old_games(aces):
    aces.play(facts())
    change(aces, "Mina", name="Minah", label="21", hidden=True)
    assert first_seats() == [("Minah", "Minah (21)", True)]


def test_a_member_may_hide_only_their_own_player_and_rename_nobody(aces):
    claim_player(by=aces.by("member"), player_id=aces.players["Mina"].pk)
    change(aces, "Mina", "member", hidden=True)
    assert fresh(aces, "Mina").hidden
    with pytest.raises(Forbidden):
        change(aces, "Joon", "member", hidden=True)
    with pytest.raises(Forbidden):
        change(aces, "Mina", "member", name="Queen")


def test_a_claim_is_one_to_one_and_only_its_holder_or_an_organiser_releases_it(aces):
    mina, joon = aces.players["Mina"].pk, aces.players["Joon"].pk
    claim_player(by=aces.by("owner"), player_id=mina)
    for who, player in (("member", mina), ("owner", joon)):
        with pytest.raises(Conflict):
            claim_player(by=aces.by(who), player_id=player)
    with pytest.raises(Forbidden):
        release_player(by=aces.by("member"), player_id=mina)
    assert release_player(by=aces.by(), player_id=mina).user is None


def test_only_a_player_with_no_games_can_be_deleted(aces):
    aces.play()
    delete_player(by=aces.by(), player_id=aces.players["A"].pk)
    with pytest.raises(Conflict):
        delete_player(by=aces.by(), player_id=aces.players["Mina"].pk)
    assert aces.club.players.count() == 7


def test_two_who_shared_a_game_or_are_both_claimed_cannot_be_merged(aces):
    aces.play()
    claim_player(by=aces.by("owner"), player_id=aces.players["A"].pk)
    claim_player(by=aces.by("member"), player_id=aces.players["B"].pk)
    for gone, kept, code in (("Mina", "Joon", "shared_a_game"), ("A", "B", "both_claimed"), ("A", "A", "same_player")):
        with pytest.raises(Refusal) as refused:
            merge(aces, gone, kept)
        assert codes(refused) == {("into", code)}


@pytest.mark.parametrize("secret", "ABC")
@pytest.mark.parametrize("order", ["AB", "BA"])
@pytest.mark.parametrize("first_into", "BC")
def test_merges_undone_in_any_order_restore_seats_claim_and_hiding(aces, first_into, order, secret):
    for name in "ABC":
        aces.play(players=[name, *NAMES[1:]])
    claim_player(by=aces.by("member"), player_id=aces.players[secret].pk)
    change(aces, secret, hidden=True)
    merge(aces, "A", first_into)
    merge(aces, "B", "C")
    assert first_seats() == [("C", "C", True)] * 3
    assert fresh(aces, "C").user == aces.users["member"]
    for name in order:
        undo(aces, name)
        assert first_seats()["ABC".index(secret)][2]
    assert first_seats() == [(name, name, name == secret) for name in "ABC"]
    assert [name for name in "ABC" if fresh(aces, name).user] == [secret]


def test_a_wish_to_be_hidden_made_after_a_merge_outlives_its_undoing(aces):
    merge(aces, "A", "B")
    change(aces, "B", hidden=True)
    undo(aces, "A")
    assert [fresh(aces, name).hidden for name in "ABC"] == [True, True, False]


def test_an_undo_asks_for_a_label_when_the_name_was_taken_and_leaves_later_games(aces):
    aces.play(players=["A", *NAMES[1:]])
    merge(aces, "A", "B")
    aces.play(players=["B", *NAMES[1:]])
    change(aces, "C", name="a")
    with pytest.raises(Conflict) as refused:
        undo(aces, "A")
    assert codes(refused) == {("label", "duplicate_name")}
    undo(aces, "A", label="21")
    assert first_seats() == [("A", "A (21)", False), ("B", "B", False)]
