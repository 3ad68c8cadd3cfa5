/** The part of JSON Patch (RFC 6902) that the gateway uses: `add`, `remove` and `replace`, below the root. */

import { isRecord } from "./frames.js";

/** @import { PatchOperation } from "../types/schema.js" */

/**
 * Changes `document` in place, and throws at the first operation that does not fit it. Only a value's own
 * members are read or written, so a name such as `__proto__` is data like any other.
 * @param {object} document @param {PatchOperation[]} patch
 */
export function applyPatch(document, patch) {
  for (const { op, path, value } of patch) {
    const [root, ...names] = path.split("/").map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
    const name = names.pop();
    /** @type {any} */
    let parent = document;
    for (const step of names) parent = has(parent, step) ? parent[step] : undefined;
    const fits = op === "add" ? hasRoom : op === "remove" || op === "replace" ? has : () => false;
    if (root !== "" || name === undefined || !fits(parent, name)) throw new TypeError(`cannot ${op} ${path}`);
    if (Array.isArray(parent)) {
      const index = name === "-" ? parent.length : Number(name);
      parent.splice(index, op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
    } else if (op === "remove") {
      delete parent[name];
    } else {
      Object.defineProperty(parent, name, { value, writable: true, enumerable: true, configurable: true });
    }
  }
}

/** @param {string} name @param {number} bound */
const isIndexBelow = (name, bound) => /^(0|[1-9]\d*)$/.test(name) && Number(name) < bound;

/** @param {unknown} parent @param {string} name */
function has(parent, name) {
  if (Array.isArray(parent)) return isIndexBelow(name, parent.length);
  return isRecord(parent) && Object.hasOwn(parent, name);
}

/** @param {unknown} parent @param {string} name */
function hasRoom(parent, name) {
  return Array.isArray(parent) ? name === "-" || isIndexBelow(name, parent.length + 1) : isRecord(parent);
}
