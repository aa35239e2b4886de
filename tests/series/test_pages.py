import pytest

from series.models import Series
from tests.club_builders import Society
from tests.forms import open_form
from tests.series.circuit import Circuit, held
from tests.tournament_builders import Cup
from tournaments.services.tournaments import delete_tournament

pytestmark = pytest.mark.django_db


def keys_of(series):
    return [leg.key for leg in series.legs.all()]


def test_an_organiser_ticks_pastes_and_is_told_which_link_is_wrong(client):
    aces, kings = Society(), Society("kings")
    own, first, second = (Cup(0, society=club).tournament.key for club in (aces, kings, kings))
    form = open_form(aces.sign_in(client), aces.url + "series/new/")
    links = f"https://mighty.example/t/{first}/standings/?lang=ko\n {second} \n/t/{own}/"
    typed = {"name": "Circuit", f"tournament_{own}": "on", "points": "10, 7.5 ３", "best": "2"}
    refused = form.send(links=f"{links}\nhttps://mighty.example/t/0123/", **typed)
    assert refused.status_code == 400
    assert "“0123” is not the public link" in refused.text
    assert second in refused.text
    assert "“ten” is not a number" in form.send(**typed | {"points": "ten"}).text
    for _ in range(2):
        assert form.send(links=links, **typed).status_code == 302
    series = Series.objects.get()
    assert (keys_of(series), series.points, series.best) == ([own, first, second], [10, 7.5, 3], 2)

    assert open_form(client, f"{aces.url}series/{series.pk}/delete/").send().status_code == 302
    assert (client.get(series.get_absolute_url()).status_code, aces.club.tournaments.count()) == (404, 1)


@pytest.mark.slow
def test_a_form_that_was_open_keeps_what_changed_meanwhile(client):
    aces = Society()
    cups = [Cup(0, society=aces) for _ in range(3)]
    keys = [cup.tournament.key for cup in cups]
    circuit = Circuit(client, aces, *cups[:2])
    form = open_form(aces.sign_in(client), circuit.url + "settings/")
    circuit.api("PATCH", body={"tournaments": keys, "best": 2})
    cups[0].do(delete_tournament)
    assert form.send(name="League", **{f"tournament_{keys[1]}": None}).status_code == 302
    series = Series.objects.get()
    assert (series.name, series.best, keys_of(series)) == ("League", 2, [keys[0], keys[2]])


def test_the_events_tab_gives_the_link_only_to_members(client):
    aces = Society(public=True)
    tab = aces.url + "tournaments/"
    assert "series" not in aces.sign_in(client, "member").get(tab).text.lower()
    assert aces.url + "series/new/" in aces.sign_in(client).get(tab).text
    circuit = Circuit(client, aces, held(aces, 3, "Ara, Bom, Cho, Dan, Eun"))
    for who, links in {"organiser": [True, False], "member": [False, True], "outsider": [False, False]}.items():
        page = aces.sign_in(client, who).get(tab).text
        assert "Circuit" in page
        assert [circuit.url in page, circuit.key in page] == links


@pytest.mark.slow
def test_a_tap_from_an_old_page_says_why_it_is_refused(client):
    aces = Society()
    march, may = held(aces, 3, "Ara/North, Bom, Cho, Dan, Eun"), held(aces, 5, "Ara/South, Bom, Cho, Dan, Eun")
    circuit = Circuit(client, aces, march, may)
    pair = f"join {march.id_of('Ara')} {may.id_of('Ara')}"
    first, second = (open_form(aces.sign_in(client), circuit.url + "people/") for _ in range(2))
    assert [first.send(pair=pair).status_code for _ in range(2)] == [302, 302]
    assert "already joined" in second.send(pair=pair).text
    assert second.send(pair="join x").status_code == 400
    assert circuit.points_of("Ara") == [10]
    assert open_form(client, circuit.url + "universities/").send(gone="South", kept="North").status_code == 302
    assert circuit.teams == [(1, "North", 10)]
