/** The part of JSON Patch (RFC 6902) that the gateway uses: `add`, `remove` and `replace`, below the root. */
import type { PatchOperation } from "../types/schema.js";
/** @import { PatchOperation } from "../types/schema.js" */
/**
 * Changes `document` in place, and throws at the first operation that does not fit it. Only a value's own
 * members are read or written, so a name such as `__proto__` is data like any other.
 * @param {object} document @param {PatchOperation[]} patch
 */
export declare function applyPatch(document: object, patch: PatchOperation[]): void;
