"""What a deal pays, and to whom."""

from collections.abc import Iterator

from common.text import Text, signed
from scoring.engine.cards import Trump
from scoring.engine.options import idle_options
from scoring.engine.rules import BackRun, Failure, FourPlayerFailure, NoTrump, PotGoesTo, Rules, When
from scoring.house_rules.samples import failing_points, sample, usual_bid

_BID = Text("bid")
_POINTS = Text("points taken")
_BACK_RUNS = {
    BackRun.AT_MOST_9: Text("A back run doubles the stake: the declarer's side fails with 9 points or fewer."),
    BackRun.AT_MOST_10: Text("A back run doubles the stake: the declarer's side fails with 10 points or fewer."),
    BackRun.DEFENDERS_REACH_BID: Text(
        "A back run doubles the stake: the deal fails and the defenders take at least as many points as the bid."
    ),
}


def scoring(rules: Rules) -> Iterator[Text]:
    yield Text("A made deal has a stake of %(formula)s.", formula=_formula(rules, rules.per_overtrick))
    if rules.no_trump_counts_higher and "no_trump_counts_higher" not in idle_options(vars(rules)):
        yield Text(
            "When no trump is made, the bid counts as one higher in %(term)s.",
            term=_times(rules.per_bid, _BID, rules.base_bid),
        )
    if rules.failure is Failure.SHORTFALL:
        yield from _shortfall(rules)
    else:
        yield Text("A failed deal has a stake of %(formula)s.", formula=_formula(rules, 0))
    if rules.failure is Failure.SHORTFALL:
        yield Text("The stake of a made deal is never less than %(floor)s.", floor=rules.floor)
    else:
        yield Text("Made or failed, the stake is never less than %(floor)s.", floor=rules.floor)
    if rules.run_unit is not None:
        yield Text(
            "A run, in which the declarer's side takes all 20 points, has a stake of %(unit)s instead, whatever"
            " the bid.",
            unit=rules.run_unit,
        )
    doubles = list(_doubles(rules))
    yield from doubles or [Text("Nothing doubles the stake.")]
    if len(doubles) > 1:
        yield Text("Doubles multiply: two of them make four times the stake.")
    yield Text(
        "On a made deal each defender pays the stake, the friend receives it, and the declarer receives "
        "twice the stake, or four times when alone. On a failed deal they pay the other way. The scores "
        "always add up to 0."
    )
    if rules.misdeal_cost:
        yield Text(
            "Whoever calls a misdeal pays %(cost)s into a pot. A pot left at the end of the game is paid back.",
            cost=rules.misdeal_cost,
        )
        yield {
            PotGoesTo.DECLARER: Text("The next declarer to make a deal takes the whole pot."),
            PotGoesTo.SIDE: Text(
                "The next made deal takes the pot: two fifths, rounded down, for the friend, and the rest for the "
                "declarer."
            ),
        }[rules.pot_goes_to]


def head_counts(rules: Rules) -> Iterator[Text]:
    yield Text("With six to ten at the table, five play each deal and the rest sit it out and get no score.")
    yield Text(
        "With four there are two defenders, so the declarer wins one stake, as the friend does, or three when alone."
    )
    yield {
        FourPlayerFailure.SHARED: Text("When four play and the deal fails, the declarer and the friend pay alike."),
        FourPlayerFailure.DECLARER_ALONE: Text(
            "When four play and the deal fails, the declarer pays both defenders and the friend pays nothing."
        ),
    }[rules.four_player_failure]
    failed = sample(rules, usual_bid(rules), Trump.HEARTS, failing_points(rules), players=4)
    yield Text(
        "For example, with four: %(deal)s. Declarer %(declarer)s, friend %(friend)s, each defender %(defender)s.",
        deal=failed.words,
        declarer=signed(failed.declarer),
        friend=signed(failed.friend or 0),
        defender=signed(failed.defender),
    )
    yield Text(
        "With three there is no friend, and playing alone doubles nothing: the declarer wins or pays two stakes."
    )
    yield Text(
        "With three or four, agree before you start which low cards to take out of the pack. Keep all 20 point cards."
    )


def _shortfall(rules: Rules) -> Iterator[Text]:
    yield Text("A failed deal has a stake of the points that were missing: bid − points taken.")
    if rules.failure_per_bid:
        yield Text(
            "If the bid was above %(base)s, a failed deal's stake also gains %(term)s.",
            base=rules.base_bid,
            term=_times(rules.failure_per_bid, _BID, rules.base_bid),
        )
    if rules.failure_below_min:
        yield Text(
            "Points short of %(lowest)s count twice: with fewer, the stake also gains %(lowest)s − points taken.",
            lowest=rules.min_bid,
        )


def _formula(rules: Rules, per_overtrick: int) -> Text | str:
    terms = [
        _times(times, high, low)
        for times, high, low in ((rules.per_bid, _BID, rules.base_bid), (per_overtrick, _POINTS, _BID))
        if times
    ]
    parts: list[Text | str] = [*terms, str(rules.bonus)] if rules.bonus or not terms else [*terms]
    formula = parts[0]
    for part in parts[1:]:
        formula = Text("%(first)s + %(second)s", first=formula, second=part)
    return formula


def _times(times: int, high: Text, low: Text | int) -> Text:
    return Text("%(times)s(%(high)s − %(low)s)", times="" if times == 1 else f"{times} × ", high=high, low=low)


def doubled_cases(rules: Rules) -> list[tuple[When, Text]]:
    cases = (
        (When.NEVER if rules.no_trump is NoTrump.BANNED else rules.double_no_trump, Text("No trump")),
        (rules.double_announced_solo, Text("No friend")),
        (rules.double_secret_solo, Text("Secret solo")),
        (rules.double_bid_20, Text("Bid of 20")),
    )
    return [(when, case) for when, case in cases if when is not When.NEVER]


def _doubles(rules: Rules) -> Iterator[Text]:
    for when, case in doubled_cases(rules):
        if when is When.ALWAYS:
            yield Text("%(case)s: the stake doubles, made or failed.", case=case)
        else:
            yield Text("%(case)s: the stake doubles, but only when the deal is made.", case=case)
    if rules.double_run and rules.run_unit is None:
        yield Text("A run doubles the stake: the declarer's side takes all 20 points.")
    if rules.double_back_run in _BACK_RUNS:
        yield _BACK_RUNS[rules.double_back_run]
    elif rules.double_back_run is BackRun.DEFENDERS_REACH_MIN:
        yield Text(
            "A back run doubles the stake: the deal fails and the defenders take at least %(lowest)s points.",
            lowest=rules.min_bid,
        )
