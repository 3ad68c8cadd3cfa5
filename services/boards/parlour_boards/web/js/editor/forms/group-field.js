/** The form field that chooses a group by its name, or names a new one. */

import { element } from "/static/js/dom.js";
import { freeKey, keyNamed } from "../groups.js";
import { dropdown, LABEL, text } from "./fields.js";

/** @import { BoardDocument } from "../documents.js" */

// No key can be this.
const NEW = " ";

/**
 * Its value is the group's key. A "new" name that a group already has chooses that group.
 * @param {BoardDocument} design @param {unknown} key @param {Record<string, string>} names By key.
 * @param {string} none The label for having no group.
 */
export function groupField(design, key, names, none) {
  const choice = dropdown("Group", key ?? "", { "": none, ...names, [NEW]: "A new group…" });
  const name = text("New group's name", "", LABEL);
  const node = element("div", { class: "field-grid beside" }, choice.node);
  const isNew = () => choice.read() === NEW;
  choice.node.onchange = () => (isNew() ? node.append(name.node) : name.node.remove());
  return {
    node,
    read: () => (isNew() ? (keyNamed(names, name.read()) ?? freeKey(design, name.read())) : choice.read()),
    newName: () => (isNew() && keyNamed(names, name.read()) === undefined ? name.read() : null),
  };
}
