/** The games that this server runs, and the optional files in each one's `web/` folder. */

import { api } from "./api.js";
import { element } from "./dom.js";

/** @import { Schema } from "./schema.js" */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {{least: number, most: number, starts: "full" | "host" | "open"} | null} seats
 *   With the default options.
 * @property {Schema} options
 * @property {Schema} commands
 * @property {string} page
 * @property {string[]} files
 */

/** @type {Promise<Kind[]> | null} */
let loading = null;
/** @type {Kind[]} */
let loaded = [];
let runsAccounts = false;

/** Fetches the list once. It rejects with a ParlourError, and the next call then asks again. */
export function loadKinds() {
  loading ??= api("GET", "/api/v1/kinds", { token: null }).then(
    ({ kinds, accounts }) => {
      runsAccounts = accounts === true;
      loaded = kinds;
      return loaded;
    },
    (cause) => {
      loading = null;
      throw cause;
    },
  );
  return loading;
}

/** Whether this server has accounts, reports and moderators. It rejects as `loadKinds` does. */
export const hasAccounts = () => loadKinds().then(() => runsAccounts);

/** Runs `offer` once the server is known to have accounts. @param {() => unknown} offer */
export function whenAccounts(offer) {
  hasAccounts().then(
    (has) => has && offer(),
    () => {},
  );
}

/** @param {string} name */
export const findKind = async (name) => (await loadKinds()).find((kind) => kind.name === name);

/**
 * The path at which a kind is played. A player who is on one of its pages stays there, and any other page
 * must have loaded the kinds.
 * @param {string} name
 */
export function pageOf(name) {
  if ([`/${name}`, `/play/${name}`].includes(location.pathname)) return location.pathname;
  return loaded.find((kind) => kind.name === name)?.page ?? `/play/${name}`;
}

/** The URL of a game's file, or null if it has none of that name. @param {Kind} kind @param {string} file */
export const fileUrl = ({ name, files }, file) =>
  files.includes(file) ? `/static/games/${name}/${file}` : null;

/**
 * A game's optional module. One that is absent has no exports, and one that fails to load is logged and has
 * only `failure`.
 * @param {Kind} kind @param {string} file @returns {Promise<Record<string, any>>}
 */
export async function importOptional(kind, file) {
  const url = fileUrl(kind, file);
  try {
    return url ? await import(url) : {};
  } catch (failure) {
    console.warn(`Could not load ${url}:`, failure);
    return { failure };
  }
}

/** Adds a game's optional style sheet, and waits for it. @param {Kind} kind @param {string} file */
export async function addStyles(kind, file) {
  const href = fileUrl(kind, file);
  if (!href) return;
  const link = element("link", { rel: "stylesheet", href });
  document.head.append(link);
  await new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}
