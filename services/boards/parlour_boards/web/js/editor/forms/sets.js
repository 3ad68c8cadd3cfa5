/** The forms for groups and decks, which are identified by name. */

import { actionField } from "./action.js";
import { openForm } from "./dialog.js";
import { LABEL, list, record, TITLE, text } from "./fields.js";

/** @import { Draft } from "../draft.js" */

/** @param {"group" | "deck"} kind @param {string} name */
function pathOf(kind, name) {
  // A browser resolves these as dot segments of the path, so the request would go to the board itself.
  if (name === "." || name === "..") throw new Error(`A ${kind} named "${name}" cannot be edited here.`);
  return `/${kind}s/${encodeURIComponent(name)}`;
}

/**
 * @param {Draft} draft @param {"group" | "deck"} kind @param {string | undefined} name
 * @param {ReturnType<typeof record>} fields
 */
function openSet(draft, kind, name, fields) {
  if (name !== undefined) {
    openForm(`Edit ${kind}: ${name}`, fields.node, {
      save: () => draft.change("PUT", pathOf(kind, name), fields.read()),
      remove: () => draft.change("DELETE", pathOf(kind, name)),
    });
    return;
  }
  const save = async () => {
    const { key, ...body } = fields.read();
    const chosen = key ?? body.name;
    if (Object.hasOwn(draft.design[`${kind}s`], chosen))
      throw new Error(`There is already a ${kind} "${chosen}".`);
    await draft.change("PUT", pathOf(kind, chosen), body);
  };
  openForm(`New ${kind}`, fields.node, { save });
}

/** @param {Draft} draft @param {string} [key] */
export function editGroup(draft, key) {
  const group = key === undefined ? undefined : draft.design.groups[key];
  const fields = record({
    name: text("Name", group?.name, group ? TITLE : LABEL),
    color: text("Colour", group?.color ?? "#2f7458", { type: "color" }),
  });
  openSet(draft, "group", key, fields);
}

/** @param {Draft} draft @param {string} [name] */
export function editDeck(draft, name) {
  const cards = list("card", (name && draft.design.decks[name]) || [], (card) =>
    record({
      text: text("Text", card?.text, { required: "", maxlength: "500", class: "long" }),
      action: actionField(draft.design, "Action", card?.action),
    }),
  );
  openSet(draft, "deck", name, record(name ? { cards } : { key: text("Name", "", LABEL), cards }));
}
