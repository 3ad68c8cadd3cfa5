/** Modal dialogs. The browser traps the focus in one, closes it on Escape, and then puts the focus back. */

import { randomKey } from "/static/client/index.js";
import { onSubmit } from "../busy.js";
import { element } from "../dom.js";

/**
 * Shows a form in a dialog. `closed` resolves to the dialog's return value, which is empty after Escape.
 * @param {string} title @param {string} text @param {Node[]} controls
 */
export function openDialog(title, text, ...controls) {
  const id = `dialog-${randomKey()}`;
  const message = [element("h2", {}, title), element("p", { id }, text)];
  const form = element("form", { method: "dialog" }, ...message, ...controls);
  const dialog = element("dialog", { "aria-label": title, "aria-describedby": id }, form);
  document.body.append(dialog);
  dialog.showModal();
  /** @type {Promise<string>} */
  const closed = new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
  return { dialog, form, closed };
}

/**
 * Shows a form that stays open, with the reason, until `run` succeeds. Resolves to whether it did.
 * @param {{title: string, text: string, fields: Node[], action: string, run: () => unknown, cancel?: string}} ask
 *   `action` and `cancel` label the buttons.
 */
export async function askInDialog({ title, text, fields, action, run, cancel = "Cancel" }) {
  const problem = element("p", { class: "problem", role: "alert" });
  const leave = element("button", { type: "button", class: "button" }, cancel);
  const choices = element(
    "div",
    { class: "actions" },
    leave,
    element("button", { class: "button primary" }, action),
  );
  const { dialog, form, closed } = openDialog(title, text, ...fields, problem, choices);
  leave.onclick = () => dialog.close();
  onSubmit(form, problem, async () => {
    await run();
    dialog.close("done");
  });
  return (await closed) === "done";
}

/** The open questions, each with its test of whether it still stands. @type {Map<HTMLDialogElement, () => boolean>} */
const questions = new Map();

/** Cancels each question that the game has overtaken. A page calls it after drawing an update. */
export function closeMootQuestions() {
  for (const [dialog, stands] of questions) if (!stands()) dialog.close("");
}

/**
 * Asks before something that cannot be undone. The focus starts on Cancel.
 * @param {{title: string, text: string, action: string, stands?: () => boolean}} question
 *   `action` labels the button that agrees. The question is cancelled once `stands` returns false.
 */
export async function confirmAction({ title, text, action, stands = () => true }) {
  if (!stands()) return false;
  const choices = element(
    "div",
    { class: "actions" },
    element("button", { class: "button", value: "" }, "Cancel"),
    element("button", { class: "button primary", value: "agreed" }, action),
  );
  const { dialog, closed } = openDialog(title, text, choices);
  questions.set(dialog, stands);
  const answer = await closed;
  questions.delete(dialog);
  return answer === "agreed";
}
