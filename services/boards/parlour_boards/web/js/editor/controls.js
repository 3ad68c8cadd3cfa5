/** The editor's small controls, and how they report a failure. */

import { whileBusy } from "/static/js/busy.js";
import { element } from "/static/js/dom.js";
import { toastError } from "/static/js/toast.js";

/** @param {() => unknown} action */
export async function runOrToast(action) {
  try {
    await action();
  } catch (failure) {
    toastError(failure);
  }
}

/**
 * A button that ignores clicks while its action runs, and shows a toast if the action fails.
 * @param {Node | string} label @param {() => unknown} action @param {Record<string, string>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", class: "button", ...attributes }, label);
  made.onclick = () => whileBusy(made, action);
  return made;
}

/** @param {(Node | string)[]} children */
export function row(...children) {
  return element("div", { class: "row" }, ...children);
}

/** @param {(Node | string)[]} children */
export function aside(...children) {
  return element("p", { class: "aside" }, ...children);
}

/** A table's row. @param {"th" | "td"} tag @param {(Node | string)[]} cells */
export function line(tag, cells) {
  return element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
}

/** @param {string[]} assumptions */
export function assumed(assumptions) {
  const notes = assumptions.map((note) => element("li", {}, note));
  // The list may scroll, which the keyboard can do only if it takes the focus.
  const list = element("ul", { class: "warnings", tabindex: "0" }, ...notes);
  return element("details", {}, element("summary", {}, "What is assumed"), list);
}

/** @param {string | undefined} colour */
export function swatch(colour) {
  const made = element("span", { class: "swatch" });
  if (colour) made.style.background = colour;
  return made;
}

/**
 * Redraws and restores focus: to the control with the same `data-key` as the one that had it,
 * or else to the selected square.
 * @param {HTMLElement} within @param {() => void} redraw
 */
export function keepingFocus(within, redraw) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement ? focused.dataset.key : undefined;
  redraw();
  if (!key || focused?.isConnected) return;
  const successor =
    within.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`) ?? within.querySelector(".chosen");
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
