"""Merging and deleting, with a night under way."""

import pytest

from clubs.services.accounts import delete_account
from clubs.services.clubs import delete_club
from nights.models import Attendance, Night
from nights.services.attendance import arrive, depart
from nights.services.moves import move
from nights.services.tables import reshuffle
from roster.services.merges import merge_players, undo_merge
from roster.services.roster import delete_player
from tests.night_builders import Evening, play

pytestmark = pytest.mark.django_db


def test_two_who_are_merged_at_different_tables_become_one_person_in_one_place():
    evening = Evening(10)
    by, gone, kept = evening.society.by(), evening.tables[1][0], evening.tables[2][0]
    for number in (1, 2):
        play(evening.game(number))
    merge_players(by=by, player_id=gone, into=kept)
    seated = [one for table in evening.tables.values() for one in table]
    assert (sorted(seated), evening.totals[kept]) == (sorted(set(evening.ids[:10]) - {gone}), 8)
    undo_merge(by=by, gone_id=gone, data={})
    everyone = [*evening.waiting, *(one for table in evening.tables.values() for one in table)]
    assert (sorted(everyone), evening.totals[gone]) == (evening.ids[:10], 4)


def test_attendance_follows_merges_that_are_undone_in_any_order():
    evening = Evening(1, seated=False)
    by, (first, second, third) = evening.society.by(), evening.ids
    merge_players(by=by, player_id=first, into=second)
    merge_players(by=by, player_id=second, into=third)
    assert evening.waiting == [third]
    undo_merge(by=by, gone_id=first, data={})
    undo_merge(by=by, gone_id=second, data={})
    assert [player.id for player in evening.desk.came] == [first]


@pytest.mark.slow
def test_a_game_that_was_never_played_does_not_keep_two_players_apart():
    evening = Evening(5)
    gone, kept = evening.ids[:2]
    evening.do(move, player=gone, table=None)
    evening.do(depart, players=[gone])
    evening.do(reshuffle)
    merge_players(by=evening.society.by(), player_id=gone, into=kept)
    assert sorted(player.id for player in evening.desk.came) == evening.ids[1:5]


@pytest.mark.slow
def test_a_player_an_account_and_a_club_can_be_deleted():
    evening = Evening(5)
    evening.do(arrive, players=evening.absent)
    delete_player(by=evening.society.by(), player_id=evening.absent[0])
    delete_account(user=evening.by.user, hide_names=False, spread_hiding=lambda player: None)
    evening.by = evening.society.by()
    assert (evening.waiting, len(evening.tables[1])) == (evening.absent[1:], 5)
    delete_club(by=evening.society.by("owner"), confirm="aces")
    assert (Night.objects.count(), Attendance.objects.count()) == (0, 0)
