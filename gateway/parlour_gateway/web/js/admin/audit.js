/** The console's view of the audit log. */

import { element } from "../dom.js";
import { heading } from "../words.js";
import { admin } from "./access.js";
import { choiceFilter, filters, note, pagedList, playerLink, textFilter, theirs, timeOf } from "./parts.js";

/** @import { Params } from "./parts.js" */

/**
 * @typedef {object} AuditEntry
 * @property {string} at
 * @property {string} actor
 * @property {string} action
 * @property {string} target
 * @property {string | null} playerId
 * @property {string} reason
 * @property {string | null} until
 * @property {"done" | "refused" | "unknown"} outcome
 */

const OUTCOMES = { done: "", refused: " (refused)", unknown: " (outcome unknown)" };

/** @param {Params} params */
export function auditView(params) {
  const { player, lookups } = params;
  return [
    filters(
      "audit",
      textFilter("By or about player id", "player", params),
      choiceFilter("Show", "lookups", params, { "": "Actions", true: "Actions and searches" }),
    ),
    pagedList("Nothing has been done.", async (cursor) => {
      const { entries, nextCursor } = await admin("GET", ["audit"], { query: { player, lookups, cursor } });
      return { rows: entries.map(entry), nextCursor };
    }),
  ];
}

/** @param {AuditEntry} entry */
function entry({ at, actor, action, target, playerId, reason, until, outcome }) {
  const what = element("strong", {}, heading(action), OUTCOMES[outcome]);
  return element(
    "li",
    {},
    element(
      "p",
      {},
      what,
      " ",
      element("code", {}, theirs(target)),
      ...(until ? [" until ", timeOf(until)] : []),
    ),
    reason ? element("p", { class: "said" }, theirs(reason)) : "",
    note(timeOf(at), " · by ", playerLink(actor), ...(playerId ? [" · about ", playerLink(playerId)] : [])),
  );
}
