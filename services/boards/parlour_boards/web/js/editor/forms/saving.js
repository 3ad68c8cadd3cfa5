/** Saving a form onto the board as it now is, which another tab may have changed since the form opened. */

import { bidiIsolate } from "/static/js/dom.js";
import { confirmAction } from "/static/js/table/confirm.js";
import { isRecord } from "/static/js/wire.js";
import { describeAction } from "../actions.js";
import { humanize } from "../documents.js";
import { cityGroups } from "../groups.js";
import { isSame, merge } from "../merge.js";
import { followMoves } from "../targets.js";

/** @import { Action, BoardDocument } from "../documents.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Fields } from "./fields.js" */
/** @typedef {Record<string, any>} Values */

const MAX_CARDS_SHOWN = 3;

/**
 * Returns the function that saves a form for something new.
 * @param {Draft} draft @param {Fields} fields @param {(values: Values) => Promise<unknown>} write
 */
export function savingNew(draft, fields, write) {
  const opened = draft.design;
  return () =>
    draft.edit(async () => {
      await draft.refresh();
      await write(followMoves(fields.read(), opened, draft.design));
    });
}

/**
 * Returns the function that saves a form's changed fields. It asks before it replaces another tab's change.
 * @param {Draft} draft @param {Fields} fields
 * @param {(design: BoardDocument) => Values | undefined} partOf Finds the stored values that the form edits.
 * @param {(changes: Values, stored: Values) => Promise<unknown>} write
 */
export function savingChanges(draft, fields, partOf, write) {
  const [opened, untouched] = [draft.design, fields.read()];
  return () =>
    draft.edit(async () => {
      await draft.refresh();
      const { design } = draft;
      const stored = partOf(design);
      if (!stored) throw new Error("Another tab has moved or deleted this, so nothing was saved.");
      /** @type {Values} */
      const changes = {};
      const conflicts = [];
      for (const [key, entered] of Object.entries(fields.read())) {
        if (isSame(entered, untouched[key])) continue;
        const [base, mine] = followMoves([partOf(opened)?.[key], entered], opened, design);
        const merged = merge(base, mine, stored[key]);
        changes[key] = merged === undefined ? mine : merged;
        if (merged !== undefined) continue;
        if (key === "cards") conflicts.push(describeCards(design, base, stored[key]));
        else conflicts.push(`${fields.labelOf(key)} is now ${describe(design, key, stored[key])}.`);
      }
      if (conflicts.length) await askToReplace(conflicts);
      await write(changes, stored);
    });
}

/** @param {string[]} conflicts */
async function askToReplace(conflicts) {
  const title = "Another tab has changed this too";
  if (!(await confirmAction({ title, text: conflicts.join(" "), action: "Replace with mine" })))
    throw new Error("Nothing was saved. Press Cancel to keep the other tab's version.");
}

/** @param {BoardDocument} design @param {string} key @param {any} value */
function describe(design, key, value) {
  let shown = value;
  if (isRecord(value)) shown = describeAction(design, /** @type {Action} */ (value));
  else if (key === "color_group") shown = cityGroups(design)[value];
  else if (key === "tile_type" || key === "theme") shown = humanize(value);
  return (shown ?? "") === "" ? "empty" : `“${bidiIsolate(String(shown))}”`;
}

/** @param {BoardDocument} design @param {unknown[]} before @param {BoardDocument["decks"][string]} cards */
function describeCards(design, before, cards) {
  const written = [...cards.entries()]
    .filter(([, card]) => !before.some((old) => isSame(old, card)))
    .map(
      ([at, { text, action }]) =>
        `Card ${at + 1} is now “${bidiIsolate(text)}” (${describeAction(design, action)}).`,
    );
  if (written.length > MAX_CARDS_SHOWN) written.splice(MAX_CARDS_SHOWN, Infinity, "More cards have changed.");
  return `${written.join(" ") || "Cards have been moved or removed."} Yours would replace the whole deck.`;
}
