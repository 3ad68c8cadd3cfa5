/** Modal forms. If a save fails, the form stays open with its input and shows the error. */

import { whileBusy } from "/static/js/busy.js";
import { bidiIsolate, element } from "/static/js/dom.js";
import { confirmAction } from "/static/js/table/confirm.js";
import { button } from "../controls.js";

/** @typedef {{name: string, run: () => Promise<unknown>, warning?: string}} Removal */

/**
 * Makes Escape, and a phone's Back, ask before they discard what has been entered.
 * @param {HTMLDialogElement} dialog @param {HTMLFormElement} form
 */
function guardInput(dialog, form) {
  const entered = () =>
    JSON.stringify([...form.elements].map((control) => "value" in control && control.value));
  const untouched = entered();
  /** @param {Event} event */
  async function ask(event) {
    if (entered() === untouched) return;
    event.preventDefault();
    // Otherwise the Escape that closes the question may close the form with it.
    dialog.setAttribute("closedby", "none");
    const question = { title: "Discard your changes?", text: "They have not been saved.", action: "Discard" };
    if (await confirmAction(question)) dialog.close();
    dialog.removeAttribute("closedby");
  }
  dialog.oncancel = ask;
  // A browser lets a page refuse only one "cancel" in a row, but any number of keys.
  dialog.onkeydown = (event) => void (event.key === "Escape" && ask(event));
}

/**
 * @param {string} title
 * @param {Node} body
 * @param {{submit?: string, save: () => Promise<unknown>, removal?: Removal}} outcomes
 */
export function openForm(title, body, { submit = "Save", save, removal }) {
  const problem = element("p", { class: "problem", role: "alert" });
  const confirm = element("button", { class: "button primary" }, submit);
  const actions = element(
    "div",
    { class: "actions" },
    button("Cancel", () => dialog.close()),
    confirm,
  );
  const form = element("form", {}, element("h2", {}, title), body, element("footer", {}, problem, actions));
  /** @type {HTMLDialogElement} */
  const dialog = element("dialog", { class: "editor-form", "aria-label": title }, form);

  /** @param {() => Promise<unknown>} action */
  function finish(action) {
    problem.textContent = "";
    const report = (/** @type {string} */ reason) => problem.replaceChildren(reason);
    return whileBusy(confirm, () => action().then(() => dialog.close()), report);
  }

  if (removal) {
    const { name, run, warning = "Undo brings it back, until you leave this page." } = removal;
    const question = { title: `Delete ${bidiIsolate(name)}?`, text: warning, action: "Delete" };
    const remove = async () => (await confirmAction(question)) && finish(run);
    actions.prepend(button("Delete", remove, { class: "button removal" }));
  }
  guardInput(dialog, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    finish(save);
  };
  // Saving redraws the page and replaces the control that opened the dialog, so focus is restored by
  // `data-key`.
  const opener =
    document.activeElement instanceof HTMLElement ? document.activeElement.dataset.key : undefined;
  dialog.onclose = () => {
    dialog.remove();
    const successor = opener && document.querySelector(`[data-key="${CSS.escape(opener)}"]`);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  };
  document.body.append(dialog);
  dialog.showModal();
}
