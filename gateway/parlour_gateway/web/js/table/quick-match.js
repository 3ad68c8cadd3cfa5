/** Finding company for a player who waits at a quick-match table. */

import { api } from "../api.js";
import { element } from "../dom.js";
import { namesOf } from "../words.js";
import { actionButton } from "./components.js";
import { gameUrl, sendCommand } from "./start.js";

/** @import { Seat, Snapshot } from "../wire.js" */
/** @import { Table } from "./components.js" */
/** @typedef {{kind: string, id: string, seats: Seat[], options: Record<string, unknown>}} Waiting */

const REFRESH_MS = 5_000;
const MAX_SHOWN = 4;

/** @param {Snapshot<unknown>} snapshot */
export const waitsAlone = ({ seat, seats, lobby }) =>
  lobby?.quickMatch && seat !== null && seats.length === 1;

/**
 * Asks for a match again, since another table may have opened while the player was away.
 * @param {Snapshot<unknown>} snapshot @returns {Promise<string | null>} The URL of the table they were moved to.
 */
export async function matchAgain({ kind, id, lobby }) {
  const found = await api("POST", `/api/v1/games/${kind}/match`, { body: lobby?.options });
  return found.id === id ? null : gameUrl(found);
}

/** The people who wait for a game of this kind with other options. @param {Table} game */
export function createOtherTables(game) {
  const list = element("ul", { class: "lobby-others" });
  const title = element("h3", {}, "Waiting with other options");
  const root = element("div", { class: "table-stack", hidden: "" }, title, list);
  /** This table's options in words, while the player waits at a quick match. @type {string | null} */
  let own = null;
  let shown = "";

  /** @param {Waiting} table */
  function row(table) {
    const who = namesOf(table.seats.filter(({ bot }) => !bot));
    // Join first, so that a player who is refused there keeps the seat here.
    const move = () => sendCommand(table, "JOIN").then(() => game.leave(gameUrl(table)));
    const button = actionButton("Switch", move, "small");
    button.ariaLabel = `Switch to the table of ${who}`;
    const options = element("span", { class: "table-note" }, game.describeOptions(table.options));
    return element("li", {}, element("p", {}, element("strong", {}, who), options), button);
  }

  async function refresh() {
    if (own === null || document.hidden) return;
    /** @type {{games: Waiting[]} | null} */
    const listing = await api("GET", `/api/v1/games/${game.kind}`, { query: { status: "waiting" } }).catch(
      () => null,
    );
    const tables = (listing?.games ?? [])
      .filter(({ id, options }) => id !== game.id && game.describeOptions(options) !== own)
      .slice(0, MAX_SHOWN);
    root.hidden = own === null || tables.length === 0;
    const key = JSON.stringify(tables.map(({ id, seats }) => [id, seats]));
    if (key !== shown) list.replaceChildren(...tables.map(row));
    shown = key;
  }

  async function keepFresh() {
    await refresh();
    setTimeout(keepFresh, REFRESH_MS);
  }
  keepFresh();

  /** @param {Snapshot<unknown>} snapshot */
  function draw({ lobby, seat }) {
    const wasWaiting = own !== null;
    own =
      lobby?.quickMatch && seat !== null && game.offers("LEAVE") ? game.describeOptions(lobby.options) : null;
    if (own === null) root.hidden = true;
    else if (!wasWaiting) refresh();
  }
  return { root, draw };
}
