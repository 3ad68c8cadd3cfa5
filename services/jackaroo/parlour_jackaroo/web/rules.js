/** Jackaroo's rules, for "How to play". */

/** @import { Rules } from "/static/js/table/how-to-play.js" */

/** @param {Record<string, any>} options @returns {Rules} */
export function howToPlay({ ruleset, playerCount }) {
  return ruleset === "classic" ? classic(playerCount === 4) : quick();
}

const TURN = "Choose a card, then a marble, then where it goes. Marbles go clockwise.";
const CAPTURE = "Land on another colour to capture it: it goes back to its base.";
const ATTACK = "An attack makes the next player discard a card.";

/** @returns {Rules} */
const quick = () => ({
  "The goal": [
    "Be the first to take your four marbles out of base, round the ring and home up your own lane.",
  ],
  "A turn": [
    TURN,
    "To burn a card is to throw it away unused. You may do that instead of moving.",
    `${CAPTURE} You cannot land on your own colour.`,
    "A capture, or a marble home, earns a card and another turn.",
    "Home takes an exact count: a marble must end on the fourth hole of its lane, and cannot go past it.",
    "Starts and lanes are safe holes. A marble there cannot be swapped or swept, but it can be landed on.",
  ],
  "The cards": [
    "Ace: leave base, or move 1. Two: leave base, or move 2.",
    "King: leave base, or sweep 13. A sweep captures every marble that it passes, yours too.",
    "Four: move 4 backwards. Five: move anyone's marble 5.",
    "Seven: move 7, or split it into two moves.",
    `Ten: move 10, or attack. Red queen: attack. ${ATTACK} You then play again.`,
    "Black jack: swap a marble of yours on the ring with another player's.",
    "Red jack: move 11. Black queen: move 12. Any other card: move its number.",
  ],
});

/** @param {boolean} hasPartners @returns {Rules} */
const classic = (hasPartners) => ({
  "The goal": [
    "Take your four marbles out of base, round the ring and into your own lane.",
    hasPartners
      ? "Your partner sits opposite. Once your lane is full you move their marbles, and the first pair with two full lanes wins."
      : "The first with a full lane wins.",
  ],
  "A turn": [
    TURN,
    "You must move or attack if you can. Otherwise you burn a card: you throw it away unused.",
    `${CAPTURE} You cannot pass or land on your own colour.`,
    "The lane takes an exact count. A marble there cannot go past the end, jump another or come back out.",
    "A marble's own start is a safe hole. While it is there, nobody else can pass, capture, swap or move it.",
    "Two marbles of one colour side by side are a blockade. Only a king gets past.",
  ],
  "The cards": [
    "Ace: leave base, or move 1 or 11.",
    "King: leave base, or sweep 13. A sweep captures every marble that it passes, yours too.",
    "Four: move 4 backwards. Five: move anyone's marble on the ring 5.",
    "Seven: move 7, or split all seven steps between two marbles.",
    `Ten: move 10, or attack. ${ATTACK} That uses up their turn.`,
    "Jack: swap a marble of yours on the ring with another player's.",
    "Queen: move 12. Any other card: move its number.",
  ],
});
