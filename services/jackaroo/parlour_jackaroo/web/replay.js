/** Jackaroo on the replay page: its game UI, and phrases for its events. */

import { winnersPhrase } from "/static/js/replay/phrases.js";

export { createGameUi } from "./js/game-ui.js";

/** @import { Phrases } from "/static/js/replay/phrases.js" */

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @param {{rank: string, suit: string}} card */
const cardName = ({ rank, suit }) => `the ${RANKS[rank] ?? rank} of ${suit}`;

/** @param {string} marble An id such as red_m_0. */
const marbleName = (marble) => `a ${marble.split("_")[0]} marble`;

/** @param {Record<string, any>} move */
function describeMove({ from, to, steps }) {
  if (from === "BASE") return "out of base";
  if (to === "HOME") return "home";
  return `${Math.abs(steps)} ${steps < 0 ? "back" : "forward"}`;
}

/** @returns {Promise<Phrases>} */
export async function phrasesFor() {
  return {
    DeckShuffled: () => "The deck is shuffled.",
    CardsDealt: ({ round }) => `Round ${round} is dealt.`,
    CardPlayed: ({ seat, card }, nameOf) => `${nameOf(seat)} plays ${cardName(card)}.`,
    CardBurnt: ({ seat, card, forced }, nameOf) =>
      `${nameOf(seat)} ${forced ? "has to discard" : "burns"} ${cardName(card)}.`,
    MarbleMoved: (move, nameOf) =>
      `${nameOf(move.seat)} moves ${marbleName(move.marble)} ${describeMove(move)}.`,
    MarbleCaptured: ({ marble }) => `That sends ${marbleName(marble)} back to base.`,
    MarblesSwapped: ({ seat, marble, other }, nameOf) =>
      `${nameOf(seat)} swaps ${marbleName(marble)} with ${marbleName(other)}.`,
    SevenSplit: () => "The rest of the seven is still to play.",
    BonusEarned: ({ seat }, nameOf) => `${nameOf(seat)} earns another turn.`,
    PlayerAttacked: ({ attacker, victim }, nameOf) => `${nameOf(attacker)} attacks ${nameOf(victim)}.`,
    PlayerResigned: ({ seat }, nameOf) => `${nameOf(seat)} resigns.`,
    GameWon: winnersPhrase,
  };
}
