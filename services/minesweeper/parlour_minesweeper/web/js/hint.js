/** A hint's markings on each cell, and the note under the field that explains it. */

import { element, setText } from "/static/js/dom.js";
import { asShown } from "./turning.js";

/** @import { Cell, Hint, View } from "./view.js" */

const ARIA_LABELS = { safe: "safe to open", gamble: "least risky", proof: "proves the hint" };

/** @param {Hint | undefined} hint @param {number} row @param {number} col */
export function hintAt(hint, row, col) {
  const isHere = (/** @type {Cell} */ cell) => cell.row === row && cell.col === col;
  /** @type {keyof typeof ARIA_LABELS | null} */
  let part = null;
  if (hint && isHere(hint)) part = hint.safe ? "safe" : "gamble";
  else if (hint?.because.some(isHere)) part = "proof";
  const chance = hint?.probabilities?.[row]?.[col] ?? null;
  const odds = chance === null ? null : percent(chance);
  const risk = odds && `${hint?.exact ? "" : "about "}${odds}% chance of a mine`;
  return { part, odds, ariaLabels: [part && ARIA_LABELS[part], risk].filter(Boolean) };
}

/**
 * Formats a probability as a whole percentage. An uncertain one never rounds to 0 or 100.
 * @param {number} chance
 */
function percent(chance) {
  const rounded = Math.round(chance * 100);
  return `${chance > 0 && chance < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}`;
}

export class HintNote {
  /** The cell that the hint names. @type {Cell | undefined} */
  cell;
  #reason = element("p");
  #legend = element("p", { class: "legend" });
  element = element("div", { class: "hint-note", role: "status" }, this.#reason, this.#legend);

  /** @param {View} view */
  draw(view) {
    const { hint } = view;
    this.cell = hint;
    this.element.classList.toggle("shown", Boolean(hint));
    setText(this.#reason, asShown(hint?.reason ?? "", view));
    setText(this.#legend, hint ? legend(hint) : "");
  }
}

/** @param {Hint} hint */
function legend({ probabilities, exact, because }) {
  if (probabilities) return `Small figures are the ${exact ? "" : "estimated "}chance of a mine, in percent.`;
  return because.length ? "The tick is safe, and the circled numbers prove it." : "The tick marks the cell.";
}
