/** The console's search for players. */

import { bidiIsolate, element } from "../dom.js";
import { actionButton } from "../table/components.js";
import { confirmAction } from "../table/confirm.js";
import { listOf } from "../words.js";
import { admin, hasAdminToken } from "./access.js";
import { banButton, eraseButton } from "./actions.js";
import {
  choiceFilter,
  controlRow,
  filters,
  note,
  pagedList,
  textFilter,
  theirs,
  timeOf,
  viewLink,
} from "./parts.js";

/** @import { Params } from "./parts.js" */

/**
 * @typedef {object} FoundPlayer
 * @property {string} playerId
 * @property {string | null} name
 * @property {string[]} names
 * @property {string | null} username
 * @property {string | null} externalId
 * @property {boolean} moderator
 * @property {{reason: string, until: string | null} | null} ban
 * @property {boolean} erased
 */

/** @param {Params} params */
export function playersView(params) {
  const { q, only } = params;
  return [
    filters(
      "players",
      textFilter("Name, username or id", "q", params),
      choiceFilter("Among", "only", params, {
        "": "Everyone",
        moderators: "Moderators",
        banned: "The banned",
      }),
    ),
    pagedList(
      q || only ? "Nobody was found." : "There are no accounts. Search to find a guest.",
      async (cursor) => {
        const { players, nextCursor, missing } = await admin("GET", ["players"], {
          query: { q, only, cursor },
        });
        const warning = missing.length
          ? `No answer came from ${listOf(missing)}, so guests may be missing.`
          : "";
        return { rows: players.map(entry), nextCursor, warning };
      },
    ),
  ];
}

/** @param {FoundPlayer} found */
function entry(found) {
  const made = element("li", { "data-player": found.playerId, tabindex: "-1" });
  /** @param {FoundPlayer} now */
  const draw = (now) =>
    made.replaceChildren(
      ...contents(now, (change) => {
        draw({ ...now, ...change });
        setTimeout(() => made.focus());
      }),
    );
  draw(found);
  return made;
}

/** @param {FoundPlayer} found @param {(change: Partial<FoundPlayer>) => void} update */
function contents(found, update) {
  const { playerId, username, externalId, moderator, ban, erased } = found;
  const name = found.name || found.names[0] || username || playerId;
  const otherNames = found.names.filter((other) => other !== name).map(bidiIsolate);
  const standing = username
    ? ["Account ", theirs(username)]
    : externalId
      ? ["Backend's user ", theirs(externalId)]
      : ["Guest"];
  const lift = actionButton("Lift the ban", async () => {
    await admin("DELETE", ["players", playerId, "ban"]);
    update({ ban: null });
  });
  const appoint = actionButton(moderator ? "Dismiss as moderator" : "Make a moderator", async () => {
    const title = `Make ${bidiIsolate(name)} a moderator?`;
    const text = `The account ${bidiIsolate(username ?? "")} will be able to read all chat, and to ban and erase players.`;
    if (!moderator && !(await confirmAction({ title, text, action: "Make a moderator" }))) return;
    await admin(moderator ? "DELETE" : "PUT", ["players", playerId, "moderator"]);
    update({ moderator: !moderator });
  });
  const banned = ban
    ? [
        element("strong", {}, "Banned"),
        ...(ban.until ? [" until ", timeOf(ban.until)] : []),
        ": ",
        theirs(ban.reason),
      ]
    : null;
  const links = { Games: "games", Reports: "reports", "Audit log": "audit" };
  const actions = [
    ban ? lift : banButton({ playerId, name }, (now) => update({ ban: now.ban })),
    username && hasAdminToken() ? appoint : "",
    eraseButton({ playerId, name }),
  ];
  return [
    element("h2", {}, theirs(name)),
    note(
      ...(erased ? ["Erased"] : standing),
      moderator ? " · moderator" : "",
      " · ",
      element("code", {}, playerId),
    ),
    otherNames.length ? note(`Also played as ${listOf(otherNames)}.`) : "",
    banned ? element("p", { class: "said" }, ...banned) : "",
    controlRow(
      ...(erased ? [] : actions),
      ...Object.entries(links).map(([label, view]) =>
        viewLink(label, view, { player: playerId, ...(view === "reports" && { status: "all" }) }),
      ),
    ),
  ];
}
