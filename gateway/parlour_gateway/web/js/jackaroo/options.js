/** Every next step as a button in words, for keyboards, screen readers and small screens. */

import { element } from "../dom.js";
import { marbleMark } from "./marbles.js";
import { capitalised, marbleName, readMarble } from "./view.js";

/** @import { Choice } from "./choice.js" */
/** @import { Move, Turn } from "./view.js" */

/**
 * @typedef {object} Steps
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

/** @param {Choice} choice @param {Steps} steps */
function marbleButtons({ moves, movable, marble: picked }, steps) {
  const waiting = moves.filter(({ type }) => type === "base_exit").map(({ marbleId }) => marbleId);
  // Marbles in base are all alike, so one stands for them.
  const spare = waiting.includes(picked ?? "") ? picked : waiting[0];
  const distinct = movable.filter((marble) => marble === spare || !waiting.includes(marble));
  if (distinct.length < 2) return [];
  return distinct.map((marble) => {
    const name = marble === spare ? "From base" : capitalised(marbleName(marble));
    const made = button("marble", () => steps.marble(marble), marbleMark(readMarble(marble).color), name);
    made.setAttribute("aria-pressed", String(marble === picked));
    return made;
  });
}

/** @param {Choice} choice @param {boolean} isAttacked @param {Steps} steps */
export function optionRows(choice, isAttacked, steps) {
  if (!choice.card) return [];
  const { attack, burn } = choice;
  const [burnStep, burnLabel] = isAttacked ? ["discard", "Discard it"] : ["burn", "Burn it"];
  const rows = [
    marbleButtons(choice, steps),
    choice.targets.map((move) => button("target", () => steps.target(move), describe(move))),
    [
      ...(attack ? [button("attack", () => steps.play(attack), "Attack")] : []),
      ...(burn ? [button(burnStep, () => steps.play(burn), burnLabel)] : []),
      button("back", steps.back, "Back"),
    ],
  ];
  return rows.filter((row) => row.length > 0).map((row) => element("div", {}, ...row));
}
