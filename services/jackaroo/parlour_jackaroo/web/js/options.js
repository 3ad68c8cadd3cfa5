/** A button for each possible next step of a turn, for keyboards, screen readers and small screens. */

import { element } from "/static/js/dom.js";
import { powerOf } from "./cards.js";
import { marbleMark } from "./marbles.js";
import { capitalised, cardInHand, marbleName, parseMarbleId } from "./view.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Game, Move, Turn } from "./view.js" */

/**
 * @typedef {object} TurnHandlers
 * @property {(marble: string) => void} marble
 * @property {(move: Move) => void} aim
 * @property {(move: Move) => void} target
 * @property {(turn: Turn) => void} play
 * @property {() => void} back
 */

/** A marble as its colour and its number, which is short enough for a phone. @param {string} marble */
function badge(marble) {
  const { color, number } = parseMarbleId(marble);
  return [marbleMark(color), String(number + 1)];
}

/** @param {string} step @param {() => void} run @param {string} name @param {(Node | string)[]} [look] */
function button(step, run, name, look = [name]) {
  const variant = { target: " primary", attack: " primary", discard: " primary", back: " quiet" }[step] ?? "";
  const made = element("button", { type: "button", class: `button${variant}`, "data-step": step }, ...look);
  made.ariaLabel = name;
  made.onclick = run;
  return made;
}

/** @param {Move} move @param {boolean} isBackwards @param {TurnHandlers} handlers */
function targetButton(move, isBackwards, handlers) {
  const { type, stepsUsed, swapTargetMarbleId: other, targetPosition = "", killedMarbleIds = [] } = move;
  const run = () => handlers.target(move);
  if (other)
    return button("target", run, `Swap with ${marbleName(other)}`, [
      element("span", {}, ...badge(other)),
      element("small", {}, "swap"),
    ]);
  const walk = `${type === "kill_path" ? "Sweep" : "Move"} ${stepsUsed}${isBackwards ? " backwards" : ""}`;
  const going = type === "base_exit" ? "Leave base" : walk;
  if (killedMarbleIds.length > 0) {
    const name = `${going}, capturing ${killedMarbleIds.map(marbleName).join(" and ")}`;
    const marks = killedMarbleIds.map((marble) => marbleMark(parseMarbleId(marble).color));
    return button("target", run, name, [going, element("small", {}, "capturing ", ...marks)]);
  }
  if (!targetPosition.startsWith("home")) return button("target", run, going);
  return button("target", run, `${going}, in the lane`, [going, element("small", {}, "in the lane")]);
}

/** @param {TurnBuilder} builder @param {TurnHandlers} handlers */
function marbleButtons({ moves, movable }, handlers) {
  const waiting = moves.filter(({ type }) => type === "base_exit").map(({ marbleId }) => marbleId);
  // Marbles in base are interchangeable, so one button represents them all.
  return movable
    .filter((marble) => waiting.indexOf(marble) < 1)
    .map((marble) => {
      const run = () => handlers.marble(marble);
      if (marble === waiting[0])
        return button("marble", run, "Marble in base", [
          element("span", {}, marbleMark(parseMarbleId(marble).color), "In base"),
        ]);
      return button("marble", run, capitalised(marbleName(marble)), [element("span", {}, ...badge(marble))]);
    });
}

/** One step's buttons at a time, so that they fit a phone. @param {Game} game @param {TurnBuilder} builder @param {TurnHandlers} handlers */
export function optionButtons(game, builder, handlers) {
  const card = cardInHand(game, builder.card);
  if (!card) return [];
  const { attack, burn, aim } = builder;
  const isBackwards = powerOf(card, game.view.ruleset).steps.some((steps) => steps < 0);
  const [burnStep, burnLabel] =
    game.view.pendingAttackerIndex === null ? ["burn", "Burn it"] : ["discard", "Discard it"];
  return [
    ...(builder.marble ? [] : marbleButtons(builder, handlers)),
    ...(aim ? [aim] : builder.targets).map((move) => targetButton(move, isBackwards, handlers)),
    ...(attack ? [button("attack", () => handlers.play(attack), "Attack")] : []),
    ...(burn && !aim ? [button(burnStep, () => handlers.play(burn), burnLabel)] : []),
    button("back", handlers.back, "Cancel"),
  ];
}
