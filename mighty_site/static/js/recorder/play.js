// Who wins a trick and which cards are legal, as the engine's trick.py and replay.py have it. A record may be unfinished.

export const JOKER = "JOKER";
export const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
export const TRICKS = 10;
export const HANDS = 5;
const PACK = [...[..."SDHC"].flatMap((suit) => RANKS.map((rank) => suit + rank)), JOKER];

const depth = (card) => RANKS.indexOf(card.slice(1));
const pointsIn = (cards) => cards.filter((card) => card !== JOKER && depth(card) <= RANKS.indexOf("10")).length;
const letterOf = (suit) => suit?.[0].toUpperCase();
const ofSuit = (cards, letter) => cards.filter((card) => card[0] === letter);
const highest = (cards) => cards.sort((one, other) => depth(one) - depth(other))[0];
const suitLed = ({ cards, joker_suit: named }) => (cards[0] === JOKER ? letterOf(named) : cards[0][0]);
const isFirstOrLast = (number) => number === 1 || number === TRICKS;

function rips({ rules, ripper }, number, trick) {
  return trick.cards[0] === ripper && (rules.ripper === "always" || (trick.ripper_called && number > 1));
}

function winningCard(deal, number, trick) {
  const { cards } = trick;
  const powerless = rips(deal, number, trick) || (isFirstOrLast(number) && deal.rules.joker_first_last !== "free");
  if (cards.includes(deal.mighty)) return deal.mighty;
  if (cards.includes(JOKER) && !powerless) return JOKER;
  return highest(ofSuit(cards, letterOf(deal.trump))) ?? highest(ofSuit(cards, suitLed(trick))) ?? JOKER;
}

function legalCards(deal, number, trick, hand) {
  const { rules, mighty, ripper } = deal;
  if (rules.joker_first_last === "forbidden" && hand.includes(JOKER) && hand.length > 1) {
    if (number === TRICKS - 1) return [JOKER];
    if (isFirstOrLast(number)) return legalCards(deal, number, trick, hand.filter((card) => card !== JOKER));
  }
  if (!trick.cards.length) {
    if (number > 1 || rules.first_lead === "any") return hand;
    const barred = [...ofSuit(hand, letterOf(deal.trump)), ...(rules.first_lead === "plain" ? [JOKER, ripper] : [])];
    const plain = hand.filter((card) => !barred.includes(card));
    return plain.length ? plain : hand;
  }
  const isSpecial = (card) => card === JOKER || card === mighty;
  if (rips(deal, number, trick) && hand.includes(JOKER)) return hand.filter(isSpecial);
  const followers = ofSuit(hand, suitLed(trick));
  return followers.length ? hand.filter((card) => followers.includes(card) || isSpecial(card)) : hand;
}

// A hand is the cards that its player goes on to play, so a revoke shows as soon as a later card gives it away.
function illegalPlays(deal, tricks) {
  return tricks.flatMap((trick, index) =>
    trick.cards.flatMap((card, turn) => {
      const seat = trick.seats[turn];
      const hand = tricks.slice(index).flatMap(({ cards, seats }) => cards[seats.indexOf(seat)] ?? []);
      const legal = legalCards(deal, index + 1, { ...trick, cards: trick.cards.slice(0, turn) }, hand);
      return legal.includes(card) ? [] : [{ trick: index + 1, seat, card, legal }];
    }),
  );
}

// `friend` and `solo` are both null while the call is a secret. The discards count once the deal is finished.
export function replay({ rules, trumps }, { declarer, trump, call, friend: named, record }) {
  const deal = { rules, trump, ...trumps[trump] };
  const from = (leader) => record.clockwise.map((_, turn, all) => all[(all.indexOf(leader) + turn) % HANDS]);
  let leader = declarer;
  const tricks = record.tricks.map((trick, index) => {
    const seats = from(leader);
    if (trick.cards.length < HANDS) return { ...trick, seats };
    leader = seats[trick.cards.indexOf(winningCard(deal, index + 1, trick))];
    return { ...trick, seats, winner: leader, points: pointsIn(trick.cards) };
  });
  const seen = tricks.flatMap(({ cards }) => cards);
  const finished = seen.length === TRICKS * HANDS;
  const discards = finished ? PACK.filter((card) => !seen.includes(card)) : [];

  const holder = tricks.flatMap(({ seats }) => seats)[seen.indexOf(call)] ?? (finished ? declarer : null);
  const called = { first_trick: tricks[0]?.winner ?? null, player: named, no_friend: null }[call];
  const partner = called === undefined ? holder : called;
  const friend = partner === declarer ? null : partner;
  const taken = (ours) => tricks.reduce((sum, { winner, points = 0 }) => sum + ([declarer, friend].includes(winner) === ours ? points : 0), 0);
  return {
    tricks,
    seen,
    finished,
    discards,
    next: finished ? null : from(leader)[seen.length % HANDS],
    friend,
    solo: call === "no_friend" ? "announced" : partner === declarer ? "secret" : null,
    points: taken(true) + pointsIn(discards),
    against: taken(false),
    illegal: illegalPlays(deal, tricks),
  };
}
