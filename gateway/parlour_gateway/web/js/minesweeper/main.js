/** The Minesweeper page: which game is on the table, and what each gesture sends to it. */

import { byId, setText } from "../dom.js";
import { mountShell } from "../shell.js";
import { GameSocket } from "../socket.js";
import { recall, remember } from "../storage.js";
import { toast } from "../toast.js";
import { isRecord, Refusal } from "../wire.js";
import { Board } from "./board.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { drawLevel, listenToLevels } from "./levels.js";
import { drawScoreboard } from "./scoreboard.js";
import { FLAG, isView, UNOPENED } from "./view.js";

/** @import { Command, Snapshot } from "../wire.js" */
/** @import { Act } from "./gestures.js" */
/** @import { View } from "./view.js" */

const KIND = "minesweeper";
const FIRST_OPTIONS = { level: "beginner" };

const table = byId("table", HTMLElement);
const flagMode = byId("flag-mode", HTMLButtonElement);
const zoom = byId("zoom", HTMLButtonElement);
const restart = byId("restart", HTMLButtonElement);
const board = new Board(byId("board", HTMLElement));
const socket = new GameSocket(isView);

/** Null while a game is on its way. @type {Snapshot<View> | null} */
let game = null;
let unwatch = () => {};
/** Counts the player's choices of game, so that a slow answer cannot undo a later one. */
let choice = 0;

/** @param {Snapshot<View> | null} snapshot */
function show(snapshot) {
  game = snapshot;
  table.ariaBusy = `${!snapshot}`;
  if (!snapshot) return;
  const { view, seat, id } = snapshot;
  const over = view.status !== "PLAYING";
  table.dataset.status = view.status;
  board.draw(view);
  board.grid.ariaReadOnly = `${over || seat === null}`;
  drawScoreboard(snapshot);
  drawLevel(view);
  setText(byId("restart-label", HTMLElement), seat === null ? "New game" : over ? "Play again" : "Restart");
  restart.classList.toggle("primary", over);
  if (seat !== null) remember("minesweeper.game", id);
}

/** @param {string} id @param {"pushState" | "replaceState"} navigate */
function open(id, navigate) {
  unwatch();
  show(null);
  history[navigate](null, "", `?${new URLSearchParams({ game: id })}`);
  unwatch = socket.watch(KIND, id, {
    show,
    lost(refusal) {
      const cause = refusal.code === "FORBIDDEN" ? "That game is private" : "That game no longer exists";
      toast(`${cause}, so here is a fresh one.`);
      startFresh();
    },
  });
}

/** @param {object} options @param {"pushState" | "replaceState"} navigate */
async function start(options, navigate) {
  const mine = ++choice;
  const { id } = await socket.create(KIND, options);
  if (mine !== choice) return;
  remember("minesweeper.options", options);
  open(id, navigate);
}

/** A new game like the last one chosen, or the first level if the server no longer allows that. */
function startFresh() {
  show(null);
  const options = recall("minesweeper.options");
  start(isRecord(options) ? options : FIRST_OPTIONS, "replaceState")
    .catch(() => start(FIRST_OPTIONS, "replaceState"))
    .catch((error) => toast(error.message, { label: "Retry", run: () => location.reload() }));
}

function resume() {
  choice++;
  const id = new URLSearchParams(location.search).get("game") || recall("minesweeper.game");
  if (typeof id === "string") open(id, "replaceState");
  else startFresh();
}

/** @param {string} id @param {Command} command */
async function send(id, command) {
  try {
    await socket.command(KIND, id, command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A vanished game has been announced already, through the watcher.
    if (error.code !== "GAME_NOT_FOUND" && id === game?.id) toast(error.message);
  }
}

/** @param {Parameters<Act>[0]} intent @param {string} mark */
function commandFor(intent, mark) {
  if (mark !== UNOPENED && mark !== FLAG) return intent === "flag" || mark === "0" ? null : "CHORD";
  if (intent === "chord") return null;
  if (intent === "flag" || flagMode.ariaPressed === "true") return "FLAG";
  return mark === FLAG ? null : "REVEAL";
}

/** @type {Act} */
function act(intent, cell) {
  if (!game || game.seat === null || game.view.status !== "PLAYING") return;
  const type = commandFor(intent, board.markAt(cell));
  if (type) board.hold(cell, send(game.id, { type, ...cell }));
}

/** @param {HTMLButtonElement} button @param {string} mode */
function switchMode(button, mode) {
  button.ariaPressed = `${table.classList.toggle(mode)}`;
}

mountShell(socket);
listenToPointer(board, act);
listenToKeys(board, act);
listenToLevels((options) => start(options, "pushState"));
flagMode.onclick = () => switchMode(flagMode, "flagging");
zoom.onclick = () => switchMode(zoom, "zoomed");
restart.onclick = ({ detail: mouseClicks }) => {
  if (!game) return;
  if (game.seat === null) startFresh();
  else send(game.id, { type: "RESTART" });
  if (mouseClicks === 0) board.focus();
};
addEventListener("popstate", resume);
resume();
