from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from clubs.models import Club


@pytest.fixture
def mighty(capsys):
    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out.strip()

    return run


def test_a_club_is_created_for_an_account(mighty, aces):
    address = mighty("create_club", "kings", "--name", "왕들", "--owner", "ACES-outsider")
    own = aces.users["outsider"].memberships.get()
    assert (address, own.club.name, own.role) == ("http://127.0.0.1:8000/c/kings/", "왕들", "owner")


@pytest.mark.parametrize(
    "command", [["create_club", "kings"], ["create_club", "kings", "--owner", "mina"], ["invite_owner", "aces"]]
)
def test_the_printed_link_makes_a_newcomer_the_owner(mighty, aces, client, command):
    link = urlsplit(mighty(*command)).path
    client.post("/sign-up/", {"username": "mina", "password": "ten of spades", "next": link})
    assert Club.objects.get(slug=command[1]).memberships.get(user__username="mina").role == "owner"


def test_a_reset_password_works_and_signs_the_account_out(mighty, aces, client):
    aces.sign_in(client, "member")
    password = mighty("reset_password", "Aces-Member")
    assert client.get("/account/").status_code == 302
    assert client.login(username="aces-member", password=password)


@pytest.mark.parametrize(
    ("command", "reason"),
    [("create_club aces", "Another club"), ("invite_owner kings", "no such club"), ("reset_password x", "no account")],
)
def test_a_refusal_is_a_sentence(mighty, aces, command, reason):
    with pytest.raises(CommandError, match=reason):
        mighty(*command.split())
