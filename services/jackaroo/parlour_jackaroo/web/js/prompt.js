/** The prompt: one sentence on what happens next. */

import { element } from "/static/js/dom.js";
import { hasStandIn } from "/static/js/table/seats.js";
import { whyNoMove } from "./no-move.js";
import { cardInHand, seatName } from "./view.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Game } from "./view.js" */

/** @param {Game} game @param {TurnBuilder} builder */
function nextStep(game, builder) {
  const [first] = builder.legs;
  const card = cardInHand(game, builder.card);
  if (!card) {
    if (hasStandIn(game)) return "Play a card to take over from the bot.";
    const hasMove = builder.legal.some(({ type }) => type === "PLAY");
    return hasMove
      ? "Your turn. Choose a card."
      : "You have no move. Choose a card to burn: it is thrown away.";
  }
  if (builder.moves.length === 0) {
    if (builder.attack) return "An attack makes the next player discard.";
    const why = whyNoMove(game.view, game.seat ?? 0, card);
    return `${why} ${builder.burn ? "You may burn it." : "Play another card."}`;
  }
  if (builder.aim) return "Tap that hole again, or its button, to play it.";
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
    ? [nextStep(game, builder)]
    : [name(attacker), " attacked you. Choose a card to discard."];
}
