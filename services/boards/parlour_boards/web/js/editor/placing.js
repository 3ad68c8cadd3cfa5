/** Filling and emptying squares. */

import { bidiIsolate } from "/static/js/dom.js";
import { confirmAction } from "/static/js/table/confirm.js";
import { placementAt, titleAt } from "./documents.js";
import { countLeadingTo } from "./targets.js";

/** @import { Placement } from "./documents.js" */
/** @import { Draft } from "./draft.js" */

const ADVICE = "Cards and actions follow a square if you move it instead.";

/**
 * Puts a piece on a square, or with null empties it. Asks first if that takes an action's destination away.
 * @param {Draft} draft @param {number} position @param {Placement | null} placement
 */
export function place(draft, position, placement) {
  return draft.edit(async () => {
    const { design } = draft;
    const leaving = placementAt(design, position);
    const count = position > 0 && leaving ? countLeadingTo(design, position) : 0;
    if (count && !(placement?.tile_id && placement.tile_id === leaving?.tile_id)) {
      const action = placement ? "Replace" : "Remove";
      const leaders = count === 1 ? "A card or an action leads" : `${count} cards or actions lead`;
      const text = `${leaders} here, and will then lead to whatever stands on square ${position}. ${ADVICE}`;
      const title = `${action} ${bidiIsolate(titleAt(design, position))}?`;
      if (!(await confirmAction({ title, text, action }))) return;
    }
    await draft.send(placement ? "PUT" : "DELETE", `/positions/${position}`, placement ?? undefined);
  });
}
