/** The games on the home page: each kind, with what its `home.js` gives in place of the defaults. */

import { importOptional, loadKinds } from "../kinds.js";
import { commandsOf } from "../schema.js";
import { startGame, waysToStart } from "../table/start.js";

/** @import { Kind } from "../kinds.js" */
/** @import { ListedGame } from "./listings.js" */

/**
 * @typedef {object} HomeParts
 * @property {Record<string, () => Promise<void>>} starts The card's buttons, by label.
 * @property {Record<string, string>} links The card's links, by label.
 * @property {(game: ListedGame) => string} variant What follows the title in a list of games.
 * @property {(game: ListedGame) => boolean} hasRoom
 * @property {boolean} linksWatch Whether a link takes no seat unless it has the parameter `join`.
 * @typedef {Kind & HomeParts} Entry
 */

/** Rejects with a ParlourError. @returns {Promise<Entry[]>} */
export async function loadCatalogue() {
  return Promise.all((await loadKinds()).map(entryOf));
}

/** @param {Kind} kind @returns {Promise<Entry>} */
async function entryOf(kind) {
  const own = await importOptional(kind, "home.js");
  const defaults = defaultsOf(kind);
  /** The game's own function, or the default if that fails. @param {"variant" | "hasRoom"} name */
  const guarded = (name) => (/** @type {ListedGame} */ game) => {
    try {
      return (own[name] ?? defaults[name])(game);
    } catch (cause) {
      console.warn(`The ${name} function of ${kind.name} failed:`, cause);
      return defaults[name](game);
    }
  };
  return {
    ...kind,
    starts: own.starts ?? defaults.starts,
    links: own.links ?? defaults.links,
    variant: guarded("variant"),
    hasRoom: guarded("hasRoom"),
    linksWatch: own.linksWatch === true,
  };
}

/** @param {Kind} kind @returns {Omit<HomeParts, "linksWatch">} */
function defaultsOf(kind) {
  const { name, page, seats, commands } = kind;
  // With no seats, some option has no default, and only the form can start a game.
  const ways = seats ? Object.entries(waysToStart(kind)) : [];
  const canJoin = commandsOf(commands).has("JOIN");
  const openSeats = seats?.starts === "open" ? seats.most : 0;
  return {
    starts: Object.fromEntries(
      ways.map(([label, opponents]) => [label, () => startGame(name, {}, opponents)]),
    ),
    links: { [seats?.most === 1 ? "Choose the options" : "Set up a table"]: page },
    variant: ({ id }) => id,
    hasRoom: (game) =>
      canJoin && (game.status === "waiting" || (game.status === "playing" && game.seats.length < openSeats)),
  };
}
