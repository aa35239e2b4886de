"""A club's night, run through its services by one member."""

from datetime import datetime
from unittest import mock
from zoneinfo import ZoneInfo

from clubs.models import Player
from nights.days import find_night
from nights.desk import read_desk
from nights.services.attendance import arrive
from nights.services.nights import open_night
from nights.services.tables import reshuffle
from scoring.models import Game
from scoring.services.deals import record_deal
from tests.club_builders import Society


def at(moment):
    """Stops the clock at a time in Seoul, such as "2026-03-06 19:00"."""
    fixed = datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo("Asia/Seoul"))
    return mock.patch("django.utils.timezone.now", return_value=fixed)


def agreed(key, number, scores):
    """A deal whose scores, by seat, need no working out."""
    playing = [seat for seat, score in enumerate(scores) if score is not None]
    return {
        "key": key,
        "number": number,
        "kind": "scores",
        "scores": list(scores),
        "playing": playing,
        "note": "Agreed",
    }


def next_deal(game, scores=(4, -1, -1, -1, -1)):
    game = Game.objects.get(pk=game.pk)
    padded = [*scores, *[None] * (game.seats.count() - len(scores))]
    return agreed(f"d{game.deals.count() + 1}", game.row_count + 1, padded)


def play(game, *scores):
    record_deal(game=game, data=next_deal(game, *scores))


class Evening:
    """The roster is P01, P02 and so on. The first `people` have come and are seated, and `absent` more have not."""

    def __init__(self, people=10, *, absent=2, seated=True, public=False, society=None, **night):
        self.society = society or Society(names=[], public=public)
        self.club, self.by = self.society.club, self.society.by("member")
        names = (f"P{number:02}" for number in range(1, people + absent + 1))
        self.ids = [one.pk for one in Player.objects.bulk_create(Player(club=self.club, name=name) for name in names)]
        self.absent = self.ids[people:]
        self.id = open_night(by=self.by, data=night).pk
        if people:
            self.do(arrive, players=self.ids[:people])
        if people and seated:
            self.do(reshuffle, seed=1)

    def do(self, service, **data):
        return service(by=self.by, night_id=self.id, data=data)

    def api(self, client, method, path="", body=None, who="member"):
        return self.society.api(client, method, f"nights/{self.id}/{path}", body, who)

    @property
    def night(self):
        return find_night(self.club, self.id)

    @property
    def desk(self):
        return read_desk(self.by, self.night)

    @property
    def tables(self):
        return {table.number: [sitter.player.id for sitter in table.sitters] for table in self.desk.tables}

    @property
    def waiting(self):
        return [waiter.player.id for waiter in self.desk.waiting]

    @property
    def totals(self):
        return {line.player.id: line.row.total for line in self.desk.standings}

    def game(self, number):
        return self.night.tables.get(number=number).game

    def name(self, player_id):
        return Player.objects.get(pk=player_id).name
