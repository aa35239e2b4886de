"""The one screen that a newcomer plays from: a few cards and a few words, with every figure from the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.text import Text
from scoring.engine.cards import ALL_POINTS, JOKER, SUITS, SYMBOLS, Trump, face, mighty, ripper, suit_of
from scoring.engine.deal import Trick
from scoring.engine.rules import BackRun, FirstLead, JokerFirstLast, Ripper, Rules, Target, When
from scoring.engine.stake import back_run_limit
from scoring.engine.trick import Verdict, judge
from scoring.house_rules.samples import Sample, failing_points, sample, usual_bid
from scoring.teaching.scores import doubled_cases

USUAL_TRUMP = Trump.HEARTS  # which leaves the mighty and the ripper as they usually are
_LETTERS = {suit: letter for letter, suit in SUITS.items()}
_MIDDLE_TRICK = 5


@dataclass(frozen=True)
class Card:
    code: str

    @property
    def is_joker(self) -> bool:
        return self.code == JOKER

    @property
    def name(self) -> Text | str:
        return Text("Joker") if self.is_joker else face(self.code)

    @property
    def rank(self) -> str:
        return self.code[1:]

    @property
    def symbol(self) -> str:
        return SYMBOLS[suit_of(self.code)]

    @property
    def is_red(self) -> bool:
        return self.code[0] in "DH"


@dataclass(frozen=True)
class Special:
    card: Card
    name: Text
    power: Text


@dataclass(frozen=True)
class UnderTrump:
    """All that changes with the trump."""

    trump: Trump
    specials: Sequence[Special]
    order: Text
    trick: Sequence[Card]
    verdict: Verdict
    deals: Sequence[Sample]

    @property
    def symbol(self) -> Text | str:
        return SYMBOLS.get(self.trump) or Text("NT")


@dataclass(frozen=True)
class Primer:
    aim: Text
    auction: Text
    point_cards: Sequence[Card]
    first_lead: Text | None
    doubles: Sequence[Text]
    trumps: Sequence[UnderTrump]


def primer(rules: Rules) -> Primer:
    majority = rules.target is Target.MAJORITY
    return Primer(
        aim=Text("Take 11 of the 20 points") if majority else Text("Take the points you bid"),
        auction=Text(
            "Each A, K, Q, J and 10 is a point. The top bidder, from %(lowest)s up, is declarer and names trump.",
            lowest=rules.min_bid,
        ),
        point_cards=[Card(code) for code in ("S10", "DJ", "CQ", "HK", "CA")],
        first_lead={
            FirstLead.ANY: None,
            FirstLead.NO_TRUMP: Text("The first lead may not be a trump."),
            FirstLead.PLAIN: Text("The first lead may not be a trump, the joker or the ripper."),
        }[rules.first_lead],
        doubles=_doubles(rules),
        trumps=[_under(rules, trump) for trump in Trump if rules.bids(trump)],
    )


def _under(rules: Rules, trump: Trump) -> UnderTrump:
    # The fourth player has none of the suit led, and plays a low trump if there is such a thing.
    led, other = "H" if trump is Trump.CLUBS else "C", _LETTERS.get(trump, "H")
    cards = (f"{led}K", f"{led}7", f"{led}A", f"{other}5", f"{led}10")
    return UnderTrump(
        trump,
        specials=_specials(rules, trump),
        order=Text("Mighty › joker › suit led") if trump is Trump.NONE else Text("Mighty › joker › trump › suit led"),
        trick=[Card(code) for code in cards],
        verdict=judge(rules, trump, _MIDDLE_TRICK, Trick(cards)),
        deals=[sample(rules, usual_bid(rules), trump, points) for points in _points_shown(rules)],
    )


def _specials(rules: Rules, trump: Trump) -> list[Special]:
    joker = {
        JokerFirstLast.FREE: Text("Beats all but the mighty"),
        JokerFirstLast.POWERLESS: Text("Next best, but powerless in tricks 1 and 10"),
        JokerFirstLast.FORBIDDEN: Text("Next best, but barred in tricks 1 and 10"),
    }[rules.joker_first_last]
    rips = {
        Ripper.ALWAYS: Text("Led, it draws out the joker to lose"),
        Ripper.ON_CALL: Text("Led, it may call the joker out to lose"),
    }[rules.ripper]
    return [
        Special(Card(mighty(trump)), Text("Mighty"), Text("Beats every other card")),
        Special(Card(JOKER), Text("Joker"), joker),
        Special(Card(ripper(trump)), Text("Ripper"), rips),
    ]


def _points_shown(rules: Rules) -> list[int]:
    """A made deal, a failed one and a run."""
    failed = failing_points(rules)
    if rules.failure_below_min:
        failed = min(failed, rules.min_bid - 1)
    return list(dict.fromkeys([min(usual_bid(rules) + 1, ALL_POINTS), failed, ALL_POINTS]))


def _doubles(rules: Rules) -> list[Text]:
    cases = [
        case if when is When.ALWAYS else Text("%(case)s if made", case=case) for when, case in doubled_cases(rules)
    ]
    if rules.double_run and rules.run_unit is None:
        cases.append(Text("Taking all 20"))
    if rules.double_back_run is BackRun.DEFENDERS_REACH_BID:
        cases.append(Text("Defenders reaching the bid"))
    elif rules.double_back_run is not BackRun.NEVER:
        cases.append(Text("Failing with %(points)s or fewer", points=back_run_limit(rules, usual_bid(rules))))
    return cases
