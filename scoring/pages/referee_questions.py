"""The questions of "Ask the referee". Each turns the taps so far into the next step, or into a verdict."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from django.http import QueryDict

from common.text import Text
from scoring.engine.cards import JOKER, PACK, SUITS, SYMBOLS, Trump, face, ripper
from scoring.engine.contract import explain_change, lowest_bid_after_change
from scoring.engine.deal import MAX_PLAYING, TRICKS, Contract, Trick
from scoring.engine.hand import judge_hand
from scoring.engine.rules import MisdealHand, Ripper, Rules
from scoring.engine.trick import allowed, judge

# The rules tell no other tricks apart, so the second stands for the second to the eighth.
NUMBERS = {1: Text("1st"), 2: Text("2nd–8th"), 9: Text("9th"), 10: Text("Last")}
_ROWS = {"presets": "rules", "trumps": "trump", "numbers": "number", "bids": "bid", "leads": "lead"}


@dataclass(frozen=True)
class Taps:
    """All that has been tapped. It lives in the query string."""

    rules: str = ""
    ask: str = "trick"
    trump: Trump = Trump.SPADES
    number: int = 2
    bid: int = 0
    cards: tuple[str, ...] = ()
    lead: str = ""  # the joker's suit, or whether the ripper was called
    hand: tuple[str, ...] = ()

    def link(self, **changes: object) -> str:
        values = vars(self) | changes
        return "?" + urlencode({name: value for name, value in values.items() if value}, doseq=True)

    @property
    def trick(self) -> Trick:
        named = Trump(self.lead) if self.lead in SUITS.values() else None
        return Trick(self.cards, named, self.lead == "called")


@dataclass(frozen=True)
class Prompt:
    prompt: Text | None = None
    into: str = ""  # which of the taps the next card joins, if one is wanted
    choices: dict[str, Text | str] = field(default_factory=dict)  # for `lead`
    verdict: Text | None = None
    reason: Text | None = None
    good: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()
    costs: list[tuple[Text | str, int | None, Text]] = field(default_factory=list)


@dataclass(frozen=True)
class RefereeQuestion:
    name: Text
    step: Callable[[Rules, Taps], Prompt]
    most_cards: int = 0
    most_in_hand: int = 0


def trump_name(trump: Trump) -> Text | str:
    return SYMBOLS.get(trump) or Text("NT")


def trumps(rules: Rules) -> list[Trump]:
    return [trump for trump in Trump if rules.bids(trump)]


def read_taps(query: QueryDict, rules: Rules, preset: str) -> Taps:
    """Nothing is typed here, so whatever makes no sense is dropped and not refused."""
    ask = query.get("ask", "") if query.get("ask") in QUESTIONS else Taps.ask
    trump = next((trump for trump in trumps(rules) if trump == query.get("trump")), Taps.trump)
    cards = _cards(query.getlist("cards"))[: QUESTIONS[ask].most_cards]
    taps = Taps(
        rules=preset,
        ask=ask,
        trump=trump,
        number=next((number for number in NUMBERS if str(number) == query.get("number")), Taps.number),
        bid=next((bid for bid in rules.bids(trump) if str(bid) == query.get("bid")), 0),
        cards=cards,
        hand=_cards(card for card in query.getlist("hand") if card not in cards)[: QUESTIONS[ask].most_in_hand],
    )
    lead = query.get("lead", "")
    return replace(taps, lead=lead) if lead in _about_the_lead(rules, taps).choices else taps


def link_of(key: str, taps: Taps) -> str:
    """Where a key leads from these taps. Keys are named as on the page: "D2", "trumps-hearts", "undo"."""
    row, _, choice = key.partition("-")
    match row:
        case "undo":
            return (undone(taps) or taps).link()
        case "clear" | "questions":
            return taps.link(ask=choice or taps.ask, cards=(), hand=(), lead="")
        case _ if row in _ROWS:
            return taps.link(**{_ROWS[row]: choice})
        case _ if len(taps.cards) < QUESTIONS[taps.ask].most_cards:
            return taps.link(cards=(*taps.cards, key))
        case _:
            return taps.link(hand=(*taps.hand, key))


def undone(taps: Taps) -> Taps | None:
    if taps.hand:
        return replace(taps, hand=taps.hand[:-1])
    if taps.lead and len(taps.cards) == 1:
        return replace(taps, lead="")
    return replace(taps, cards=taps.cards[:-1]) if taps.cards else None


def _cards(codes: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(code for code in codes if code in PACK))


def _about_the_lead(rules: Rules, taps: Taps) -> Prompt:
    if taps.cards[:1] == (JOKER,):
        return Prompt(Text("Which suit did the leader name?"), choices={suit.value: SYMBOLS[suit] for suit in SYMBOLS})
    if taps.cards[:1] == (ripper(taps.trump),) and rules.ripper is Ripper.ON_CALL and taps.number > 1:
        return Prompt(Text("Did the leader call for the joker?"), choices={"called": Text("Yes"), "quiet": Text("No")})
    return Prompt()


def _who_wins(rules: Rules, taps: Taps) -> Prompt:
    if not taps.lead and (step := _about_the_lead(rules, taps)).choices:
        return step
    if len(taps.cards) < MAX_PLAYING:
        return Prompt(Text("Tap the five cards in the order played."), into="cards")
    found = judge(rules, taps.trump, taps.number, taps.trick)
    card = taps.cards[found.winner]
    verdict = Text("%(card)s wins. Points in the trick: %(points)s.", card=card_name(card), points=found.points)
    return Prompt(verdict=verdict, reason=found.reason, good=(card,))


def _may_follow(rules: Rules, taps: Taps) -> Prompt:
    if not taps.cards:
        return Prompt(Text("Tap the card that was led."), into="cards")
    if not taps.lead and (step := _about_the_lead(rules, taps)).choices:
        return step
    return _may_play(rules, taps)


def _may_play(rules: Rules, taps: Taps) -> Prompt:
    step = Prompt(Text("Tap every card in the player's hand."), into="hand" if len(taps.hand) < TRICKS else "")
    if not taps.hand:
        return step
    choice = allowed(rules, taps.trump, taps.number, taps.trick, taps.hand)
    bad = tuple(card for card in taps.hand if card not in choice.cards)
    verdict = Text("May not be played: %(cards)s", cards=_listed(bad)) if bad else Text("Any of these may be played.")
    return replace(step, verdict=verdict, reason=choice.reason, good=choice.cards, bad=bad)


def _is_misdeal(rules: Rules, taps: Taps) -> Prompt:
    if len(taps.hand) < TRICKS and rules.misdeal_hand is not MisdealHand.NEVER:
        return Prompt(Text("Tap the ten cards of the hand."), into="hand")
    found = judge_hand(rules, taps.hand)
    verdict = Text("A misdeal: the player may demand a redeal.") if found.misdeal else Text("Not a misdeal.")
    return Prompt(verdict=verdict, reason=found.reason)


def _change_costs(rules: Rules, taps: Taps) -> Prompt:
    if not taps.bid:
        return Prompt(Text("Tap the trump and the bid that won the auction."))
    opening = Contract(taps.bid, taps.trump)
    costs = []
    for new in Trump:
        lowest = lowest_bid_after_change(rules, opening, new)
        costs.append(
            (trump_name(new), lowest if lowest in rules.bids(new) else None, explain_change(rules, opening, new))
        )
    return Prompt(costs=costs)


def card_name(card: str) -> Text | str:
    return Text("Joker") if card == JOKER else face(card)


def _listed(cards: tuple[str, ...]) -> Text | str:
    first = card_name(cards[0])
    return Text("%(first)s %(second)s", first=first, second=_listed(cards[1:])) if cards[1:] else first


QUESTIONS = {
    "trick": RefereeQuestion(Text("Who wins?"), _who_wins, most_cards=MAX_PLAYING),
    "follow": RefereeQuestion(Text("May it follow?"), _may_follow, most_cards=1, most_in_hand=TRICKS),
    "lead": RefereeQuestion(Text("May it lead?"), _may_play, most_in_hand=TRICKS),
    "misdeal": RefereeQuestion(Text("Is it a misdeal?"), _is_misdeal, most_in_hand=TRICKS),
    "change": RefereeQuestion(Text("Change trump"), _change_costs),
}
