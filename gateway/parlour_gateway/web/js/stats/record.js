/** This player's record at each game. */

import { api } from "../api.js";
import { loadKinds } from "../kinds.js";
import { note, share, table } from "./figures.js";

export async function record() {
  const titles = new Map((await loadKinds()).map(({ name, title }) => [name, title]));
  /** @type {{games: Record<string, {played: number, won: number}>, missing: string[]}} */
  const { games, missing } = await api("GET", "/api/v1/players/me/record");
  const rows = Object.entries(games)
    .filter(([, { played }]) => played > 0)
    .map(([kind, { played, won }]) => [
      titles.get(kind) ?? kind,
      `${played}`,
      `${won}`,
      share((100 * won) / played),
    ]);
  return [
    rows.length ? table(["Game", "Played", "Won", "Win rate"], rows) : note("Nothing has been counted yet."),
    note(
      "A solo round counts as played once it is begun, even if you restart or leave it. " +
        "A seat that you give up counts as played and not won.",
    ),
    note(
      "Left out: co-op games, games played through the classic routes, and multiplayer games that were " +
        "abandoned or are unfinished.",
    ),
    ...missing.map((kind) =>
      note(`${titles.get(kind) ?? kind} is not answering, so its games are left out.`),
    ),
  ];
}
