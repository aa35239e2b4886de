"""The judges' queue and the director's notices, as pages and in the API."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from clubs.models import Player
from tests.builders import call, facts
from tests.forms import open_form
from tests.tournament_builders import Cup
from tournaments.models import Call, Round
from tournaments.services.calls import call_judge, cancel_call, take_call
from tournaments.services.draws import recall_round
from tournaments.services.notices import post_notice
from tournaments.services.rounds import run_clock
from tournaments.services.ways_back import latest_step, undo_step

pytestmark = pytest.mark.django_db

PUBLIC_PARTS = ("", "standings/", "bracket/", "about/", "projector/")


@pytest.fixture
def cup():
    cup = Cup(10)
    cup.start_round()
    return cup


def table(cup, number=1):
    return cup.event.in_play.tables[number - 1]


def queue_of(cup, name):
    return cup.tournament.staff.create(name=name, role="judge").get_absolute_url()


def test_a_judge_who_loses_the_race_is_told_who_won_even_if_they_share_a_name(client, cup):
    second, first = (call_judge(game=table(cup, number).game) for number in (2, 1))
    queues = [queue_of(cup, "Minsu"), queue_of(cup, "Minsu")]
    page = client.get(queues[0]).text
    assert page.index(f'data-call="{second.pk}"') < page.index(f'data-call="{first.pk}"')
    assert all(name in page for name in cup.names_at(1))
    for form in [open_form(client, queue, f"{queue}{first.pk}/take/") for queue in queues]:
        form.send()
    lost = client.get(queues[1]).text
    assert "Minsu has taken the call of table 1." in lost
    assert "Hand back" not in lost
    open_form(client, queues[0], f"{queues[0]}{first.pk}/hand-back/").send()
    assert table(cup).game.judge_call["state"] == "waiting"


@pytest.mark.parametrize(("change", "given"), [({}, 4), ({"minutes": "7"}, 7), ({"minutes": "x", "decline": ""}, 0)])
def test_two_judges_who_close_a_call_give_its_minutes_once(cup, change, given):
    made = call_judge(game=table(cup).game)
    Round.objects.update(clock_started_at=timezone.now() - timedelta(minutes=9))
    Call.objects.update(made_at=timezone.now() - timedelta(minutes=3, seconds=1))
    queues = [queue_of(cup, name) for name in ("Ara", "Bom")]
    forms = [open_form(Client(), f"{queue}{made.pk}/close/") for queue in queues]
    for form in (forms[0], forms[0], forms[1]):
        assert form.send(**change).status_code == 302
    assert table(cup).table.extra_minutes == given
    assert "Ara has already closed the call of table 1." in forms[1].client.get(queues[1]).text


def test_refused_minutes_stay_in_their_field(client, cup):
    cup.do(run_clock, round_number=1, running=True)
    made = call_judge(game=table(cup).game)
    refused = open_form(client, f"{queue_of(cup, 'Ara')}{made.pk}/close/").send(minutes="-2")
    assert (refused.status_code, "from 0 to 600" in refused.text, 'value="-2"' in refused.text) == (400, True, True)


def test_closing_a_call_whose_draw_was_taken_back_leads_to_the_queue(client, cup):
    queue, made = queue_of(cup, "Ara"), call_judge(game=table(cup).game)
    form = open_form(client, f"{queue}{made.pk}/close/")
    cup.do(recall_round, round_number=1)
    assert form.send(decline="").url == queue
    assert "There is no such call." in client.get(queue).text


def test_a_call_leads_to_a_penalty_with_the_player_chosen(client, cup):
    queue, made = queue_of(cup, "Ara"), call_judge(game=table(cup).game)
    player, penalties = table(cup).present[2].entrant.pk, queue.replace("/calls/", "/penalties/")
    assert f"{penalties}?entrant={player}" in client.get(f"{queue}{made.pk}/close/").text
    assert f'<option value="{player}" selected>' in client.get(f"{penalties}?entrant={player}").text


def test_the_queues_stream_has_news_for_a_call_but_not_for_a_deal(client, cup):
    stream = queue_of(cup, "Ara") + "live/"
    empty = client.get(stream).text
    cup.play(table(cup), facts())
    cup.do(run_clock, round_number=1, running=True)
    assert client.get(stream).text == empty
    made = call_judge(game=table(cup).game)
    waiting = client.get(stream).text
    cup.do(take_call, call_id=made.pk)
    assert len({empty, waiting, client.get(stream).text}) == 3


def test_the_board_shows_a_table_while_it_calls(client, cup):
    cup.society.sign_in(client)
    call_judge(game=table(cup, 2).game)
    first, second = client.get(cup.url).text.split('id="table-2"')
    assert ('id="judge-call-2"' in first, "Needs a judge" in first, "Needs a judge" in second) == (True, False, True)
    cancel_call(game=table(cup, 2).game)
    assert "a judge" not in client.get(cup.url).text


def test_only_a_tournaments_table_calls_and_only_with_its_own_token(client, cup):
    game, other, ordinary = table(cup).game, table(cup, 2).game, cup.society.play(facts())
    assert call(client, "POST", f"games/{game.public_id}/call/", None, other.token).status_code == 403
    refused = call(client, "POST", f"games/{ordinary.public_id}/call/", None, ordinary.token)
    assert refused.json()["errors"][0]["code"] == "not_in_a_tournament"
    made = call(client, "POST", f"games/{game.public_id}/call/", None, game.token)
    assert made.json()["judge_call"]["state"] == "waiting"


def test_a_table_is_not_told_a_judges_hidden_name(client, cup):
    Player.objects.create(club=cup.society.club, name="Zorya", hidden=True)
    queue, made = queue_of(cup, "Zorya"), call_judge(game=table(cup).game)
    open_form(client, queue, f"{queue}{made.pk}/take/").send()
    assert [table(cup).game.judge_call[field] for field in ("state", "judge")] == ["taken", ""]


def test_a_notice_reaches_every_public_page_as_text_until_it_is_taken_down(client, cup):
    def showing():
        return {"Lunch &lt;b&gt;now" in client.get(cup.public + part).text for part in PUBLIC_PARTS}

    cup.society.sign_in(client)
    assert showing() == {False}
    for _ in range(2):
        open_form(client, cup.url + "notices/").send(text="Lunch <b>now")
    notice = cup.tournament.announcements.get()
    assert showing() == {True}
    open_form(client, cup.url, f"{cup.url}notices/{notice.pk}/take-down/").send()
    assert showing() == {False}
    for is_up in (True, False):  # the taking down, and then the posting
        cup.do(undo_step, step_id=latest_step(cup.by, cup.event).entry.pk)
        assert showing() == {is_up}


def test_the_projector_has_the_newest_notice_or_else_the_standing_one(client):
    cup = Cup(0, notice="No food at the tables")

    def shown():
        page = client.get(cup.public + "projector/").text
        return [word for word in ("No food", "First up", "Second up") if word in page]

    assert shown() == ["No food"]
    for text in ("First up", "Second up"):
        cup.do(post_notice, text=text)
    assert shown() == ["Second up"]


def test_a_director_is_told_when_a_notice_is_withheld_for_a_hidden_name(client):
    cup = Cup(0)
    Player.objects.create(club=cup.society.club, name="Zorya", hidden=True)
    open_form(cup.society.sign_in(client), cup.url + "notices/").send(text="Zorya, to the desk")
    assert "the public cannot read it" in client.get(cup.url).text
    assert "Zorya" not in client.get(cup.public + "projector/").text


def test_a_notice_is_refused_when_it_is_empty_too_long_or_one_too_many(client):
    cup = Cup(0)
    path, token = f"clubs/aces/tournaments/{cup.tournament.pk}/notices/", cup.society.token("organiser")
    for number in range(20):
        cup.tournament.announcements.create(text=str(number))
    answers = [call(client, "POST", path, {"text": text}, token).json() for text in (" ", "가" * 201, 5, "More")]
    assert [one["errors"][0]["code"] for one in answers] == ["required", "too_long", "not_text", "too_many_notices"]
