import pytest

from tests.club_builders import Society
from tests.tournament_builders import Cup

pytestmark = pytest.mark.django_db


def as_shown(response):
    return {field.html_name: value for field in response.context["form"] if (value := field.value()) is not None}


def test_the_suggested_plan_follows_the_head_count_and_is_accepted_as_it_is(client):
    society = Society()
    url = society.url + "tournaments/new/"
    typed = {"name": "Open", "expected": 63, "starts_at": "2027-03-06T13:00", "stages": "rounds"}
    # Four rounds of six deals, a final of five, and four changeovers of ten minutes.
    assert (
        "20 deals, and a finalist 25. It should end between 16:34 and 17:32."
        in society.sign_in(client).get(url, typed).text
    )
    assert "from 5 to 2000" in client.post(url, typed | {"expected": 4}).context["form"].errors["expected"][0]
    client.post(url, typed)
    assert [(stage.kind, stage.rounds) for stage in society.club.tournaments.get().stages] == [
        ("rounds", 4),
        ("final", 1),
    ]


def test_stages_are_edited_and_a_senseless_order_is_refused_at_its_stage(client):
    cup = Cup(0, expected=50)
    url = cup.url + "settings/"
    form = as_shown(cup.society.sign_in(client).get(url))
    knockout = form | {"stages.1.kind": "", "stages.2.kind": "knockout", "stages.2.size": 20, "tie0": "opponents"}
    assert client.post(url, knockout).context["form"].errors == {"stages.2.kind": ["A knockout must lead to a final."]}
    assert client.post(url, knockout | {"stages.3.kind": "final"}).status_code == 302
    assert [one.players for one, _ in client.get(url).context["plan"]["rounds"]] == [50, 50, 50, 50, 20, 10, 5]
    assert cup.event.tournament.tie_breaks[0] == "opponents"


def test_saving_the_settings_unchanged_is_allowed_after_the_start(client):
    cup = Cup(10)
    cup.start_round()
    url = cup.url + "settings/"
    assert client.post(url, as_shown(cup.society.sign_in(client).get(url))).status_code == 302
