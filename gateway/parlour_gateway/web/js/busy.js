/** Ignoring presses while an earlier one is still being carried out. */

import { setText } from "./dom.js";
import { errorMessage, toast } from "./toast.js";

// The player may stop a page from loading, and nothing reports that.
const MAX_LEAVING_MS = 10_000;

/**
 * Runs an action, unless the last one of this control is still running, and reports any error.
 * @param {Element} control @param {() => unknown} action @param {(reason: string) => unknown} [report]
 */
export async function whileBusy(control, action, report = toast) {
  if (control.ariaBusy === "true" || document.body.hasAttribute("data-leaving")) return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (cause) {
    report(errorMessage(cause));
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * Handles a form's submissions one at a time, and shows an error in `problem`.
 * @param {HTMLFormElement} form @param {Element} problem
 * @param {(button: string) => unknown} action It gets the value of the button that was pressed.
 */
export function onSubmit(form, problem, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    setText(problem, "");
    const submit = () => action(event.submitter?.getAttribute("value") ?? "");
    whileBusy(form, submit, (reason) => setText(problem, reason));
  };
}

/** Goes to another page. This one takes no more presses while that one loads. @param {string} url */
export function leaveFor(url) {
  const stay = () => document.body.removeAttribute("data-leaving");
  document.body.toggleAttribute("data-leaving", true);
  // The back/forward cache restores a page as it was left.
  addEventListener("pageshow", stay, { once: true });
  setTimeout(stay, MAX_LEAVING_MS);
  location.assign(url);
}
