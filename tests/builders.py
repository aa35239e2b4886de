"""Small builders, so that a test states only what it is about."""


def facts(**changes):
    """Seat 0 bids 15 hearts with seat 3 and takes 16."""
    return {"declarer": 0, "bid": 15, "trump": "hearts", "friend": 3, "points": 16} | changes


def solo(kind="announced", **changes):
    return facts(friend=None, solo=kind, **changes)


def misdeal(caller=None, **changes):
    return {"kind": "misdeal", "caller": caller} | changes


def codes(refused):
    """The (field, code) pairs of what `pytest.raises(Refusal)` caught."""
    return {(problem.field, problem.code) for problem in refused.value.problems}
