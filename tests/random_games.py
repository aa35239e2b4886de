"""Seeded random rules and legal deals."""

from scoring.engine.cards import Trump
from scoring.engine.options import OPTIONS, RANGES, read_rules
from scoring.engine.presets import UNIT


def random_rules(rng):
    data = {}
    for option in OPTIONS:
        kind = type(getattr(UNIT, option))
        if option in RANGES:
            data[option] = rng.randint(*RANGES[option])
        else:
            data[option] = rng.choice([True, False] if kind is bool else list(kind))
    if rng.random() < 0.3:
        data["base"] = None
    if rng.random() < 0.6:
        data["run_unit"] = None
    if data["target"] == "majority":
        data["failure"] = "mirror"
    return read_rules(data)


def random_facts(rng, rules, seats):
    playing = rng.sample(range(seats), rng.randint(3, min(seats, 5)))
    kind = rng.random()
    if kind < 0.2:
        return {"kind": "misdeal", "playing": playing, "caller": rng.choice([None, *playing])}
    if kind < 0.3:
        scores = {seat: rng.randint(-9, 9) for seat in playing[1:]}
        scores[playing[0]] = -sum(scores.values())
        return {"kind": "scores", "scores": [scores.get(seat) for seat in range(seats)], "note": "agreed"}
    trump = rng.choice([trump for trump in Trump if rules.bids(trump)])
    solo = rng.choice([None, None, "announced", "secret"])
    return {
        "playing": playing,
        "declarer": playing[0],
        "friend": None if solo or len(playing) == 3 else playing[1],
        "solo": solo,
        "bid": rng.choice(rules.bids(trump)),
        "trump": trump.value,
        "points": rng.choice([rng.randint(0, 20), rng.randint(13, 20)]),
        "dealer": rng.choice([None, *playing]),
    }
