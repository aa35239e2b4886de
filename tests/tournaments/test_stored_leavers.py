"""A release stored only that someone had left a table. Upgrading works out why, and who took the seat."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tests.marks import slow
from tests.tournament_builders import Cup
from tournaments.models import Entrant, Place

pytestmark = pytest.mark.django_db


def upgraded_final(cup):
    Place.objects.update(leaving="", replaces=None)
    migration = import_module("tournaments.migrations.0005_leaving")
    migration.explain_leaving(apps, SimpleNamespace(connection=connection))
    return [(one.place.leaving, one.place.replaces) for one in cup.event.in_play.tables[0].sitters]


def final_of(players, **final):
    cup = Cup(players, [{"kind": "rounds"}, {"kind": "final", **final}])
    cup.start_round()
    cup.finish_round()
    cup.start_round()
    return cup


@pytest.mark.parametrize("placement", [False, slow(True)])
def test_each_promoted_player_gets_the_chair_of_the_one_whom_they_replaced(placement):
    cup = final_of(10, placement=placement)
    names = cup.names_at(1)
    cup.withdraw(names[3])
    cup.withdraw(cup.names_at(1)[-1])
    cup.withdraw(names[1])
    stayed, replaced = ("", None), ("replaced", None)
    assert upgraded_final(cup) == [stayed, replaced, stayed, replaced, stayed, ("replaced", 3), ("", 3), ("", 1)]


@pytest.mark.slow
def test_a_leaver_who_was_renamed_since_is_still_found():
    cup = final_of(10)
    gone = cup.names_at(1)[2]
    cup.withdraw(gone)
    Entrant.objects.filter(name=gone).update(name="Someone else")
    assert upgraded_final(cup)[2:] == [("replaced", None), ("", None), ("", None), ("", 2)]
