/**
 * The form field for a square's or a card's action. Sequences and conditions contain nested action fields.
 */

import { element } from "/static/js/dom.js";
import { isRecord } from "/static/js/wire.js";
import { ACTIONS, squareLabel } from "../actions.js";
import { allGroups } from "../groups.js";
import { autocomplete, dropdown, LABEL, list, MONEY, number, record, text } from "./fields.js";
import { groupField } from "./group-field.js";

/** @import { BoardDocument } from "../documents.js" */
/** @import { Field } from "./fields.js" */

const { ownable: _, ...NESTABLE } = ACTIONS;
const CONDITIONS = {
  rolled_doubles: "The roll was a double",
  roll_at_least: "The roll is at least",
  cash_at_least: "Cash is at least",
  owns_at_least: "Properties owned are at least",
};
const OPTIONAL = { min: "0", max: MONEY.max, placeholder: "Usual" };
const STEPS = { required: "", min: "-625", max: "625" };
// An action has at most 32 parts, and the sequence is one of them.
const MAX_STEPS = 31;

/** @param {Field} field @returns {Field} */
function unlessEmpty({ node, read }) {
  return { node, read: () => read() || undefined };
}

/**
 * Chooses a square by its number and title.
 * @param {BoardDocument} design @param {string} label @param {unknown} chosen @param {number[]} offered
 * @param {string} [none] The label for naming no square, if that is allowed.
 * @returns {Field}
 */
function squareField(design, label, chosen, offered, none) {
  const positions = typeof chosen === "number" ? [...offered, chosen] : offered;
  const options = Object.fromEntries(positions.map((position) => [position, squareLabel(design, position)]));
  const { node, read } = dropdown(label, String(chosen ?? ""), { ...options, ...(none && { "": none }) });
  return { node, read: () => (read() ? Number(read()) : undefined) };
}

/** @param {unknown} rents @returns {Field} */
function rentsField(rents) {
  const { node, read } = text("Rents, by how many are owned", Array.isArray(rents) ? rents.join(", ") : "", {
    pattern: String.raw`\s*(\d{1,9}|10{9})(\s*,\s*(\d{1,9}|10{9})){0,31}\s*`,
    title: "Up to 32 whole numbers, with commas between them",
    placeholder: "Usual",
  });
  return { node, read: () => (read() ? read().split(",").map(Number) : undefined) };
}

/**
 * @param {BoardDocument} design @param {string} type @param {Record<string, unknown>} initial
 * @returns {Record<string, Field>}
 */
function fieldsOf(design, type, initial) {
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
    case "send_to_jail": {
      const jails = design.positions
        .filter(({ tile }) => tile?.tile_type === "JAIL")
        .map((jail) => jail.position);
      return {
        target_position: squareField(design, "Jail", initial.target_position, jails, "The first jail"),
      };
    }
    case "move_to": {
      const track = [...Array(design.board.track_length).keys()];
      return { position: squareField(design, "Square", initial.position ?? 0, track) };
    }
    case "move_by":
      return { steps: number("Steps (negative goes back)", initial.steps ?? 3, STEPS) };
    case "move_to_nearest":
      return {
        group: dropdown("Group", initial.group, allGroups(design)),
        rent_multiplier: number("Rent, times", initial.rent_multiplier, { ...OPTIONAL, max: "100" }),
        dice_multiplier: number("Or the roll, times", initial.dice_multiplier, {
          ...OPTIONAL,
          max: "1000000",
        }),
      };
    case "sequence": {
      const steps = Array.isArray(initial.actions) ? initial.actions : [];
      return { actions: list("step", steps, MAX_STEPS, (step) => actionField(design, "Step", step)) };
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
        group: unlessEmpty(groupField(design, initial.group, allGroups(design), "Others of its kind")),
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
