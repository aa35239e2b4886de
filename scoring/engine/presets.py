"""The six named sets of rules that a club starts from."""

from dataclasses import replace

from scoring.engine.rules import (
    AllPass,
    BackRun,
    Failure,
    FirstLead,
    JokerFirstLast,
    MisdealHand,
    NextDealer,
    Ripper,
    Rules,
    Target,
    When,
)

UNIT = Rules()

STANDARD = Rules(
    preset="standard",
    base=None,
    per_bid=2,
    per_overtrick=1,
    floor=0,
    failure=Failure.SHORTFALL,
    double_run=True,
    double_back_run=BackRun.AT_MOST_9,
    first_lead=FirstLead.NO_TRUMP,
    joker_first_last=JokerFirstLast.POWERLESS,
    ripper=Ripper.ON_CALL,
    misdeal_hand=MisdealHand.HALF_POINT,
)

NETWORK = replace(
    STANDARD,
    preset="network",
    double_no_trump=When.MADE,
    double_announced_solo=When.NEVER,
    double_back_run=BackRun.NEVER,
    next_dealer=NextDealer.DECLARER,
    no_trump_change=2,
    joker_first_last=JokerFirstLast.FORBIDDEN,
)

BASE_TEN = replace(
    STANDARD,
    preset="base-ten",
    base=10,
    per_bid=1,
    double_no_trump=When.MADE,
    double_announced_solo=When.MADE,
    double_back_run=BackRun.AT_MOST_10,
)

FLAT = replace(
    STANDARD,
    preset="flat",
    per_bid=0,
    per_overtrick=0,
    bonus=1,
    failure=Failure.MIRROR,
    double_announced_solo=When.NEVER,
)

MAJORITY = Rules(
    preset="majority",
    target=Target.MAJORITY,
    base=None,
    per_bid=0,
    bonus=1,
    floor=0,
    double_no_trump=When.NEVER,
    double_announced_solo=When.NEVER,
    all_pass=AllPass.SECOND_ROUND,
    kitty_shown=True,
    first_lead=FirstLead.PLAIN,
    joker_first_last=JokerFirstLast.FORBIDDEN,
)

PRESETS = {rules.preset: rules for rules in (UNIT, STANDARD, NETWORK, BASE_TEN, FLAT, MAJORITY)}
