/** Words for Jackaroo's events. */

/** @import { Phrases } from "./table.js" */

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @param {{rank: string, suit: string}} card */
const named = ({ rank, suit }) => `the ${RANKS[rank] ?? rank} of ${suit}`;

/** @param {string} marble An id such as red_m_0. */
const coloured = (marble) => `a ${marble.split("_")[0]} marble`;

/** @param {Record<string, any>} move */
function way({ from, to, steps }) {
  if (from === "BASE") return "out of base";
  if (to === "HOME") return "home";
  return `${Math.abs(steps)} ${steps < 0 ? "back" : "forward"}`;
}

/** @returns {Promise<Phrases>} */
export async function phrasesFor() {
  return {
    DeckShuffled: () => "The deck is shuffled.",
    CardsDealt: ({ round }) => `Round ${round} is dealt.`,
    CardPlayed: ({ seat, card }, who) => `${who(seat)} plays ${named(card)}.`,
    CardBurnt: ({ seat, card, forced }, who) =>
      `${who(seat)} ${forced ? "has to discard" : "burns"} ${named(card)}.`,
    MarbleMoved: (move, who) => `${who(move.seat)} moves ${coloured(move.marble)} ${way(move)}.`,
    MarbleCaptured: ({ marble }) => `That sends ${coloured(marble)} back to base.`,
    MarblesSwapped: ({ seat, marble, other }, who) =>
      `${who(seat)} swaps ${coloured(marble)} with ${coloured(other)}.`,
    SevenSplit: () => "The rest of the seven is still to play.",
    BonusEarned: ({ seat }, who) => `${who(seat)} earns another turn.`,
    PlayerAttacked: ({ attacker, victim }, who) => `${who(attacker)} attacks ${who(victim)}.`,
    PlayerResigned: ({ seat }, who) => `${who(seat)} resigns.`,
  };
}
