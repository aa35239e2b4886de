"""Follows every link and sends every form that a role is shown, at each point of a tournament."""

import re
from html import unescape

import pytest
from django.db import transaction

from scoring.services.deals import record_deal
from tests.builders import facts
from tests.forms import forms_on
from tests.tournaments.crew.staffed_cup import NAMES, StaffedCup
from tournaments.models import TableLink
from tournaments.services.draws import draw_next_round, release_round, swap_in_draft
from tournaments.services.entrants import add_entrants, change_entrant
from tournaments.services.matching import match_entrants
from tournaments.services.rounds import take_paper_sheet

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

REFUSED = re.compile("cannot do this|Only the club|cannot undo this step\\.</p>")


def days(cup):
    """Stops at each state of the board."""
    cup.society.club.rule_sets.create(name="Fridays", options={"preset": "flat"})
    cup.do(match_entrants, players={cup.id_of("P01"): cup.society.club.players.create(name="Zelda").pk})
    cup.do(add_entrants, people=[{"name": "Late"}])
    cup.do(change_entrant, entrant_id=cup.id_of("P02"), data={"paid": True})
    yield "before"
    cup.do(draw_next_round, data={"seed": 987654})
    one, other = (cup.id_of(cup.names_at(table)[0]) for table in (1, 2))
    cup.do(swap_in_draft, round_number=1, data={"one": one, "other": other})
    yield "draft"
    cup.do(release_round, round_number=1)
    record_deal(game=cup.event.in_play.tables[0].game, data={"key": "d1", "number": 1, **facts()})
    cup.withdraw(cup.names_at(1)[0])
    cup.do(take_paper_sheet, round_number=1, number=2, totals=[4, -1, -1, -1, -1])
    yield "playing"
    cup.finish_round()
    yield "between"
    cup.play_to_the_end()
    yield "finished"


def kind_of(address):
    return re.sub(r"/\d+/", "/*/", address)


def pages_reached(client, cup, role):
    waiting, seen = [cup.staff[role].get_absolute_url()], set()
    while waiting:
        page = client.get(path := waiting.pop(), follow=True)
        if not page["Content-Type"].startswith("text/"):
            continue  # a workbook, whose rows are those of its CSV file
        yield path, page
        for link in map(unescape, re.findall(r'<a [^>]*href="(/c/[^"#]*)', page.text)):
            # Two entrants, tables or steps stand for the rest.
            kind = kind_of(link)
            if link not in dict(seen) and sum(other == kind for _, other in seen) < 2:
                seen.add((link, kind))
                waiting.append(link)


def secrets_from(cup, role, state):
    yield from ("/c/aces/", "Aces", "Zelda", "Fridays", "og:")
    if role != "director":
        yield from (staff.key for other, staff in cup.staff.items() if other != role)
        yield from (table.game.token for one in cup.event.released for table in one.tables)
        yield from ["Swapped", *["987654"] * (state == "draft")]
    if role == "desk":
        yield from TableLink.objects.values_list("key", flat=True)
    if role == "judge":
        yield f">{cup.tournament.door_code}<"
        yield from (one.pass_key for one in cup.event.entrants.values())
        yield " paid"


@pytest.mark.parametrize("role", NAMES)
def test_a_role_is_offered_only_what_it_can_use_and_is_shown_no_other_secret(client, role):
    cup, wrong, opened = StaffedCup(10, [{"kind": "rounds", "rounds": 1}, {"kind": "final"}], counts=True), set(), 0
    for state in days(cup):
        secrets, sent = list(secrets_from(cup, role, state)), set()
        for path, page in pages_reached(client, cup, role):
            opened += 1
            where = f"{state}: {path.removeprefix(cup.page(role))}"
            wrong |= {f"{where} shows {secret}" for secret in secrets if secret in page.text}
            if page.status_code != 200 or REFUSED.search(page.text):
                wrong.add(f"{where} does not open")
            forms = {kind_of(form.action): form for form in forms_on(client, page)}
            for form in (forms[kind] for kind in forms.keys() - sent):
                sent.add(kind_of(form.action))
                with transaction.atomic():
                    answer = client.post(form.action, form.values, follow=True)
                    transaction.set_rollback(True)
                if (
                    answer.status_code == 403
                    or REFUSED.search(answer.text)
                    or "/sign-in/?" in str(answer.redirect_chain)
                ):
                    wrong.add(f"{where} offers {form.action}")
    assert wrong == set()
    assert opened > 20
