"""Random deals played card by card. The rules are written again here, so that the engine is not its own judge."""

SUITS = {"spades": "S", "diamonds": "D", "hearts": "H", "clubs": "C"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PACK = [suit + rank for suit in "SDHC" for rank in RANKS] + ["JOKER"]


def count_points(cards):
    return sum(card[1:] in RANKS[8:] for card in cards)


class Play:
    """One deal in progress. A suit is its letter, which the joker's "J" never matches."""

    def __init__(self, rules, trump):
        self.rules = rules
        self.trump = SUITS.get(trump)
        self.mighty = "DA" if trump == "spades" else "SA"
        self.ripper = "S3" if trump == "clubs" else "C3"
        self.tricks = []

    @property
    def led(self):
        trick = self.tricks[-1]
        return SUITS[trick["joker_suit"]] if trick["cards"][0] == "JOKER" else trick["cards"][0][0]

    @property
    def ripped(self):
        trick = self.tricks[-1]
        return trick["cards"][0] == self.ripper and (self.rules.ripper == "always" or trick["ripper_called"])

    def legal(self, hand):
        number = len(self.tricks)
        if self.rules.joker_first_last == "forbidden" and "JOKER" in hand:
            if number == 9:
                return ["JOKER"]
            if number == 1:
                hand = [card for card in hand if card != "JOKER"]
        if not self.tricks[-1]["cards"]:
            rule = self.rules.first_lead if number == 1 else "any"
            barred = {"any": (), "no_trump": (self.trump,), "plain": (self.trump, "JOKER", self.ripper)}[rule]
            return [card for card in hand if card not in barred and card[0] not in barred] or list(hand)
        if self.ripped and "JOKER" in hand:
            return [card for card in hand if card in ("JOKER", self.mighty)]
        void = all(card[0] != self.led for card in hand)
        return [card for card in hand if void or card[0] == self.led or card in ("JOKER", self.mighty)]

    def strength(self, card):
        if card == "JOKER":
            weak = self.ripped or (len(self.tricks) in (1, 10) and self.rules.joker_first_last != "free")
            return (1 if weak else 4), 0
        tier = 5 if card == self.mighty else 3 if card[0] == self.trump else 2 if card[0] == self.led else 0
        return tier, RANKS.index(card[1:])


def random_record(rng, rules):
    """The facts of a legal deal of five, with its call and its record."""
    return _play_out(rng, rules, revoke_from=11)[0]


def random_revoke(rng, rules):
    """The same with one illegal play, which is returned too: (trick, seat, card, the legal cards)."""
    while True:
        deal, revoke = _play_out(rng, rules, revoke_from=rng.randint(1, 8))
        if revoke:
            return deal, revoke


def _play_out(rng, rules, revoke_from):
    pack = rng.sample(PACK, len(PACK))
    hands = [pack[seat * 10 : seat * 10 + 10] for seat in range(5)]
    trump = rng.choice([*SUITS] + ["none"] * (rules.no_trump != "banned"))
    declarer = leader = rng.randrange(5)
    play = Play(rules, trump)
    call = rng.choice([play.mighty, "JOKER", rng.choice(PACK), "first_trick", "player", "no_friend"])
    friend = next((seat for seat, hand in enumerate(hands) if call in hand), None)
    if call == "player":
        friend = (declarer + rng.randint(1, 4)) % 5

    taken, revoke = [0] * 5, None
    for number in range(1, 11):
        trick = {"cards": [], "joker_suit": None, "ripper_called": False}
        play.tricks.append(trick)
        for turn in range(5):
            seat = (leader + turn) % 5
            choices = legal = play.legal(hands[seat])
            if not revoke and number >= revoke_from and rng.random() < 0.3:
                choices = [card for card in hands[seat] if card not in legal] or legal
            card = rng.choice(choices)
            if card not in legal:
                revoke = (number, seat, card, set(legal))
            hands[seat].remove(card)
            trick["cards"].append(card)
            if turn == 0 and card == "JOKER":
                trick["joker_suit"] = rng.choice([*SUITS])
            if turn == 0 and card == play.ripper and rules.ripper == "on_call" and number > 1:
                trick["ripper_called"] = rng.random() < 0.7
        leader = (leader + trick["cards"].index(max(trick["cards"], key=play.strength))) % 5
        taken[leader] += count_points(trick["cards"])
        if number == 1 and call == "first_trick":
            friend = leader

    friend = None if friend == declarer else friend
    deal = {
        "declarer": declarer,
        "bid": rng.randint(rules.min_bid, 20),
        "trump": trump,
        "friend": friend,
        "solo": "announced" if call == "no_friend" else "secret" if friend is None else None,
        "points": 20 - sum(points for seat, points in enumerate(taken) if seat not in (declarer, friend)),
        "call": call,
        "record": {"clockwise": [0, 1, 2, 3, 4], "tricks": play.tricks, "ruling": ""},
    }
    return deal, revoke
