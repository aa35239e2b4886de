// Who plays the next deal, who deals it and who opens its auction, as the engine's turn.py has it.

export const FEWEST_PLAYING = 3;
export const MOST_PLAYING = 5;
export const MOST_SEATS = 10;

export const ascending = (seats) => [...seats].sort((one, other) => one - other);

// `game` needs `order`, `away`, `first_dealer` and `rules`. `playing` overrides the proposed line-up.
export function nextTurn(game, deals, playing) {
  const lineUp = ascending(playing ?? proposeLineUp(game, deals));
  const rule = game.rules.next_dealer;
  let dealer = game.first_dealer;
  let opener = dealer;
  for (const deal of deals) {
    if (deal.kind === "misdeal") continue;
    if (rule === "clockwise") dealer = clockwiseFrom(game, deal.dealer ?? firstPlaying(game, dealer, deal.playing))[1];
    else if (deal.kind === "played") dealer = (rule === "friend" ? deal.friend : null) ?? deal.declarer;
    if (deal.kind === "played") opener = deal.declarer;
  }
  return { playing: lineUp, dealer: firstPlaying(game, dealer, lineUp), opener: firstPlaying(game, opener, lineUp) };
}

function proposeLineUp(game, deals) {
  const isHere = (seat) => !game.away.includes(seat);
  const last = deals.at(-1);
  if (last?.kind === "misdeal" && last.playing.every(isHere)) return last.playing;
  const fromDealer = clockwiseFrom(game, game.first_dealer);
  let queue = [...fromDealer.slice(MOST_PLAYING), ...fromDealer.slice(0, MOST_PLAYING)];
  for (const { kind, playing } of deals) {
    if (kind === "misdeal") continue;
    queue = [...queue.filter((seat) => playing.includes(seat)), ...queue.filter((seat) => !playing.includes(seat))];
  }
  return queue.filter(isHere).slice(-MOST_PLAYING);
}

export function clockwiseFrom({ order }, seat) {
  const start = order.indexOf(seat);
  return [...order.slice(start), ...order.slice(0, start)];
}

const firstPlaying = (game, seat, playing) => clockwiseFrom(game, seat).find((other) => playing.includes(other));
