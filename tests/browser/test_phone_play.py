"""What the phone makes of tricks and auctions must be what the engine will say."""

import json
import random

from django.conf import settings

from common.refusals import Refusal
from scoring.engine.auction import run_auction
from scoring.engine.cards import Trump
from scoring.engine.facts import read_deal
from scoring.engine.options import read_rules
from scoring.engine.play_checks import replay_of
from scoring.engine.play_facts import read_bids
from scoring.house_rules.stakes import stakes_document
from tests.builders import facts
from tests.random_play import random_record, random_revoke

OPTIONS = {
    "first_lead": ["any", "no_trump", "plain"],
    "joker_first_last": ["free", "powerless", "forbidden"],
    "ripper": ["always", "on_call"],
    "all_pass": ["redeal", "second_round"],
    "no_trump_change": [0, 1],
    "trump_change": [1, 2, 3],
}

REPLAY = """async ({folder, cases}) => {
  const {replay} = await import(folder + "js/recorder/play.js");
  return JSON.parse(cases).map(([stakes, deal]) => {
    const {tricks, friend, solo, points, illegal} = replay(stakes, deal);
    const early = replay(stakes, {...deal, record: {...deal.record, tricks: deal.record.tricks.slice(0, 7)}});
    const isTrue = (one) => illegal.some(({card}) => card === one.card);
    return [tricks.map(({winner}) => winner), friend, solo, points, illegal, early.illegal.every(isTrue)];
  });
}"""

AUCTION = """async ({folder, cases}) => {
  const {auctionFault} = await import(folder + "js/table/auction.js");
  return JSON.parse(cases).map(([stakes, deal]) => !auctionFault(stakes, deal));
}"""


def random_rules(rng):
    return read_rules({option: rng.choice(values) for option, values in OPTIONS.items()})


def on_the_phone(phone, site, script, cases):
    sent = [[{part: stakes_document(rules)[part] for part in ("rules", "trumps")}, deal] for rules, deal in cases]
    return phone.open(site.url).page.evaluate(script, {"folder": settings.STATIC_URL, "cases": json.dumps(sent)})


def random_play(rng):
    rules = random_rules(random.Random(rng.randrange(30)))
    deal = random_revoke(rng, rules)[0] if rng.random() < 0.6 else random_record(rng, rules)
    if rng.random() < 0.2:  # the same cards at another table, which makes revokes of every kind
        deal["record"]["clockwise"] = rng.sample(range(5), 5)
        rules = random_rules(random.Random(rng.randrange(30)))
    return rules, deal


def by_the_engine(rules, deal):
    found = replay_of(rules, read_deal(deal, rules, 5, check_play=False))
    illegal = [
        {"trick": one.number, "seat": one.seat, "card": one.card, "legal": list(one.allowed.cards)}
        for one in found.illegal
    ]
    return [[trick.winner for trick in found.tricks], found.friend, found.solo, found.points, illegal, True]


def test_the_recorder_agrees_with_the_engine_on_random_deals_and_planted_revokes(phone, site):
    cases = [random_play(random.Random(seed)) for seed in range(500)]
    expected = [by_the_engine(*case) for case in cases]
    assert 200 < sum(bool(one[4]) for one in expected) < 400
    assert on_the_phone(phone, site, REPLAY, cases) == expected


def random_auction(rng):
    """Mostly legal turns, and a result that may or may not follow from them."""
    rules, trumps, turns = random_rules(random.Random(rng.randrange(30))), [one.value for one in Trump], []
    while (auction := run_auction(rules, range(5), read_bids(turns, range(5)))).status == "open":
        bid = {"bid": min(20, 13 + len(turns) // 2 + rng.randint(0, 2)), "trump": rng.choice(trumps)}
        turn = {"seat": auction.waiting[0]} | (bid if rng.random() < 0.4 else {})
        try:
            run_auction(rules, range(5), read_bids([*turns, turn], range(5)))
        except Refusal:
            if rng.random() < 0.9:
                continue
            turns.append(turn)
            break
        turns.append(turn)
    declarer = (auction.bidder or 0) if rng.random() < 0.9 else 1
    result = {"bid": rng.randint(15, 20), "trump": rng.choice(trumps), "friend": (declarer + 1) % 5}
    return rules, facts(declarer=declarer, playing=[0, 1, 2, 3, 4], auction=turns, **result)


def is_accepted(rules, deal):
    try:
        read_deal(deal, rules, 5)
    except Refusal:
        return False
    return True


def test_the_pad_accepts_just_the_auctions_that_the_engine_does(phone, site):
    cases = [random_auction(random.Random(seed)) for seed in range(400)]
    expected = [is_accepted(*case) for case in cases]
    assert 80 < sum(expected) < 320
    assert on_the_phone(phone, site, AUCTION, cases) == expected
