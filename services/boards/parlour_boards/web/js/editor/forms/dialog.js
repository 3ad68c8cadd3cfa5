/** Modal forms. If a save fails, the form stays open with its input and shows the error. */

import { whileBusy } from "/static/js/busy.js";
import { element } from "/static/js/dom.js";
import { button } from "../controls.js";

/**
 * @param {string} title
 * @param {Node} body
 * @param {{submit?: string, save: () => Promise<unknown>, remove?: () => Promise<unknown>}} outcomes
 */
export function openForm(title, body, { submit = "Save", save, remove }) {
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

  if (remove) {
    const removal = button(
      "Delete",
      () => {
        if (removal.textContent === "Delete") removal.textContent = "Delete for good";
        else finish(remove);
      },
      { class: "button removal" },
    );
    actions.prepend(removal);
  }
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
