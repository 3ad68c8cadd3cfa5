/** Jackaroo on the replay page: its game UI, and phrases for its events. */

import { winnersPhrase } from "/static/js/replay/phrases.js";
import { parseMarbleId, seatOf } from "./js/view.js";

export { createGameUi } from "./js/game-ui.js";

/** @import { Phrases, SeatNamer } from "/static/js/replay/phrases.js" */
/** @import { Game } from "./js/view.js" */

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @param {{rank: string, suit: string}} card */
const cardName = ({ rank, suit }) => `the ${RANKS[rank] ?? rank} of ${suit}`;

/** @param {Record<string, any>} move @param {string} rank Of the card played. Only it tells the direction. */
function describeMove({ from, to, steps }, rank) {
  if (from === "BASE") return "out of base";
  if (to === "HOME") return "home";
  return `${steps} ${rank === "4" ? "backwards" : "forwards"}`;
}

/** @param {Game} game @returns {Promise<Phrases>} */
export async function phrasesFor({ view }) {
  /** @param {string} marble @param {SeatNamer} nameOf */
  const marbleName = (marble, nameOf) => `${nameOf(seatOf(view, parseMarbleId(marble).color))}'s marble`;
  let rank = "";
  return {
    DeckShuffled: () => "The deck is shuffled.",
    CardsDealt: ({ round }) => `Round ${round} is dealt.`,
    CardPlayed({ seat, card }, nameOf) {
      rank = card.rank;
      return `${nameOf(seat)} plays ${cardName(card)}.`;
    },
    CardBurnt: ({ seat, card, forced }, nameOf) =>
      `${nameOf(seat)} ${forced ? "has to discard" : "burns"} ${cardName(card)}.`,
    MarbleMoved: (move, nameOf) => `${marbleName(move.marble, nameOf)} goes ${describeMove(move, rank)}.`,
    MarbleCaptured: ({ marble }, nameOf) => `That sends ${marbleName(marble, nameOf)} back to base.`,
    MarblesSwapped: ({ seat, marble, other }, nameOf) =>
      `${nameOf(seat)} swaps ${marbleName(marble, nameOf)} with ${marbleName(other, nameOf)}.`,
    SevenSplit: () => "The rest of the seven is still to play.",
    BonusEarned: ({ seat }, nameOf) => `${nameOf(seat)} earns another turn.`,
    PlayerAttacked: ({ attacker, victim }, nameOf) => `${nameOf(attacker)} attacks ${nameOf(victim)}.`,
    PlayerResigned: ({ seat }, nameOf) => `${nameOf(seat)} resigns.`,
    GameWon: winnersPhrase,
  };
}
