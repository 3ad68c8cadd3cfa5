/** The Minesweeper page: starting, resuming and switching between games. */

import { ParlourError } from "/static/client/index.js";
import { whileBusy } from "/static/js/busy.js";
import { byId } from "/static/js/dom.js";
import { isArranged, optionsOf } from "/static/js/history.js";
import { mountShell } from "/static/js/shell.js";
import { GameSocket } from "/static/js/socket.js";
import { loadStored, saveStored } from "/static/js/storage.js";
import { closeMootQuestions } from "/static/js/table/confirm.js";
import { howToPlayButton } from "/static/js/table/how-to-play.js";
import { askNameOnce } from "/static/js/table/name-prompt.js";
import { toast } from "/static/js/toast.js";
import { isRecord } from "/static/js/wire.js";
import { createGameUi, isView } from "./game-ui.js";
import { chosenOptions, drawLevel, drawVariants, listenToLevels } from "./levels.js";
import { drawPlayerList, listenToPlayerList, showInvitation } from "./player-list.js";
import { noteResult } from "./results.js";
import { announceRestart, confirmRestart, confirmSolo } from "./together.js";

/** @import { Command, Snapshot } from "/static/js/wire.js" */
/** @import { Options } from "./levels.js" */
/** @import { View } from "./view.js" */

const KIND = "minesweeper";
const DEFAULT_OPTIONS = { level: "beginner" };

const table = byId("table", HTMLElement);
const socket = new GameSocket(isView);
mountShell(socket);
const gameUi = await createGameUi(table, { send, mayRestart });

/** The current game, or null while one is loading. @type {Snapshot<View> | null} */
let game = null;
/**
 * The options that the current game was created with, or null until they are known.
 * @type {Options | null}
 */
let options = null;
/** Whether to open the invitation dialog on load. The home page asks for this when it starts a co-op game. */
let mustInvite = new URLSearchParams(location.search).has("invite");
let unwatch = () => {};
/** Counts the player's requests for a game, so that a slow response cannot override a later request. */
let latestRequest = 0;

/** @param {Snapshot<View> | null} snapshot */
function show(snapshot) {
  game = snapshot;
  table.ariaBusy = `${!snapshot}`;
  if (!snapshot) return;
  gameUi.draw(snapshot);
  drawLevel(snapshot.view);
  drawPlayerList(snapshot, options ?? {});
  noteResult(snapshot);
  closeMootQuestions();
  if (snapshot.seat !== null) saveStored("minesweeper.game", snapshot.id);
}

/** @param {Options | null} known */
function showOptions(known) {
  options = known;
  if (known) drawVariants(known);
  show(game);
}

/** @param {string} id */
async function readOptions(id) {
  const known = await optionsOf({ kind: KIND, id });
  if (known.coop) known.arranged = await isArranged({ kind: KIND, id });
  if (id === game?.id) showOptions(known);
  if (mustInvite) showInvitation();
  mustInvite = false;
}

/** @param {string} id @param {"pushState" | "replaceState"} navigate @param {Options | null} known */
function open(id, navigate, known) {
  unwatch();
  game = null;
  showOptions(known);
  // A link to watch stays one, and a game that the player starts from there is not.
  const isWatching = !known && new URLSearchParams(location.search).has("watch");
  history[navigate](null, "", `?${new URLSearchParams({ game: id })}${isWatching ? "&watch" : ""}`);
  unwatch = socket.watch(KIND, id, {
    show(snapshot, events) {
      const before = game;
      show(snapshot);
      if (!before && !options) readOptions(snapshot.id).catch(console.warn);
      if (before && isCoop()) announceRestart(before, snapshot, events).catch(console.warn);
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
  // Sharing options are not saved, so that a later game is never open to spectators unless the player asks.
  saveStored("minesweeper.options", chosen);
  open(id, navigate, { ...chosen, ...sharing });
}

/** The seats tell of a co-op game whose options have yet to arrive. */
function isCoop() {
  return options?.coop === true || (game?.seats.length ?? 0) > 1;
}

async function mayRestart() {
  return game && isCoop() ? confirmRestart(game.view, () => game?.view) : true;
}

/** Starts a solo game, asking first if the player has a seat in a co-op one. @param {Options} chosen */
async function changeLevel(chosen) {
  const isSeatedInCoop = isCoop() && game?.seat !== null;
  if (isSeatedInCoop && !(await confirmSolo())) drawVariants(options ?? {});
  else await start(chosen, "pushState");
}

/** Starts a game with the last chosen options, or with the defaults if the server rejects those. */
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
  // Join before subscribing, since a co-op game may be closed to spectators.
  if (params.has("join")) await join(id);
  if (thisRequest === latestRequest) open(id, "replaceState", null);
}

/** @param {string} id */
async function join(id) {
  await askNameOnce();
  await socket.command(KIND, id, { type: "JOIN" }).catch(reportRefusal);
}

/** @param {unknown} error */
function reportRefusal(error) {
  if (!(error instanceof ParlourError)) throw error;
  // The watcher's `lost` callback reports a missing game.
  if (error.code !== "GAME_NOT_FOUND") toast(error.message);
}

/** @param {Command} command */
async function send(command) {
  if (!game) return;
  const { id } = game;
  await socket.command(KIND, id, command).catch((error) => id === game?.id && reportRefusal(error));
}

listenToLevels(changeLevel);
const joinButton = byId("join", HTMLButtonElement);
joinButton.onclick = () => whileBusy(joinButton, () => game && join(game.id));
byId("replay", HTMLElement).after(howToPlayButton(KIND, () => options ?? chosenOptions()));
listenToPlayerList(send, (sharing) => start(chosenOptions(), "pushState", sharing));
addEventListener("popstate", resume);
resume();
