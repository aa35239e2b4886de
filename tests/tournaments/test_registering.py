"""The invitation's settings, the list of universities, whole teams, and what entrants do to their own entries."""

import pytest

from common.refusals import Refusal
from roster.services.roster import change_player
from tests.builders import refusal
from tests.tournament_builders import Cup
from tests.tournaments.test_undoing import last, undo
from tests.tournaments.test_waiting_list import change, code_of, sign_up, waiting
from tournaments.moments import record_of
from tournaments.services.draws import draw_next_round, release_round
from tournaments.services.entrants import add_entrants, register_team
from tournaments.services.own_entry import cancel_entry, correct_entry
from tournaments.services.tournaments import change_tournament
from tournaments.services.ways_back import steps_of

pytestmark = pytest.mark.django_db

SCHOOLS = ["KAIST", "한빛 대학교"]


def listed(cup):
    return list(cup.tournament.entrants.order_by("pk").values_list("name", "team"))


def correct(cup, who, **data):
    return correct_entry(tournament=cup.tournament, entrant_id=cup.id_of(who), data=data)


def latest_sentence(cup):
    return str(steps_of(cup.by, cup.event, record_of(cup.tournament)[:1])[0].sentence)


def test_the_invitations_settings_are_stored_tidily_and_undone(client):
    cup = Cup(0)
    path = f"tournaments/{cup.tournament.pk}/"
    given = {"venue": " Hall  2 ", "notice": "One \r\n\r\nTwo\n", "contact": "Jo", "fee": 5000, "capacity": 40}
    stored = cup.society.api(client, "PATCH", path, given | {"universities": ["KAIST", "", "k aist", "SNU"]}).json()
    names = [*given, "universities"]
    assert [stored[name] for name in names] == ["Hall 2", "One\n\nTwo", "Jo", "5000", 40, ["KAIST", "SNU"]]
    undo(cup)
    assert [cup.society.api(client, "GET", path).json()[name] for name in names] == ["", "", "", "", None, []]


def test_every_bad_setting_is_named(client):
    cup = Cup(0)
    given = {"venue": 3, "notice": "a\n" * 1001, "fee": True, "capacity": 0, "universities": "KAIST"}
    assert refusal(cup.society.api(client, "PATCH", f"tournaments/{cup.tournament.pk}/", given)) == (
        400,
        ("venue", "not_text"),
        ("notice", "too_long"),
        ("fee", "not_text"),
        ("capacity", "out_of_range"),
        ("universities", "bad_universities"),
    )


def test_a_university_is_mended_to_the_list_or_refused_but_the_desk_is_not():
    cup = Cup(0, universities=SCHOOLS)
    sign_up(cup, "Ann", team="한빛대학교")
    assert {code_of(lambda team=team: sign_up(cup, "Bo", team=team)) for team in ("SNU", "")} == {"unknown_university"}
    cup.do(add_entrants, people=[{"name": "Cy", "team": "kaist"}, {"name": "Di", "team": "SNU"}])
    assert listed(cup) == [("Ann", "한빛 대학교"), ("Cy", "KAIST"), ("Di", "SNU")]


def test_the_list_and_the_entrants_keep_one_spelling_whichever_changes():
    cup = Cup(0)
    sign_up(cup, "Ann", team="kaist")
    cup.do(change_tournament, data={"universities": SCHOOLS})
    assert listed(cup) == [("Ann", "KAIST")]
    change(cup, "Ann", team="Kaist")
    assert cup.event.tournament.universities == ["Kaist", "한빛 대학교"]


def test_a_team_gets_places_in_its_order_and_a_repeated_name_is_not_entered_again():
    cup = Cup(0, capacity=2)
    sign_up(cup, "Bo", team="SNU")
    new, repeated = register_team(tournament=cup.tournament, names=["Zoe", "bo", "Ann"], team="snu")
    assert ([one.name for one in new], repeated, waiting(cup)) == (["Zoe", "Ann"], ["bo"], ["Ann"])


def test_a_team_with_any_bad_input_enters_nobody_and_hears_every_problem():
    cup = Cup(0, universities=SCHOOLS)
    with pytest.raises(Refusal) as caught:
        register_team(tournament=cup.tournament, names=["Ann", "x" * 61, "ANN"], team="SNU")
    problems = [(one.field, one.code) for one in caught.value.problems]
    assert problems == [("team", "unknown_university"), ("names.1", "too_long"), ("names.2", "duplicate_name")]
    assert listed(cup) == []


def test_an_entrant_corrects_their_own_entry_within_the_list():
    cup = Cup(0, universities=SCHOOLS)
    cup.do(add_entrants, people=[{"name": "Ann", "team": "SNU"}, {"name": "Bo", "team": "KAIST"}])
    correct(cup, "Ann", name="Anna", team="SNU")
    assert latest_sentence(cup) == "Ann SNU corrected their own entry to Anna SNU."
    assert code_of(lambda: correct(cup, "Anna", team="Yale")) == "unknown_university"
    assert code_of(lambda: correct(cup, "Anna", name="bo", team="kaist")) == "duplicate_name"
    correct(cup, "Anna", team="kaist", paid=True, checked_in=True)
    assert listed(cup) == [("Anna", "KAIST"), ("Bo", "KAIST")]
    assert not cup.tournament.entrants.filter(paid=True).exists()
    assert last(cup).entry.action == "entrants_added"


def test_a_correction_never_unhides_an_entry_and_cannot_try_many_names():
    cup = Cup(0)
    secret = next(iter(cup.society.players.values()))
    change_player(by=cup.by, player_id=secret.pk, data={"hidden": True})
    sign_up(cup, secret.name, "Curious")
    assert correct(cup, secret.name, name="Someone Else").hidden
    tries = [code_of(lambda: correct(cup, "Curious", name="Someone Else")) for _ in range(6)]
    assert tries == ["duplicate_name"] * 5 + ["too_many_corrections"]


def test_the_record_shows_that_someone_who_had_paid_has_cancelled():
    cup = Cup(0)
    [ann] = sign_up(cup, "Ann")
    change(cup, "Ann", paid=True)
    cancel_entry(tournament=cup.tournament, entrant_id=ann.pk)
    assert (listed(cup), latest_sentence(cup)) == ([], "Ann, who had paid, cancelled their own entry.")


def test_an_entry_is_fixed_by_checking_in_and_a_cancellation_keeps_the_draft_sound():
    cup = Cup(6)

    def cancel():
        cancel_entry(tournament=cup.tournament, entrant_id=cup.id_of("P01"))

    assert code_of(cancel) == code_of(lambda: correct(cup, "P01", name="Ann")) == "entry_is_fixed"
    cup.do(draw_next_round, data={})
    change(cup, "P01", checked_in=False)
    cancel()
    cup.do(release_round, round_number=1)
    assert sorted(cup.names_at(1)) == ["P02", "P03", "P04", "P05", "P06"]
