/** Buttons and fields that send commands, and a redraw that preserves focus and input. */

import { element } from "/static/js/dom.js";
import { toast } from "/static/js/toast.js";

/** @typedef {import("./view.js").RenderContext} RenderContext */

/** @type {Record<string, string>} */
const LABELS = {
  ROLL: "Roll the dice",
  END_TURN: "End turn",
  PAY_FINE: "Pay the fine",
  USE_JAIL_CARD: "Use a jail card",
  BUY: "Buy",
  DECLINE: "Decline",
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

/** @param {unknown} cause */
export function errorMessage(cause) {
  return cause instanceof Error ? cause.message : String(cause);
}

/** @param {RenderContext} context @param {import("./view.js").Command} command @param {string} [label] */
export function commandButton(context, command, label = LABELS[command.type]) {
  const className = PRIMARY_COMMANDS.includes(command.type) ? "button primary" : "button";
  const button = element(
    "button",
    { type: "button", class: className, "data-key": JSON.stringify(command) },
    label ?? command.type,
  );
  button.onclick = () => whileBusy(button, () => context.send(command), toast);
  return button;
}

/**
 * Runs a button's action and reports any error. Further presses do nothing until the action settles.
 * @param {HTMLElement} button @param {() => Promise<unknown>} action @param {(reason: string) => void} report
 */
export async function whileBusy(button, action, report) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    await action();
  } catch (cause) {
    report(errorMessage(cause));
  } finally {
    button.ariaBusy = null;
  }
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
