from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from clubs.models import Club
from tests.builders import call
from tests.club_builders import Society

JUNK = [[], {"a": 1}, 10**30, 1.5, "\0", "\ud800", "x" * 300]


def test_a_session_is_no_key_to_the_api(client, aces):
    assert {call(aces.sign_in(client), "GET", path).status_code for path in ("me/", "clubs/", "clubs/aces/")} == {401}


def test_a_club_is_created_listed_changed_and_deleted(client, aces):
    def send(method, path, body=None):
        return call(client, method, path, body, aces.token("member"))

    assert send("POST", "clubs/", {"name": "Kings"}).status_code == 201
    listed = send("GET", "clubs/").json()["results"]
    assert [(club["slug"], club["role"]) for club in listed] == [("aces", "member"), ("kings", "owner")]
    send("PATCH", "clubs/kings/", {"public": True})
    assert call(client, "GET", "clubs/kings/").json() == listed[1] | {"public": True, "role": None}
    assert send("DELETE", "clubs/kings/").status_code == 400
    assert send("DELETE", "clubs/kings/?confirm=kings").status_code == 204
    assert Club.objects.get() == aces.club


def test_an_invitation_lets_a_token_join_and_the_history_says_so(client, aces):
    made = aces.api(client, "POST", "invitations/", {"role": "organiser", "days": 2}, "owner").json()
    assert round((datetime.fromisoformat(made["expires_at"]) - timezone.now()) / timedelta(days=1)) == 2
    assert aces.api(client, "GET", "invitations/", who="owner").json()["results"] == [made]
    assert call(client, "POST", "join/", {"key": made["key"]}, aces.token("outsider")).json()["role"] == "organiser"
    newest = aces.api(client, "GET", "audit/?page_size=1").json()["results"][0]
    assert (newest["author"], newest["sentence"]) == ("aces-outsider", "aces-outsider became an organiser.")
    revoke = f"invitations/{made['id']}/"
    assert Society("kings").api(client, "DELETE", revoke, who="owner").status_code == 404
    assert aces.api(client, "DELETE", revoke, who="owner").status_code == 204


def test_a_member_may_remove_only_themselves(client, aces):
    owner, organiser, member = (
        f"members/{row['id']}/" for row in aces.api(client, "GET", "members/").json()["results"]
    )
    assert aces.api(client, "PATCH", member, {"role": "owner"}, "member").status_code == 403
    assert aces.api(client, "DELETE", organiser, who="member").status_code == 403
    assert aces.api(client, "DELETE", member, who="member").status_code == 204
    assert aces.api(client, "DELETE", owner, who="owner").status_code == 409
    assert aces.api(client, "POST", organiser + "hand-over/", who="owner").json()["role"] == "owner"
    assert aces.api(client, "PATCH", owner, {"role": "member"}, "organiser").json()["role"] == "member"


@pytest.mark.parametrize(
    ("method", "path", "field"),
    [("PATCH", "clubs/aces/", field) for field in ("name", "slug", "public", "time_zone")]
    + [("POST", "clubs/aces/invitations/", field) for field in ("role", "days")]
    + [("POST", "clubs/", "name"), ("POST", "join/", "key"), ("PATCH", "clubs/aces/members/1/", "role")],
)
def test_junk_is_refused_by_its_fields_name(client, aces, method, path, field):
    for junk in JUNK:
        refused = call(client, method, path, {field: junk}, aces.token("owner"))
        assert (refused.status_code, refused.json()["errors"][0]["field"]) == (400, field)
    assert not aces.club.audit.exists()
