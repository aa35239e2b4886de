import os
import random
from collections import Counter

import pytest

from common.refusals import Refusal
from scoring.engine.facts import deal_data, read_deal
from scoring.engine.presets import UNIT
from scoring.engine.sheet import score_sheet
from spreadsheets.reading.columns import ROLES
from spreadsheets.reading.history import Layout
from tests.sheet_builders import read

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1500"))
pytestmark = pytest.mark.parametrize("rounds", [300, pytest.param(ROUNDS, marks=pytest.mark.sweep)])
SHEETS = [
    "Date,Deal,A,B,C,D,E,F,Note|2026-03-05,1,2,1,-1,-1,-1,,hi|,2,,-2,8,-2,-2,-2|합계,,2,-1,7,-3,-3,-2",
    "Game,A,B,C,D,E|1,2,1,-1,-1,-1|1,0,-1,7,-3,-3|2,2,1,-1,-1,-1",
    "주공,프렌드,공약,기루다,득점,야당1,야당2,야당3|A,B,15,하트,16,C,D,E|C,,딜미스|A,노프,14,노기,9,B,C,D",
    "Declarer,Friend,Bid,Points,Result,A,B,C,D,E|A,B,15♥,16,made,6,3,-3,-3,-3|B,A,13♠,2,,-1,-2,1,1,1",
    "Name,Deals,Total|A,4,3|B,4,-3",
]
CELLS = [
    *",".join(SHEETS).replace("|", ",").split(","),
    "9" * 40,
    "3/5",
    "2월 29일",
    "1.5",
    "가" * 70,
    "\x7f",
    "%s",
    "²",
]


def mangled(dice):
    rows = [row.split(",") for row in dice.choice(SHEETS).split("|")]
    for _ in range(dice.randint(1, 4)):
        row = dice.choice(rows)
        at = dice.randint(0, len(row))
        match dice.randrange(5):
            case 0:
                rows.insert(dice.randint(0, len(rows)), list(row))
            case 1:
                del row[at:]
            case 2:
                for each in rows:
                    each.insert(at, dice.choice(CELLS))
            case _:
                row[at : at + 1] = [dice.choice(CELLS)]
    return "|".join(map(",".join, rows))


def test_a_mangled_sheet_is_refused_or_gives_deals_that_the_engine_accepts(rounds):
    accepted = 0
    for seed in range(rounds):
        dice = random.Random(seed)
        sheet, choices = mangled(dice), {}
        if dice.random() < 0.3:
            choices = {"layout": dice.choice([None, *Layout]), "roles": {dice.randint(-1, 9): dice.choice([*ROLES])}}
        try:
            answers = {one.code: dice.choice([*one.options]) for one in read(sheet, **choices).questions}
            reading = read(sheet, **choices, answers=answers)
        except Refusal:
            continue
        assert all(str(one.message) for one in [*reading.faults, *reading.warnings, *reading.questions])
        if reading.faults or reading.questions:
            continue
        accepted += 1
        totals = Counter()
        for game in reading.games:
            deals = [read_deal(deal_data(line.facts), UNIT, len(game.seats)) for line in game.lines]
            for key, tally in zip(game.seats, score_sheet(UNIT, len(game.seats), deals).tallies, strict=True):
                totals[key] += tally.score
            for extra in game.extras:
                totals[game.seats[extra.seat]] += extra.amount
        assert dict(totals) == {key: person.total for key, person in reading.people.items()}, sheet
    assert accepted > rounds / 10


def test_a_random_history_is_read_rightly_or_asked_about_in_either_layout(rounds):
    settled = 0
    for seed in range(rounds // 3):
        dice = random.Random(seed)
        seats, style = dice.randint(5, 7), dice.choice(["changes", "restart", "go on"])
        rows, totals = ["Game," + ",".join("ABCDEFG"[:seats])], [0] * seats
        for game in range(dice.randint(1, 4)):
            start = list(totals) if style == "restart" else [0] * seats
            for _ in range(dice.randint(1, 5)):
                stake = dice.choice([-2, -1, 1, 2, 3])
                changes = [stake * part for part in dice.choice([(2, 1, -1, -1, -1), (4, -1, -1, -1, -1)])]
                changes = dice.sample(changes + [0] * (seats - 5), seats)
                totals = [total + change for total, change in zip(totals, changes, strict=True)]
                running = [total - before for total, before in zip(totals, start, strict=True)]
                rows.append(",".join(map(str, [game, *(changes if style == "changes" else running)])))
        reading = read("|".join(rows))
        assert not reading.faults, rows
        if not reading.questions:
            settled += 1
            found = [reading.people[name].total if name in reading.people else 0 for name in "ABCDEFG"[:seats]]
            assert (found, sum(len(game.lines) for game in reading.games)) == (totals, len(rows) - 1), rows
    assert settled > rounds / 4
