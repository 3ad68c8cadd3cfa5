/** The forms for groups and for decks. */

import { bidiIsolate } from "/static/js/dom.js";
import { cityGroups, freeKey, keyNamed } from "../groups.js";
import { actionField } from "./action.js";
import { openForm } from "./dialog.js";
import { LABEL, list, record, TITLE, text } from "./fields.js";
import { savingChanges, savingNew } from "./saving.js";

/** @import { BoardDocument } from "../documents.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Values } from "./saving.js" */

const MAX_CARDS = 100;

/** @param {"group" | "deck"} kind @param {string} key */
export function pathOf(kind, key) {
  // A browser resolves these as dot segments of the path, so the request would go to the board itself.
  if (key === "." || key === "..") throw new Error(`A ${kind} named "${key}" cannot be edited here.`);
  return `/${kind}s/${encodeURIComponent(key)}`;
}

/** @param {string} kind @param {Record<string, string>} names By key. @param {string} name */
function requireFree(kind, names, name) {
  const key = keyNamed(names, name);
  if (key !== undefined)
    throw new Error(`There is already a ${kind} called “${bidiIsolate(names[key] ?? name)}”.`);
}

/** @param {Draft} draft @param {string} [key] */
export function editGroup(draft, key) {
  const group = key === undefined ? undefined : draft.design.groups[key];
  const fields = record({
    name: text("Name", group?.name, TITLE),
    color: text("Colour", group?.color ?? "#2f7458", { type: "color" }),
  });
  /** @param {Values} changes @param {Values} [stored] */
  function write(changes, stored) {
    const others = cityGroups(draft.design);
    if (key !== undefined) delete others[key];
    if (changes.name) requireFree("group", others, changes.name);
    return draft.send("PUT", pathOf("group", key ?? freeKey(draft.design, changes.name)), {
      ...stored,
      ...changes,
    });
  }
  if (key === undefined || !group)
    return openForm("New group", fields.node, { save: savingNew(draft, fields, write) });
  openForm(`Edit group: ${group.name}`, fields.node, {
    save: savingChanges(draft, fields, (design) => design.groups[key], write),
    removal: { name: group.name, run: () => draft.change("DELETE", pathOf("group", key)) },
  });
}

/** @param {Draft} draft @param {string} [name] */
export function editDeck(draft, name) {
  const { design } = draft;
  const cards = list("card", (name && design.decks[name]) || [], MAX_CARDS, (card) =>
    record({
      text: text("Text", card?.text, { required: "", maxlength: "500", class: "long" }),
      action: actionField(design, "Action", card?.action),
    }),
  );
  if (name === undefined) {
    const fields = record({ name: text("Name", "", LABEL), cards });
    const save = savingNew(draft, fields, ({ name, cards }) => {
      requireFree("deck", Object.fromEntries(Object.keys(draft.design.decks).map((key) => [key, key])), name);
      return draft.send("PUT", pathOf("deck", name), { cards });
    });
    return openForm("New deck", fields.node, { save });
  }
  const fields = record({ cards });
  /** @param {BoardDocument} board */
  const partOf = ({ decks }) => decks[name] && { cards: decks[name] };
  openForm(`Edit deck: ${name}`, fields.node, {
    save: savingChanges(draft, fields, partOf, (changes, stored) =>
      draft.send("PUT", pathOf("deck", name), { ...stored, ...changes }),
    ),
    removal: { name, run: () => draft.change("DELETE", pathOf("deck", name)) },
  });
}
