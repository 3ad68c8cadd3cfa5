/** The console's search for games, and its view of one game's people and chat. */

import { element } from "../dom.js";
import { loadKinds } from "../kinds.js";
import { namesOf } from "../words.js";
import { admin } from "./access.js";
import { endGameButton, removeLineButton } from "./actions.js";
import {
  choiceFilter,
  controlRow,
  filters,
  note,
  pagedList,
  playerLink,
  textFilter,
  theirs,
  timeOf,
  viewLink,
} from "./parts.js";

/** @import { ListedGame } from "../home/listings.js" */
/** @import { Params } from "./parts.js" */
/** @typedef {{version: number, playerId: string, name: string, text: string, at: string}} SaidLine */

const STATUSES = { waiting: "Waiting", playing: "In play", finished: "Ended" };

/** With no kind chosen, it lists each kind by itself. @param {Params} params */
export async function gamesView(params) {
  const { kind, id, player, status } = params;
  const kinds = await loadKinds();
  const titles = Object.fromEntries(kinds.map(({ name, title }) => [name, title]));
  const form = filters(
    "games",
    choiceFilter("Game", "kind", params, { "": "Any", ...titles }),
    choiceFilter("Status", "status", params, { "": "Any", ...STATUSES }),
    textFilter("Player id", "player", params),
    textFilter("Or a game's id", "id", params),
  );
  if (id) return [form, ...(kind ? gameView({ kind, id }) : [note("Choose which game this id belongs to.")])];
  const lists = kinds
    .filter(({ name }) => !kind || name === kind)
    .flatMap(({ name, title }) => [
      element("h2", {}, title),
      pagedList("No games were found.", async (cursor) => {
        const query = { player, status, cursor, limit: kind ? 50 : 10 };
        const { games, nextCursor } = await admin("GET", ["games", name], { query });
        return { rows: games.map(entry), nextCursor };
      }),
    ]);
  return [form, ...lists];
}

/** @param {ListedGame} game */
function entry(game) {
  const { kind, id, status, seats, options, lastActivityAt } = game;
  return element(
    "li",
    { "data-game": id },
    element("h3", {}, namesOf(seats) || "Nobody is seated"),
    note(
      element("code", {}, id),
      ` · ${STATUSES[status]} · ${options.public ? "public" : "private"} · `,
      timeOf(lastActivityAt),
    ),
    controlRow(
      status === "finished" ? "" : endGameButton(game),
      viewLink("Players and chat", "games", { kind, id }),
    ),
  );
}

/** @param {{kind: string, id: string}} game */
function gameView(game) {
  const people = element("p");
  const controls = controlRow();
  const chat = pagedList("Nobody has said anything.", async (cursor) => {
    /** @type {{seats: {playerId: string, name: string}[], lines: SaidLine[], nextCursor: string | null}} */
    const { seats, lines, nextCursor } = await admin("GET", ["games", game.kind, game.id, "chat"], {
      query: { cursor },
    });
    const links = seats.flatMap(({ playerId, name }, index) => [
      index ? ", " : "Players: ",
      playerLink(playerId, name),
    ]);
    people.replaceChildren(...links);
    if (!cursor) controls.replaceChildren(endGameButton(game));
    return { rows: lines.map((line) => chatEntry(game, line)), nextCursor };
  });
  return [people, controls, element("h2", {}, "Chat"), chat];
}

/** @param {{kind: string, id: string}} game @param {SaidLine} line */
function chatEntry(game, { version, playerId, name, text, at }) {
  return element(
    "li",
    { class: "line" },
    element(
      "div",
      {},
      note(playerLink(playerId, name), " · ", timeOf(at)),
      element("p", { class: "said" }, theirs(text)),
    ),
    removeLineButton(game, version),
  );
}
