/** The Minesweeper page: which game is on the table. */

import { api, gamePath } from "../api.js";
import { byId } from "../dom.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { loadStored, saveStored } from "../storage.js";
import { toast } from "../toast.js";
import { isRecord, Refusal } from "../wire.js";
import { createGameUi, isView } from "./game-ui.js";
import { chosenOptions, drawLevel, drawVariants, listenToLevels } from "./levels.js";
import { drawPlayerList, listenToPlayerList, showInvitation } from "./player-list.js";

/** @import { Command, Snapshot } from "../wire.js" */
/** @import { Options } from "./levels.js" */
/** @import { View } from "./view.js" */

const KIND = "minesweeper";
const DEFAULT_OPTIONS = { level: "beginner" };

const table = byId("table", HTMLElement);
const socket = new GameSocket(isView);
mountShell(socket);
const gameUi = await createGameUi(table, { send });

/** Null while a game is on its way. @type {Snapshot<View> | null} */
let game = null;
/** What the game on the table was made with, once that is known. @type {Options | null} */
let options = null;
/** The home page's way to a new co-op game, whose link is the first thing wanted. */
let mustInvite = new URLSearchParams(location.search).has("invite");
let unwatch = () => {};
/** Counts the player's choices of game, so that a slow answer cannot undo a later one. */
let latestRequest = 0;

/** @param {Snapshot<View> | null} snapshot */
function show(snapshot) {
  game = snapshot;
  table.ariaBusy = `${!snapshot}`;
  if (!snapshot) return;
  gameUi.draw(snapshot);
  drawLevel(snapshot.view);
  drawPlayerList(snapshot, options ?? {});
  if (snapshot.seat !== null) saveStored("minesweeper.game", snapshot.id);
}

/** @param {Options | null} known */
function showOptions(known) {
  options = known;
  if (known) drawVariants(known);
  show(game);
}

/** A snapshot does not repeat its game's options, but the first event holds them. @param {string} id */
async function readOptions(id) {
  const { events } = await api("GET", `${gamePath({ kind: KIND, id })}/events`, { query: { limit: 1 } });
  if (id === game?.id) showOptions(events[0].data.options);
  if (mustInvite) showInvitation();
  mustInvite = false;
}

/** @param {string} id @param {"pushState" | "replaceState"} navigate @param {Options | null} known */
function open(id, navigate, known) {
  unwatch();
  game = null;
  showOptions(known);
  history[navigate](null, "", `?${new URLSearchParams({ game: id })}`);
  unwatch = socket.watch(KIND, id, {
    show(snapshot) {
      const isFirst = !game;
      show(snapshot);
      if (isFirst && !options) readOptions(snapshot.id).catch(console.warn);
    },
    lost(refusal) {
      const cause = refusal.code === "FORBIDDEN" ? "That game is private" : "That game no longer exists";
      toast(`${cause}, so here is a fresh one.`);
      startFresh();
    },
  });
}

/** @param {Options} chosen @param {"pushState" | "replaceState"} navigate @param {Options} [sharing] */
async function start(chosen, navigate, sharing) {
  const thisRequest = ++latestRequest;
  const { id } = await socket.create(KIND, { ...chosen, ...sharing });
  if (thisRequest !== latestRequest) return;
  // Sharing is not remembered, so that nobody is watched without having asked for it.
  saveStored("minesweeper.options", chosen);
  open(id, navigate, { ...chosen, ...sharing });
}

/** A new game like the last one chosen, or the first level if the server no longer allows that. */
function startFresh() {
  show(null);
  const last = loadStored("minesweeper.options");
  start(isRecord(last) ? last : DEFAULT_OPTIONS, "replaceState")
    .catch(() => start(DEFAULT_OPTIONS, "replaceState"))
    .catch((error) => toast(error.message, { label: "Retry", run: () => location.reload() }));
}

async function resume() {
  const thisRequest = ++latestRequest;
  const params = new URLSearchParams(location.search);
  const id = params.get("game") || loadStored("minesweeper.game");
  if (typeof id !== "string") return startFresh();
  // Before watching, as a co-op game may be closed to spectators.
  if (params.has("join")) await socket.command(KIND, id, { type: "JOIN" }).catch(reportRefusal);
  if (thisRequest === latestRequest) open(id, "replaceState", null);
}

/** @param {unknown} error */
function reportRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  // A vanished game is announced through its watcher.
  if (error.code !== "GAME_NOT_FOUND") toast(error.message);
}

/** @param {Command} command */
async function send(command) {
  if (!game) return;
  const { id } = game;
  await socket.command(KIND, id, command).catch((error) => id === game?.id && reportRefusal(error));
}

listenToLevels((chosen) => start(chosen, "pushState"));
listenToPlayerList(send, (sharing) => start(chosenOptions(), "pushState", sharing));
addEventListener("popstate", resume);
resume();
