/** The level buttons, the variants, and the dialog for a custom size. The server validates sizes. */

import { onSubmit, whileBusy } from "/static/js/busy.js";
import { byId, setText } from "/static/js/dom.js";
import { toast } from "/static/js/toast.js";

/** @import { View } from "./view.js" */

/** @typedef {Record<string, unknown>} Options */

const buttons = [...byId("levels", HTMLElement).querySelectorAll("button")];
const custom = byId("custom", HTMLButtonElement);
const dialog = byId("custom-dialog", HTMLDialogElement);
const problem = byId("custom-problem", HTMLElement);
const rows = byId("custom-rows", HTMLInputElement);
const cols = byId("custom-cols", HTMLInputElement);
const mines = byId("custom-mines", HTMLInputElement);
const variants = [...byId("variants", HTMLElement).querySelectorAll("input")];

/** The size of the current game. @type {Options} */
let shownSize = { level: "beginner" };

/** The options for a new game, read from the controls. @returns {Options} */
export function chosenOptions(size = shownSize) {
  return { ...size, ...Object.fromEntries(variants.map(({ name, checked }) => [name, checked])) };
}

/** @param {(options: Options) => Promise<void>} startGame Rejects with the server's refusal. */
export function listenToLevels(startGame) {
  const start = (/** @type {Options} */ size) => startGame(chosenOptions(size));
  for (const variant of variants) {
    variant.onchange = () =>
      start(shownSize).catch((error) => {
        variant.checked = !variant.checked;
        toast(error.message);
      });
  }
  for (const button of buttons) {
    const { level } = button.dataset;
    if (level) button.onclick = () => whileBusy(button, () => start({ level }));
  }
  custom.onclick = () => {
    setText(problem, "");
    dialog.showModal();
  };
  byId("custom-cancel", HTMLButtonElement).onclick = () => dialog.close();
  onSubmit(byId("custom-form", HTMLFormElement), problem, async () => {
    await start({ rows: rows.valueAsNumber, cols: cols.valueAsNumber, mines: mines.valueAsNumber });
    dialog.close();
  });
}

/** @param {Options} options */
export function drawVariants(options) {
  for (const variant of variants) variant.checked = options[variant.name] === true;
}

/** @param {View} view */
export function drawLevel(view) {
  const size = `${view.rows}x${view.cols}/${view.mines}`;
  const current = buttons.find((button) => button.dataset.size === size) ?? custom;
  for (const button of buttons) button.ariaCurrent = `${button === current}`;
  const { level } = current.dataset;
  shownSize = level ? { level } : { rows: view.rows, cols: view.cols, mines: view.mines };
  if (dialog.open) return;
  rows.valueAsNumber = view.rows;
  cols.valueAsNumber = view.cols;
  mines.valueAsNumber = view.mines;
}
