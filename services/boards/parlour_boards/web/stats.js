/** Statistics for one board, over all its games. */

import { api } from "/static/js/api.js";
import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { note, share, table } from "/static/js/stats/figures.js";
import { seatRates, seatTable } from "/static/js/stats/seats.js";
import { toastError } from "/static/js/toast.js";
import { describeSquare, money } from "./js/layout.js";

/** @import { Layout } from "./js/layout.js" */
/** @typedef {{position: number, landings: number, share: number, rent: number}} SquareTotals */

const CLASSIC = "classic";

/** @param {string} board */
const isTemplate = (board) => Number.isNaN(Number(board));

export function cards() {
  const choice = element("select", { id: "board" }, new Option("Classic", CLASSIC));
  listBoards(choice).catch(toastError);
  const controls = element("label", {}, "Board", choice);
  const read = () => boardFigures(choice.value);
  return [{ id: "boards", title: "Wins, landings and rents by board", controls, read, isLong: true }];
}

/**
 * Fills the board selector: the templates first, then the player's own boards, then other people's.
 * @param {HTMLSelectElement} choice
 */
async function listBoards(choice) {
  const [{ templates }, ...lists] = await Promise.all([
    api("GET", "/api/v1/boards/catalogue"),
    ...[{ mine: true }, {}].map((query) => api("GET", "/api/v1/boards", { query })),
  ]);
  for (const [key, { name }] of Object.entries(templates))
    if (key !== CLASSIC) choice.append(new Option(name, key));
  const names = new Map(lists.flatMap(({ boards }) => boards).map(({ id, name }) => [`${id}`, name]));
  for (const [id, name] of names) choice.append(new Option(`${name} (board ${id})`, id));
}

/** @param {string} board An id, or a template's name. */
async function boardFigures(board) {
  /**
   * @type {[{rolls: number, inJail: number, squares: SquareTotals[]}, Awaited<ReturnType<typeof seatRates>>]}
   */
  const [{ rolls, inJail, squares }, rates] = await Promise.all([
    api("GET", `/api/v1/stats/boards/${isTemplate(board) ? "templates/" : ""}${board}/squares`),
    seatRates("boards"),
  ]);
  const wins = rates.filter(({ ruleset }) => ruleset === board).map((each) => seatTable(each));
  if (rolls === 0) return [...wins, note("Nobody has rolled on this board yet.")];

  const layout = await layoutOf(board);
  const jailShare = (100 * inJail) / rolls;
  const longest = Math.max(jailShare, ...squares.map((square) => square.share));
  const rows = squares.map((square) => [
    element("bdi", {}, layout ? describeSquare(layout, square.position).title : `Square ${square.position}`),
    square.landings.toLocaleString("en"),
    share(square.share, longest),
    square.rent ? money(square.rent) : "–",
  ]);
  if (inJail) rows.push(["In jail", inJail.toLocaleString("en"), share(jailShare, longest), "–"]);
  return [
    ...wins,
    table(["Square", "Landings", "Share", "Rent"], rows, `Where ${pluralize(rolls, "roll")} ended`),
  ];
}

/**
 * Fetches a board's layout. A template has no URL of its own, so its layout comes from a game played on it.
 * @param {string} board @returns {Promise<Layout | null>}
 */
async function layoutOf(board) {
  if (!isTemplate(board)) return api("GET", `/api/v1/boards/${board}`);
  for (const mine of [true, false]) {
    /** @type {{games: {id: string, options: Record<string, unknown>}[]}} */
    const { games } = await api("GET", "/api/v1/games/boards", { query: { mine } });
    const game = games.find(
      ({ options }) =>
        !options.boardId && (options.template ?? CLASSIC) === board && (mine || options.allowSpectators),
    );
    if (game) return api("GET", `/api/games/${game.id}/board`);
  }
  return null;
}
