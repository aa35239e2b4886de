// Shares a stake out, as the engine's score.py and sheet.py do. Stakes are looked up: the phone knows no formula.

import { t } from "../words.js";

export function stakeOf(stakes, { bid, trump, solo, points }) {
  const row = stakes.table[`${bid} ${trump === "none" ? "none" : "suit"} ${solo ?? "friend"}`];
  if (!row) return null;
  const [outcome, amount, steps] = row[points];
  return { outcome, amount, steps: steps.map((index) => stakes.sentences[index]) };
}

// `scores` is by seat, and has nothing for whoever sat out.
export function scoreDeal(stakes, facts, pot) {
  const result = { scores: [], made: null, potChange: 0, steps: [] };
  for (const seat of facts.playing) result.scores[seat] = facts.kind === "scores" ? facts.scores[seat] : 0;
  if (facts.kind === "played") scorePlayed(result, stakes, facts, pot);
  else if (facts.kind === "misdeal") scoreMisdeal(result, stakes.rules, facts);
  else result.steps.push(t("Scores as agreed."));
  return result;
}

function scorePlayed(result, stakes, facts, pot) {
  const { scores, steps } = result;
  const { declarer, friend, playing } = facts;
  const stake = stakeOf(stakes, facts);
  if (!stake) return steps.push(t("This game's rules do not allow this contract."));
  steps.push(...stake.steps);
  result.made = stake.outcome === "drawn" ? null : stake.outcome === "made";

  const gain = result.made ? stake.amount : 0 - stake.amount;
  for (const seat of playing) scores[seat] = seat === friend ? gain : 0 - gain;
  if (friend != null && playing.length === 4 && result.made === false) {
    if (stakes.rules.four_player_failure === "declarer_alone") {
      scores[friend] = 0;
      steps.push(t("The declarer pays alone."));
    }
  }
  scores[declarer] = playing.reduce((rest, seat) => (seat === declarer ? rest : rest - scores[seat]), 0);

  if (!pot || !result.made) return;
  const share = friend != null && stakes.rules.pot_goes_to === "side" ? Math.floor((pot * 2) / 5) : 0;
  if (share) scores[friend] += share;
  scores[declarer] += pot - share;
  result.potChange = -pot;
  steps.push(t("Takes the pot of %(pot)s.", { pot }));
}

function scoreMisdeal(result, { misdeal_cost: cost }, { caller }) {
  result.steps.push(t("Misdeal."));
  if (caller == null || !cost) return;
  result.scores[caller] = -cost;
  result.potChange = cost;
  result.steps.push(t("The caller pays %(cost)s into the pot.", { cost }));
}

export const emptyTally = () => ({ score: 0, deals: 0, inPot: 0 });

export const potOf = (tallies) => tallies.reduce((pot, tally) => pot + tally.inPot, 0);

export function addToTallies(tallies, facts, result) {
  tallies.forEach((tally, seat) => {
    const score = result.scores[seat] ?? 0;
    tally.score += score;
    if (facts.kind === "misdeal") {
      tally.inPot -= score;
    } else {
      if (facts.playing.includes(seat)) tally.deals += 1;
      if (result.potChange) tally.inPot = 0;
    }
  });
}
