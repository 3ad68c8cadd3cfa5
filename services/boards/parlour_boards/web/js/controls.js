/** Buttons and fields that send commands, and a redraw that preserves focus and input. */

import { element } from "/static/js/dom.js";
import { actionButton } from "/static/js/table/components.js";
import { confirmAction } from "/static/js/table/confirm.js";
import { HOTEL } from "./format.js";
import { describeSquare, money } from "./layout.js";
import { holdingAt } from "./view.js";

/** @import { Command, RenderContext } from "./view.js" */

/** @type {Record<string, string>} */
const LABELS = {
  ROLL: "Roll the dice",
  END_TURN: "End turn",
  PAY_FINE: "Pay the fine",
  USE_JAIL_CARD: "Use a jail card",
  BUY: "Buy",
  DECLINE: "Decline",
  BID: "Bid",
  PASS: "Pass",
  DECLARE_BANKRUPTCY: "Declare bankruptcy",
  BUILD: "Build",
  SELL_HOUSE: "Sell a building",
  MORTGAGE: "Mortgage",
  UNMORTGAGE: "Lift mortgage",
  ACCEPT_TRADE: "Accept",
  REJECT_TRADE: "Reject",
  CANCEL_TRADE: "Withdraw",
};
const PRIMARY_COMMANDS = ["ROLL", "END_TURN", "BUY", "ACCEPT_TRADE"];
export const PROPERTY_COMMANDS = ["BUILD", "SELL_HOUSE", "MORTGAGE", "UNMORTGAGE"];

const BANKRUPTCY = {
  title: "Declare bankruptcy?",
  text: "All that you own goes to your creditor, and you are out of the game for good.",
  action: "Declare bankruptcy",
};

/** A command's label, with the sum that it costs or raises. @param {RenderContext} context @param {Command} command */
function labelOf({ layout, view }, { type, position, amount }) {
  const place = Number(position ?? view.offer);
  const { deed } = describeSquare(layout, place);
  const isHotelNext = holdingAt(view, place)?.houses === HOTEL - 1;
  /** @type {Record<string, [string, unknown]>} */
  const priced = {
    BUY: ["for", deed?.price],
    BID: ["", amount],
    PAY_FINE: ["of", layout.jail_fine],
    BUILD: [isHotelNext ? "a hotel for" : "a house for", isHotelNext ? deed?.hotel_cost : deed?.house_cost],
    MORTGAGE: ["for", deed?.mortgage_value],
    UNMORTGAGE: ["for", deed?.lift_cost],
  };
  const [link, sum] = priced[type] ?? [];
  return [LABELS[type] ?? type, ...(typeof sum === "number" ? [link, money(sum)] : [])]
    .filter(Boolean)
    .join(" ");
}

/** @param {RenderContext} context @param {Command} command */
export function commandButton(context, command) {
  async function run() {
    const stands = () => context.isLegalNow(command.type);
    if (command.type === "DECLARE_BANKRUPTCY" && !(await confirmAction({ ...BANKRUPTCY, stands }))) return;
    await context.send(command);
  }
  const button = actionButton(
    labelOf(context, command),
    run,
    PRIMARY_COMMANDS.includes(command.type) ? "primary" : "",
  );
  button.dataset.key = JSON.stringify(command);
  return button;
}

/** @param {RenderContext} context @param {number} position */
export function propertyButtons(context, position) {
  return context.legal
    .filter((command) => PROPERTY_COMMANDS.includes(command.type) && command.position === position)
    .map((command) => commandButton(context, command));
}

/** @param {string} label @param {Record<string, string>} attributes */
export function numberField(label, attributes) {
  const input = element("input", { type: "number", inputmode: "numeric", min: "0", ...attributes });
  return { input, label: element("label", {}, label, input) };
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Replaces a region's content only if it has changed, so that typing or a press survives another player's
 * move.
 * After a change, focus goes to the same control, or else to the primary one, or else to the region.
 * @param {HTMLElement} region @param {(Node | string)[]} children
 */
export function redraw(region, ...children) {
  const fresh = element("div", {}, ...children);
  if (drawn.get(region) === fresh.innerHTML) return;
  drawn.set(region, fresh.innerHTML);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const key = focused.getAttribute("data-key");
  const same = [...region.querySelectorAll("[data-key]")].find(
    (other) => other.getAttribute("data-key") === key,
  );
  const next = same ?? region.querySelector(".primary") ?? region;
  region.tabIndex = -1;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
