"""What one defender pays or receives for a contract, with the steps that explain it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from common.text import Text
from scoring.engine.cards import ALL_POINTS
from scoring.engine.deal import Solo
from scoring.engine.rules import HIGHEST_BID, BackRun, Failure, Rules, Target, When

HALF_THE_POINTS = ALL_POINTS // 2


class Outcome(StrEnum):
    MADE = "made"
    FAILED = "failed"
    DRAWN = "drawn"


@dataclass(frozen=True)
class Step:
    code: str
    text: Text


@dataclass(frozen=True)
class Stake:
    outcome: Outcome
    amount: int
    steps: tuple[Step, ...]


@lru_cache(maxsize=8192)
def stake_for(rules: Rules, *, bid: int, no_trump: bool, solo: Solo | None, points: int) -> Stake:
    outcome, verdict = _outcome(rules, bid, points)
    steps = [Step(outcome.value, verdict)]
    if outcome is Outcome.DRAWN:
        return Stake(outcome, 0, tuple(steps))

    made = outcome is Outcome.MADE
    if points == ALL_POINTS and rules.run_unit is not None:
        amount, working = rules.run_unit, [Step("unit", Text("A run has a unit of %(unit)s.", unit=rules.run_unit))]
    elif not made and rules.failure is Failure.SHORTFALL:
        amount, working = _unit_of_shortfall(rules, bid, points)
    else:
        amount, working = _unit_by_formula(rules, bid, no_trump, points, made)
    steps += working
    for code, reason in _doubles(rules, bid, no_trump, solo, points, made):
        amount *= 2
        steps.append(Step(code, Text("%(reason)s ×2 = %(stake)s.", reason=reason, stake=amount)))
    return Stake(outcome, amount, tuple(steps))


def _outcome(rules: Rules, bid: int, points: int) -> tuple[Outcome, Text]:
    if rules.target is Target.MAJORITY:
        if points == HALF_THE_POINTS:
            return Outcome.DRAWN, Text("Drawn at ten points each.")
        if points > HALF_THE_POINTS:
            return Outcome.MADE, Text("Made with %(points)s of 20.", points=points)
        return Outcome.FAILED, Text("Failed with %(points)s of 20.", points=points)
    if points == bid:
        return Outcome.MADE, Text("Made exactly.")
    if points > bid:
        return Outcome.MADE, Text("Made by %(n)s.", n=points - bid)
    return Outcome.FAILED, Text("Failed by %(n)s.", n=bid - points)


def _unit_of_shortfall(rules: Rules, bid: int, points: int) -> tuple[int, list[Step]]:
    terms, steps = [(1, bid, points)], []
    if rules.failure_per_bid and bid > rules.base_bid:
        terms.append((rules.failure_per_bid, bid, rules.base_bid))
        steps.append(Step("failure_per_bid", Text("The bid above %(base)s costs too.", base=rules.base_bid)))
    if rules.failure_below_min and points < rules.min_bid:
        terms.append((1, rules.min_bid, points))
        steps.append(Step("failure_below_min", Text("Points short of %(lowest)s count twice.", lowest=rules.min_bid)))
    unit = sum(times * (high - low) for times, high, low in terms)
    return unit, [*steps, Step("unit", Text("Unit %(working)s.", working=_sum_written_out(terms, 0, unit)))]


def _unit_by_formula(rules: Rules, bid: int, no_trump: bool, points: int, made: bool) -> tuple[int, list[Step]]:
    counted, steps = bid, []
    if made and no_trump and rules.no_trump_counts_higher and rules.per_bid:
        counted += 1
        steps.append(Step("no_trump_counts_higher", Text("The bid counts as %(bid)s.", bid=counted)))
    terms = [(rules.per_bid, counted, rules.base_bid), (rules.per_overtrick if made else 0, points, bid)]
    terms = [term for term in terms if term[0]]
    unit = sum(times * (high - low) for times, high, low in terms) + rules.bonus

    working = _sum_written_out(terms, rules.bonus, unit)
    if unit < rules.floor:
        raised = Text("Unit %(working)s, raised to %(floor)s.", working=working, floor=rules.floor)
        return rules.floor, [*steps, Step("unit", raised)]
    return unit, [*steps, Step("unit", Text("Unit %(working)s.", working=working))]


def _sum_written_out(terms: list[tuple[int, int, int]], bonus: int, unit: int) -> str:
    result = str(unit).replace("-", "−")
    if not terms:
        return result
    parts = [f"({high} − {low})" if times == 1 else f"{times} × ({high} − {low})" for times, high, low in terms]
    if bonus:
        parts.append(str(bonus))
    written = parts[0][1:-1] if len(parts) == 1 and parts[0].startswith("(") else " + ".join(parts)
    return f"{written} = {result}"


def _doubles(
    rules: Rules, bid: int, no_trump: bool, solo: Solo | None, points: int, made: bool
) -> Iterator[tuple[str, Text]]:
    applies = (When.ALWAYS, When.MADE) if made else (When.ALWAYS,)
    if no_trump and rules.double_no_trump in applies:
        yield "double_no_trump", Text("No trump")
    if solo is Solo.ANNOUNCED and rules.double_announced_solo in applies:
        yield "double_announced_solo", Text("No friend")
    if solo is Solo.SECRET and rules.double_secret_solo in applies:
        yield "double_secret_solo", Text("Secret solo")
    if bid == HIGHEST_BID and rules.double_bid_20 in applies:
        yield "double_bid_20", Text("Bid of 20")
    if points == ALL_POINTS and rules.double_run and rules.run_unit is None:
        yield "double_run", Text("Run")
    if not made and points <= back_run_limit(rules, bid):
        yield "double_back_run", Text("Back run")


def back_run_limit(rules: Rules, bid: int) -> int:
    return {
        BackRun.NEVER: -1,
        BackRun.AT_MOST_9: 9,
        BackRun.AT_MOST_10: 10,
        BackRun.DEFENDERS_REACH_BID: ALL_POINTS - bid,
        BackRun.DEFENDERS_REACH_MIN: ALL_POINTS - rules.min_bid,
    }[rules.double_back_run]
