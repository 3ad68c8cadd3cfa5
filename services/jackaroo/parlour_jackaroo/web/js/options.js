/** A text button for each possible next step of a turn, for keyboards, screen readers and small screens. */

import { element } from "/static/js/dom.js";
import { marbleMark } from "./marbles.js";
import { capitalised, marbleName, parseMarbleId } from "./view.js";

/** @import { TurnBuilder } from "./turn-builder.js" */
/** @import { Move, Turn } from "./view.js" */

/**
 * @typedef {object} TurnHandlers
 * @property {(marble: string) => void} marble
 * @property {(move: Move) => void} target
 * @property {(turn: Turn) => void} play
 * @property {() => void} back
 */

/** @param {Move} move */
function describe({ type, stepsUsed, swapTargetMarbleId, targetPosition = "", killedMarbleIds = [] }) {
  if (swapTargetMarbleId) return `Swap with ${marbleName(swapTargetMarbleId)}`;
  const going = type === "base_exit" ? "Leave base" : `Move ${stepsUsed}`;
  if (killedMarbleIds.length > 0)
    return `${going}, capturing ${killedMarbleIds.map(marbleName).join(" and ")}`;
  return targetPosition.startsWith("home") ? `${going}, in the lane` : going;
}

/** @param {string} step @param {() => void} run @param {(Node | string)[]} label */
function button(step, run, ...label) {
  const look = { target: " primary", attack: " primary", discard: " primary", back: " quiet" }[step] ?? "";
  const made = element("button", { type: "button", class: `button${look}`, "data-step": step }, ...label);
  made.onclick = run;
  return made;
}

/** @param {TurnBuilder} builder @param {TurnHandlers} handlers */
function marbleButtons({ moves, movable, marble: picked }, handlers) {
  const waiting = moves.filter(({ type }) => type === "base_exit").map(({ marbleId }) => marbleId);
  // Marbles in base are interchangeable, so one button represents them all.
  const spare = waiting.includes(picked ?? "") ? picked : waiting[0];
  const distinct = movable.filter((marble) => marble === spare || !waiting.includes(marble));
  if (distinct.length < 2) return [];
  return distinct.map((marble) => {
    const name = marble === spare ? "From base" : capitalised(marbleName(marble));
    const made = button(
      "marble",
      () => handlers.marble(marble),
      marbleMark(parseMarbleId(marble).color),
      name,
    );
    made.setAttribute("aria-pressed", String(marble === picked));
    return made;
  });
}

/** @param {TurnBuilder} builder @param {boolean} isAttacked @param {TurnHandlers} handlers */
export function optionRows(builder, isAttacked, handlers) {
  if (!builder.card) return [];
  const { attack, burn } = builder;
  const [burnStep, burnLabel] = isAttacked ? ["discard", "Discard it"] : ["burn", "Burn it"];
  const rows = [
    marbleButtons(builder, handlers),
    builder.targets.map((move) => button("target", () => handlers.target(move), describe(move))),
    [
      ...(attack ? [button("attack", () => handlers.play(attack), "Attack")] : []),
      ...(burn ? [button(burnStep, () => handlers.play(burn), burnLabel)] : []),
      button("back", handlers.back, "Back"),
    ],
  ];
  return rows.filter((row) => row.length > 0).map((row) => element("div", {}, ...row));
}
