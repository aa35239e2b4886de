"""Whole nights, with every event in any order and phones that lose their signal, beside a tally that is kept apart."""

import random
import secrets
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import pytest
from django.utils import timezone

from common.refusals import Refusal
from leaderboards.scope import Scope
from leaderboards.table import live_rows
from nights.days import all_nights
from nights.services.attendance import add_guest, arrive, depart, undo_arrival
from nights.services.door import arrive_by_door
from nights.services.moves import move, swap
from nights.services.nights import close_night, reopen_night
from nights.services.tables import reshuffle, undo_reshuffle
from scoring.models import Game, Seat
from scoring.services.club_games import describe_game
from scoring.services.corrections import correct_deal, remove_deal
from scoring.services.deals import record_deal
from scoring.services.games import delete_game, end_game, reopen_game
from scoring.services.next_game import join_or_start
from scoring.services.seats import change_seats
from spreadsheets.export import deal_rows
from tests.marks import sweep
from tests.night_builders import Evening, agreed

pytestmark = pytest.mark.django_db

# The desk may say these. Nothing that a phone sends may be refused.
FAIR_REFUSALS = {"night_closed", "too_few_players", "cannot_undo", "has_played", "same_place", "table_full"}


@dataclass
class Phone:
    """The only one that keeps its game. Its queue names people, whom the pad follows to whatever seats they get."""

    game: Game
    people: list[int]
    queue: list = field(default_factory=list)
    signal: bool = True


class Simulation:
    def __init__(self, people, seed):
        self.dice, self.evening = random.Random(seed), Evening(people, absent=4)
        self.roster, self.desk = list(self.evening.ids), self.evening.desk
        self.here = set(self.roster[:people])
        self.came, self.phones, self.kept = set(self.here), [], set()
        self.deals = {}  # by game and key, each player's score
        self.moved_out = set()
        self.hand_out_phones()

    def run(self, steps):
        events = [self.arrival, self.guest, self.departure, self.mistake, self.moving, self.swapping, self.undoing]
        events += [self.reshuffling] * 2 + [self.closing, self.losing_a_game] + [self.tapping] * 12
        for _ in range(steps):
            try:
                self.dice.choice(events)()
            except Refusal as refusal:
                assert refusal.problems[0].code in FAIR_REFUSALS  # noqa: PT017
            self.check()
            self.hand_out_phones()
        for phone in self.phones:
            self.send(phone)
        self.check()
        self.check_nothing_is_counted_twice()

    def someone(self):
        return self.dice.choice(sorted(self.here) or self.roster)

    def arrival(self):
        one = self.dice.choice(self.roster)
        if self.desk.night.is_open and self.dice.random() < 0.5:
            arrive_by_door(key=self.desk.night.door_key, player_id=one)
        else:
            self.evening.do(arrive, players=[one])
        self.admit(one)

    def guest(self):
        self.roster.append(self.evening.do(add_guest, name=f"Guest {len(self.roster)}").pk)
        self.admit(self.roster[-1])

    def admit(self, one):
        self.here.add(one)
        self.came.add(one)

    def departure(self):
        self.evening.do(depart, players=[one := self.someone()])
        self.here.discard(one)

    def mistake(self):
        self.evening.do(undo_arrival, player=(one := self.someone()))
        self.here.discard(one)
        self.came.discard(one)

    def moving(self):
        if self.here:
            one, table = self.someone(), self.dice.choice([None, *(table.number for table in self.desk.tables)])
            self.evening.do(move, player=one, table=table)
            assert places(self.evening.desk) == places(self.desk) | {one: table}

    def swapping(self):
        if self.here:
            one, other, before = self.someone(), self.someone(), places(self.desk)
            self.evening.do(swap, one=one, other=other)
            assert places(self.evening.desk) == before | {one: before[other], other: before[one]}

    def reshuffling(self):
        some = [table.number for table in self.desk.tables if self.dice.random() < 0.5]
        only, method = self.dice.choice([None, some]), self.dice.choice(["mix", "level", "spread"])
        self.evening.do(reshuffle, only=only, method=method, seed=self.dice.randrange(1000))
        after = places(self.evening.desk)
        assert None not in after.values()
        assert all(
            after[one] == at for one, at in places(self.desk).items() if only is not None and at not in [*only, None]
        )

    def undoing(self):
        self.evening.do(undo_reshuffle)

    def closing(self):
        self.evening.do(close_night)
        if self.dice.random() < 0.7:
            self.check()
            self.evening.do(reopen_night)

    def losing_a_game(self):
        if self.phones and not (phone := self.dice.choice(self.phones)).queue:
            self.phones.remove(phone)
            if self.dice.random() < 0.5:
                self.deals = {key: scores for key, scores in self.deals.items() if key[0] != phone.game.pk}
                delete_game(game=phone.game, author=self.evening.by.user)
            else:
                describe_game(by=self.evening.by, game=phone.game, data={"played_on": "2025-01-01"})
                self.moved_out.add(phone.game.pk)

    def hand_out_phones(self):
        for table in self.desk.tables:
            people = [sitter.player.id for sitter in table.sitters]
            if table.game.pk not in self.kept:
                self.kept.add(table.game.pk)
                self.phones.append(Phone(table.game, people, signal=self.dice.random() < 0.5))
            for phone in self.phones:
                if phone.game == table.game and phone.signal and not phone.queue:
                    phone.people = people

    def tapping(self):
        if not self.phones:
            return
        phone = self.dice.choice(self.phones[-2 * max(len(self.desk.tables), 2) :])
        tap = self.dice.choice(["deal"] * 5 + ["correct", "undo", "leave", "join", "again", "end", "signal"])
        if tap == "signal":
            phone.signal = not phone.signal
        elif tap == "deal" and len(phone.people) >= 3:
            first, *others = self.dice.sample(phone.people, min(5, len(phone.people)))
            scores = {one: self.dice.randint(-9, 9) for one in others}
            phone.queue.append(partial(self.save, scores | {first: -sum(scores.values())}))
        elif tap in ("correct", "undo"):
            phone.queue.append(partial(self.mend, undo=tap == "undo"))
        elif tap == "leave" and phone.people:
            phone.queue.append(partial(self.reseat, phone.people.pop(), away=True))
        elif tap == "join" and len(phone.people) < 8 and (one := self.dice.choice(self.roster)) not in phone.people:
            phone.people.append(one)
            phone.queue.append(partial(self.reseat, one, away=False))
        elif tap == "again" and len(phone.people) >= 3:
            phone.queue.append(partial(self.play_again, list(phone.people), timezone.now()))
        elif tap == "end":
            phone.queue.append(lambda phone: end_game(game=phone.game))
        if phone.signal:
            self.send(phone)

    def send(self, phone):
        try:
            while phone.queue:
                phone.queue.pop(0)(phone)
        except Refusal as refusal:
            pytest.fail(f"A phone was refused: {refusal}")

    def save(self, scores, phone):
        seats = seats_of(phone)
        if scores.keys() <= set(seats):  # or the game had no seat left for someone who joined
            reopen_game(game=phone.game, data={})
            deal = agreed(secrets.token_hex(4), phone.game.row_count + 1, [scores.get(one) for one in seats])
            record_deal(game=phone.game, data=deal)
            self.deals[phone.game.pk, deal["key"]] = scores

    def mend(self, phone, *, undo):
        if not (keys := [key for key in self.deals if key[0] == phone.game.pk]):
            return
        key = keys[-1]
        if undo:
            remove_deal(game=phone.game, key=key[1], last=True)
            del self.deals[key]
        else:
            self.deals[key] = {one: -score for one, score in self.deals[key].items()}
            version, scores = phone.game.deals.get(key=key[1]).version, map(self.deals[key].get, seats_of(phone))
            correct_deal(game=phone.game, key=key[1], data={"version": version, "scores": list(scores)})

    def reseat(self, one, phone, *, away):
        seats = seats_of(phone)
        if one not in seats and (away or len(seats) == 10):
            return
        joins = not away and not phone.game.seats.filter(player=one, away=False).exists()
        is_present_game = self.evening.night.tables.filter(game=phone.game).exists()
        entry = {"seat": [*seats, one].index(one), "name": self.evening.name(one), "away": away}
        change_seats(game=phone.game, data={"seating": [entry]})
        if joins and (is_present_game or one not in self.came):
            self.admit(one)

    def play_again(self, people, moment, phone):
        seats = seats_of(phone)
        if len(staying := [seats.index(one) for one in people if one in seats]) >= 3:
            phone.game = join_or_start(game=phone.game, data={"seats": staying, "started_at": str(moment)}).game
            self.kept.add(phone.game.pk)

    def tally(self, *, without=()):
        totals, played = Counter(), Counter()
        for (game, _), scores in self.deals.items():
            if game not in without:
                totals.update(scores)
                played.update(scores.keys())
        return {one: (played[one], totals[one]) for one in played}

    def check(self):
        before, desk = self.desk, self.evening.desk
        self.desk = desk
        placed = [one.player.id for one in [*desk.waiting, *(one for table in desk.tables for one in table.sitters)]]
        assert sorted(placed) == sorted(player.id for player in desk.present) == sorted(self.here)
        assert {player.id for player in [*desk.present, *desk.left]} == self.came
        running = Seat.objects.filter(away=False, game__interrupted=False).exclude(game__in=self.moved_out)
        assert all(times == 1 for times in Counter(running.values_list("player", flat=True)).values())
        assert all(table.remedies for table in desk.tables if desk.night.is_open and len(table.sitters) < 3)
        standings = {line.player.id: (line.row.deals, line.row.total) for line in desk.standings}
        assert standings == self.tally(without=self.moved_out)
        same = (places(desk), desk.standings, desk.night.is_open) == (
            places(before),
            before.standings,
            before.night.is_open,
        )
        assert desk.version >= before.version + (not same)

    def check_nothing_is_counted_twice(self):
        club = self.evening.club
        assert {row.player_id: (row.deals, row.total) for row in live_rows(Scope(club))} == self.tally()
        assert sum(one.deals for one in all_nights(club)) == len(self.deals)
        heading, *rows = deal_rows(self.evening.by, Scope(club))
        exported = Counter()
        for row in (dict(zip(heading, row, strict=True)) for row in rows):
            exported[row["player"]] += row["score"] or 0
        expected = {self.evening.name(one): total for one, (_, total) in self.tally().items() if total}
        assert {name: total for name, total in exported.items() if total} == expected


def seats_of(phone):
    return list(phone.game.seats.values_list("player", flat=True))


def places(desk):
    seated = {sitter.player.id: table.number for table in desk.tables for sitter in table.sitters}
    return seated | {waiter.player.id: None for waiter in desk.waiting}


@pytest.mark.parametrize(
    ("people", "steps"), [(11, 30), *(sweep(people, 150) for people in (3, 4, 6, 8, 9, 13, 17, 24, 38, 60))]
)
def test_nobody_is_in_two_places_or_none_and_every_deal_counts_once(people, steps):
    Simulation(people, seed=people).run(steps)
