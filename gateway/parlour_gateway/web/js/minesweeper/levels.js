/** The level buttons and the dialog for a custom size. The server judges which sizes are allowed. */

import { byId, setText } from "../dom.js";
import { toast } from "../toast.js";
import { Refusal } from "../wire.js";

/** @import { View } from "./view.js" */

const buttons = [...byId("levels", HTMLElement).querySelectorAll("button")];
const custom = byId("custom", HTMLButtonElement);
const dialog = byId("custom-dialog", HTMLDialogElement);
const problem = byId("custom-problem", HTMLElement);
const submit = byId("custom-submit", HTMLButtonElement);
const rows = byId("custom-rows", HTMLInputElement);
const cols = byId("custom-cols", HTMLInputElement);
const mines = byId("custom-mines", HTMLInputElement);

/** @param {(options: object) => Promise<void>} start Rejects with the server's refusal. */
export function listenToLevels(start) {
  for (const button of buttons) {
    const { level } = button.dataset;
    if (level) button.onclick = () => start({ level }).catch((error) => toast(error.message));
  }
  custom.onclick = () => {
    setText(problem, "");
    dialog.showModal();
  };
  byId("custom-cancel", HTMLButtonElement).onclick = () => dialog.close();
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    setText(problem, "");
    try {
      await start({ rows: rows.valueAsNumber, cols: cols.valueAsNumber, mines: mines.valueAsNumber });
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(problem, error.message);
    } finally {
      submit.ariaBusy = null;
    }
  });
}

/** @param {View} view */
export function drawLevel(view) {
  const size = `${view.rows}x${view.cols}/${view.mines}`;
  const current = buttons.find((button) => button.dataset.size === size) ?? custom;
  for (const button of buttons) button.ariaCurrent = `${button === current}`;
  if (dialog.open) return;
  rows.valueAsNumber = view.rows;
  cols.valueAsNumber = view.cols;
  mines.valueAsNumber = view.mines;
}
