/** The prompt: one sentence on what happens next. */

import { element } from "/static/js/dom.js";
import { seatName } from "./view.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Game } from "./view.js" */

/** @param {TurnBuilder} builder */
function nextStep(builder) {
  const [first] = builder.legs;
  if (!builder.card) {
    const hasMove = builder.legal.some(({ type }) => type === "PLAY");
    return hasMove ? "Your turn. Choose a card." : "You have no move. Choose a card to burn.";
  }
  if (builder.moves.length === 0) {
    if (builder.attack) return "An attack makes the next player discard.";
    return builder.burn ? "This card has no move. You may burn it." : "This card has no move. Play another.";
  }
  if (first) {
    const ask = builder.marble ? "Choose where it ends." : "Choose a marble.";
    return `${builder.moves[0]?.stepsUsed} more to go. ${ask}`;
  }
  if (!builder.marble) return "Choose a marble.";
  if (builder.targets[0]?.type === "swap") return "Choose whom to swap with.";
  return builder.splits ? "Go all the way, or part of it first." : "Choose where it goes.";
}

/** @param {Game} game @param {TurnBuilder} builder @returns {(Node | string)[]} */
export function promptFor(game, builder) {
  const { currentPlayerIndex: current, pendingAttackerIndex: attacker } = game.view;
  /** @param {number} seat */
  const name = (seat) => element("bdi", {}, seatName(game, seat));
  if (game.status === "waiting") return ["Cards are dealt once every seat is taken."];
  if (game.status === "finished") return ["The game is over."];
  if (builder.legal.length === 0) {
    return attacker === null
      ? [name(current), " is to play."]
      : [name(current), " must discard, attacked by ", name(attacker), "."];
  }
  return attacker === null
    ? [nextStep(builder)]
    : [name(attacker), " attacked you. Choose a card to discard."];
}
