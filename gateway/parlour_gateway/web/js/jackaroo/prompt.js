/** One sentence on what happens next. */

import { element } from "../dom.js";
import { seatName } from "./view.js";

/** @import { Choice } from "./choice.js" */
/** @import { Game } from "./view.js" */

/** @param {Choice} choice */
function nextStep(choice) {
  const [first] = choice.legs;
  if (!choice.card) {
    const hasMove = choice.legal.some(({ type }) => type === "PLAY");
    return hasMove ? "Your turn. Choose a card." : "You have no move. Choose a card to burn.";
  }
  if (choice.moves.length === 0) {
    if (choice.attack) return "An attack makes the next player discard.";
    return choice.burn ? "This card has no move. You may burn it." : "This card has no move. Play another.";
  }
  if (first) {
    const ask = choice.marble ? "Choose where it ends." : "Choose a marble.";
    return `${choice.moves[0]?.stepsUsed} more to go. ${ask}`;
  }
  if (!choice.marble) return "Choose a marble.";
  if (choice.targets[0]?.type === "swap") return "Choose whom to swap with.";
  return choice.splits ? "Go all the way, or part of it first." : "Choose where it goes.";
}

/** @param {Game} game @param {Choice} choice @returns {(Node | string)[]} */
export function promptFor(game, choice) {
  const { currentPlayerIndex: current, pendingAttackerIndex: attacker } = game.view;
  /** @param {number} seat */
  const name = (seat) => element("bdi", {}, seatName(game, seat));
  if (game.status === "waiting") return ["Cards are dealt once every seat is taken."];
  if (game.status === "finished") return ["The game is over."];
  if (choice.legal.length === 0) {
    return attacker === null
      ? [name(current), " is to play."]
      : [name(current), " must discard, attacked by ", name(attacker), "."];
  }
  return attacker === null
    ? [nextStep(choice)]
    : [name(attacker), " attacked you. Choose a card to discard."];
}
