"""Cards, tricks and auctions from plain data. What is impossible is refused, with its place as its field."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from common.inputs import is_whole, quoted, read_choice, read_flag, read_text, read_whole
from common.refusals import Problem, Problems, Refusal
from common.text import Text
from scoring.engine.cards import JOKER, PACK, SUITS, Trump, face
from scoring.engine.deal import MAX_PLAYING, TRICKS, Bid, Contract, Record, Trick

MAX_BIDS = 100  # longer than any auction can be


def read_cards(value: object, field: str, seen: set[str], *, fewest: int, most: int) -> tuple[str, ...]:
    """Adds them to `seen`, where none of them may be already."""
    if not isinstance(value, list):
        raise Refusal(Problem(field, "bad_cards", Text("List cards such as SA, H10 or JOKER.")))
    problems = Problems()
    if len(value) > most:
        problems.add(f"{field}.{most}", "too_many_cards", Text("At most %(most)s cards belong here.", most=most))
    elif len(value) < fewest:
        message = Text("At least %(fewest)s cards belong here, but there are %(n)s.", fewest=fewest, n=len(value))
        problems.add(field, "too_few_cards", message)
    for index, card in enumerate(value[:most]):
        if card not in PACK:
            message = Text("“%(text)s” is not a card such as SA, H10 or JOKER.", text=quoted(card))
            problems.add(f"{field}.{index}", "unknown_card", message)
        elif card in seen:
            problems.add(f"{field}.{index}", "card_twice", Text("%(card)s appears twice.", card=face(card)))
        else:
            seen.add(card)
    problems.refuse_if_any()
    return tuple(value)


def read_trick(data: object, seen: set[str], *, whole: bool = True) -> Trick:
    """`data` holds `cards`, and `joker_suit` or `ripper_called` where the lead needs them."""
    if not isinstance(data, Mapping):
        raise Refusal(Problem(None, "bad_trick", Text("A trick is an object with its cards in the order played.")))
    problems = Problems()
    given = [] if data.get("cards") is None else data["cards"]
    with problems.gathering():
        cards = read_cards(given, "cards", seen, fewest=MAX_PLAYING * whole, most=MAX_PLAYING - (not whole))
    joker_suit = None
    if isinstance(given, list) and given[:1] == [JOKER]:
        if data.get("joker_suit") in list(SUITS.values()):
            joker_suit = Trump(data["joker_suit"])
        else:
            problems.add("joker_suit", "joker_suit_missing", Text("Whoever leads the joker must name a suit."))
    with problems.gathering():
        called = data.get("ripper_called") is not None and read_flag(data["ripper_called"], "ripper_called")
    problems.refuse_if_any()
    return Trick(cards, joker_suit, called)


def read_record(data: object, playing: Collection[int]) -> Record:
    """`data` holds ten `tricks`, and optionally the seats `clockwise` and a `ruling` on an illegal play."""
    if not isinstance(data, Mapping) or not isinstance(given := data.get("tricks"), list) or len(given) != TRICKS:
        raise Refusal(Problem("tricks", "bad_tricks", Text("A record has ten tricks.")))
    problems = Problems()
    clockwise = sorted(playing) if data.get("clockwise") is None else data["clockwise"]
    if len(playing) != MAX_PLAYING:
        problems.add(None, "record_needs_five", Text("Only a deal of five players can be recorded card by card."))
    elif not isinstance(clockwise, list) or not all(map(is_whole, clockwise)) or sorted(clockwise) != sorted(playing):
        problems.add("clockwise", "bad_seats", Text("List once each seat that is playing."))
    seen: set[str] = set()
    tricks = []
    for index, trick in enumerate(given):
        with problems.gathering(f"tricks.{index}"):
            tricks.append(read_trick(trick, seen))
    with problems.gathering():
        ruling = read_text(data.get("ruling"), "ruling")
    problems.refuse_if_any()
    return Record(tuple(clockwise), tuple(tricks), ruling)


def read_bids(value: object, playing: Collection[int]) -> tuple[Bid, ...]:
    """Each has a `seat`, and a `bid` and a `trump` unless it is a pass. `auction` says whether they are legal."""
    if not isinstance(value, list) or len(value) > MAX_BIDS or not all(isinstance(one, Mapping) for one in value):
        message = Text("List the auction's turns, each with its seat, and with a bid and a trump unless it is a pass.")
        raise Refusal(Problem(None, "bad_auction", message))
    problems = Problems()
    bids = []
    for index, data in enumerate(value):
        with problems.gathering(str(index)):
            if not is_whole(seat := data.get("seat")) or seat not in playing:
                raise Refusal(Problem("seat", "seat_not_playing", Text("Choose someone who is playing this deal.")))
            passes = data.get("bid") is None and data.get("trump") is None
            bids.append(Bid(seat, None if passes else _contract(data)))
    problems.refuse_if_any()
    return tuple(bids)


def speaking_order(bids: Sequence[Bid], playing: Collection[int]) -> list[int]:
    """An auction's first lap shows how people sat. Only 20 no trump can end it before everyone has spoken."""
    return list(dict.fromkeys([*(bid.seat for bid in bids), *sorted(playing)]))


def contract_data(contract: Contract) -> dict[str, Any]:
    return {"bid": contract.bid, "trump": contract.trump.value}


def bids_data(bids: Sequence[Bid]) -> list[dict[str, Any]]:
    passed = {"bid": None, "trump": None}
    return [{"seat": bid.seat} | (contract_data(bid.contract) if bid.contract else passed) for bid in bids]


def record_data(record: Record) -> dict[str, Any]:
    tricks = [
        {
            "cards": list(one.cards),
            "joker_suit": one.joker_suit and one.joker_suit.value,
            "ripper_called": one.ripper_called,
        }
        for one in record.tricks
    ]
    return {"clockwise": list(record.clockwise), "tricks": tricks, "ruling": record.ruling}


def _contract(data: Mapping[str, Any]) -> Contract:
    return Contract(read_whole(data.get("bid"), "bid", 0, 99), read_choice(data.get("trump"), "trump", Trump))
