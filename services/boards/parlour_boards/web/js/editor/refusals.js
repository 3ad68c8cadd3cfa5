/** Rewording the refusals that the API words for programs. */

import { ParlourError } from "/static/client/index.js";
import { heading } from "/static/js/words.js";

/** "cards.2.action.pay.amount" becomes "Card 3, Amount". @param {string} path */
function labelOf(path) {
  const card = /^cards\.(\d+)/.exec(path)?.[1];
  const field = heading(path.split(".").findLast((step) => /\D/.test(step)) ?? "");
  return card ? `Card ${Number(card) + 1}, ${field}` : field;
}

/** @param {unknown} failure */
export function inPlainWords(failure) {
  if (!(failure instanceof ParlourError)) return failure;
  if (failure.code === "VERSION_CONFLICT")
    return new Error("Another tab has changed this board, so nothing was done. Look at it, and try again.");
  const faults = failure.code === "VALIDATION_ERROR" && /^Invalid [a-z ]+: (.*)/s.exec(failure.message)?.[1];
  if (!faults) return failure;
  const labelled = faults.replace(/(?<=^|; )[\w.]+(?=: )/g, labelOf);
  return new Error(labelled.charAt(0).toUpperCase() + labelled.slice(1));
}
