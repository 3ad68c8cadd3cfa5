/** Actions in words, and those that go with each type of tile. */

import { titleAt } from "./documents.js";
import { allGroups } from "./groups.js";

/** @import { Action, BoardDocument } from "./documents.js" */

/** @type {Record<string, string>} */
export const ACTIONS = {
  collect: "Collect from the bank",
  pay: "Pay the bank",
  collect_from_each: "Collect from each player",
  pay_each: "Pay each player",
  repairs: "Pay for repairs",
  draw_card: "Draw a card",
  send_to_jail: "Go to jail",
  jail_check: "Visit the jail",
  jail_card: "Keep a card that opens the jail",
  rest: "Rest",
  move_to: "Move to a square",
  move_by: "Move by some steps",
  move_to_nearest: "Move to a group's next square",
  sequence: "Several things in turn",
  if: "One thing or another",
  ownable: "Be a station or utility",
};

/** What a tile with no action does. Other types do nothing. @type {Record<string, Action>} */
export const USUAL_ACTIONS = {
  VACATION: { type: "rest" },
  FREE_PARKING: { type: "rest" },
  GO_TO_JAIL: { type: "send_to_jail" },
  CHANCE: { type: "draw_card", deck: "chance" },
  TREASURE: { type: "draw_card", deck: "treasure" },
  TAX: { type: "pay", amount: 200 },
  UTILITY: { type: "ownable", kind: "utility" },
};

/** @param {BoardDocument} design @param {number} position */
export const squareLabel = (design, position) => `${position} · ${titleAt(design, position)}`;

/** Such as "Pay the bank: 200". @param {BoardDocument} design @param {Action | null | undefined} action */
export function describeAction(design, action) {
  if (!action) return "Nothing";
  if (action.type === "ownable") return `Bought as a ${action.kind}`;
  const target = action.position ?? action.target_position;
  const group =
    typeof action.group === "string" ? (allGroups(design)[action.group] ?? action.group) : undefined;
  const detail =
    typeof target === "number"
      ? squareLabel(design, target)
      : (action.amount ?? action.steps ?? action.deck ?? group);
  return `${ACTIONS[action.type]}${detail === undefined ? "" : `: ${detail}`}`;
}
