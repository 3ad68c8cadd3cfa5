/** Toasts: short notifications at the bottom of the page. */

import { element, icon } from "./dom.js";

const SHOWN_MS = 7_000;

const tray = element("div", { class: "toasts", "aria-live": "polite" });
document.body.append(tray);

/**
 * Shows a toast, and returns the function that dismisses it. One with an action stays until dismissed.
 * @param {string} text
 * @param {{label: string, run: () => void}} [action]
 */
export function toast(text, action) {
  const close = element("button", { class: "button quiet square", "aria-label": "Dismiss" }, icon("close"));
  const notice = element("div", { class: "toast" }, element("p", { dir: "auto" }, text), close);
  const dismiss = () => notice.remove();
  close.onclick = dismiss;
  if (action) {
    const button = element("button", { class: "button primary" }, action.label);
    button.onclick = action.run;
    close.before(button);
  } else {
    setTimeout(dismiss, SHOWN_MS);
  }
  for (const older of [...tray.children]) if (older.textContent === notice.textContent) older.remove();
  tray.append(notice);
  return dismiss;
}

/** @param {unknown} cause */
export const errorMessage = (cause) => (cause instanceof Error ? cause.message : String(cause));

/** Shows an error's message as a toast, to tell the player why their action failed. @param {unknown} cause */
export function toastError(cause) {
  toast(errorMessage(cause));
}
