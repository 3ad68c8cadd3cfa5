/**
 * The form field for a square's or a card's action. Sequences and conditions contain nested action fields.
 */

import { element } from "/static/js/dom.js";
import { isRecord } from "/static/js/wire.js";
import { autocomplete, dropdown, LABEL, list, MONEY, number, record, text } from "./fields.js";

/** @import { BoardDocument } from "../documents.js" */
/** @import { Field } from "./fields.js" */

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
const { ownable: _, ...NESTABLE } = ACTIONS;
const CONDITIONS = {
  rolled_doubles: "The roll was a double",
  roll_at_least: "The roll is at least",
  cash_at_least: "Cash is at least",
  owns_at_least: "Properties owned are at least",
};
const OPTIONAL = { min: "0", placeholder: "Usual" };

/** @param {Field} field @returns {Field} */
function unlessEmpty({ node, read }) {
  return { node, read: () => read() || undefined };
}

/** @param {unknown} rents @returns {Field} */
function rentsField(rents) {
  const { node, read } = text("Rents, by how many are owned", Array.isArray(rents) ? rents.join(", ") : "", {
    pattern: String.raw`\s*\d+(\s*,\s*\d+)*\s*`,
    title: "Whole numbers with commas between them",
    placeholder: "Usual",
  });
  return { node, read: () => (read() ? read().split(",").map(Number) : undefined) };
}

/**
 * @param {BoardDocument} design @param {string} type @param {Record<string, unknown>} initial
 * @returns {Record<string, Field>}
 */
function fieldsOf(design, type, initial) {
  const groups = [...Object.keys(design.groups), "station", "utility"];
  switch (type) {
    case "collect":
    case "pay":
    case "collect_from_each":
    case "pay_each":
      return { amount: number("Amount", initial.amount ?? 100, MONEY) };
    case "repairs":
      return {
        per_house: number("For each house", initial.per_house ?? 25, MONEY),
        per_hotel: number("For each hotel", initial.per_hotel ?? 100, MONEY),
      };
    case "draw_card":
      return { deck: autocomplete("Deck", initial.deck, Object.keys(design.decks), LABEL) };
    case "send_to_jail":
      return { target_position: number("Jail's square", initial.target_position, OPTIONAL) };
    case "move_to":
      return { position: number("Square", initial.position ?? 0, { required: "", min: "0" }) };
    case "move_by":
      return { steps: number("Steps (negative goes back)", initial.steps ?? 3, { required: "" }) };
    case "move_to_nearest":
      return {
        group: autocomplete("Group", initial.group, groups, LABEL),
        rent_multiplier: number("Rent, times", initial.rent_multiplier, OPTIONAL),
        dice_multiplier: number("Or the roll, times", initial.dice_multiplier, OPTIONAL),
      };
    case "sequence": {
      const steps = Array.isArray(initial.actions) ? initial.actions : [];
      return { actions: list("step", steps, (step) => actionField(design, "Step", step)) };
    }
    case "if": {
      const condition = isRecord(initial.condition) ? initial.condition : {};
      return {
        condition: record({
          type: dropdown("If", condition.type, CONDITIONS),
          value: number("Value", condition.value ?? 0, MONEY),
        }),
        // biome-ignore lint/suspicious/noThenProperty: the API's name, and never a function
        then: actionField(design, "Then", initial.then),
        else: unlessEmpty(actionField(design, "Otherwise", initial.else, { "": "Nothing", ...NESTABLE })),
      };
    }
    case "ownable":
      return {
        kind: dropdown("Kind", initial.kind, { station: "Station", utility: "Utility" }),
        group: unlessEmpty(autocomplete("Group", initial.group, groups, { placeholder: "Its kind" })),
        price: number("Price", initial.price, OPTIONAL),
        mortgage_value: number("Mortgage", initial.mortgage_value, OPTIONAL),
        rents: rentsField(initial.rents),
      };
    default:
      return {};
  }
}

/**
 * The field for one action. Its value is null when the option "" is chosen.
 * @param {BoardDocument} design @param {string} label @param {unknown} action
 * @param {Record<string, string>} [options]
 * @returns {Field}
 */
export function actionField(design, label, action, options = NESTABLE) {
  const initial = isRecord(action) ? action : {};
  const type = dropdown(label, initial.type, options);
  let details = record(fieldsOf(design, type.read(), initial));
  const node = element("div", { class: "whole action" }, type.node, details.node);
  type.node.onchange = () => {
    details = record(fieldsOf(design, type.read(), { ...initial, ...details.read() }));
    node.lastChild?.replaceWith(details.node);
  };
  return { node, read: () => (type.read() ? { type: type.read(), ...details.read() } : null) };
}
