/** The home page: starting, joining and resuming games. */

import { api } from "../api.js";
import { byId, setText } from "../dom.js";
import { mountShell } from "../shell.js";
import { gameUrl, startGame } from "../table/start.js";
import { toast } from "../toast.js";
import { Refusal } from "../wire.js";
import { resolveInvite } from "./join.js";
import { gameList } from "./list.js";
import { hasRoom, ownGames, publicGames } from "./listings.js";
import { listenToName, saveName } from "./name.js";

const REFRESH_MS = 15_000;

/** @type {Record<string, () => Promise<void>>} */
const START_ACTIONS = {
  "minesweeper-solo": () => startGame("minesweeper", { level: "beginner" }),
  "minesweeper-coop": async () => {
    const body = { level: "intermediate", coop: true, allowSpectators: true };
    location.assign(`${gameUrl(await api("POST", "/api/v1/games/minesweeper", { body }))}&invite`);
  },
  "jackaroo-bots": () => startGame("jackaroo", { playerCount: 4 }, { bots: 3 }),
  "jackaroo-match": () => startGame("jackaroo", {}, { match: true }),
  "boards-bots": () => startGame("boards", {}, { bots: 3 }),
  "boards-match": () => startGame("boards", {}, { match: true }),
};

let isNavigating = false;

/**
 * Saves the name that has been typed, then runs `go`. Does nothing while another navigation is in progress.
 * @param {HTMLElement} control @param {() => Promise<void>} go @param {(cause: string) => void} showError
 */
async function navigateOnce(control, go, showError) {
  if (isNavigating) return;
  isNavigating = true;
  control.ariaBusy = "true";
  try {
    if (await saveName()) return await go();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showError(error.message);
  }
  resetNavigation();
}

function resetNavigation() {
  isNavigating = false;
  for (const control of document.querySelectorAll("[aria-busy]")) control.ariaBusy = null;
}

mountShell();
listenToName();

for (const [id, start] of Object.entries(START_ACTIONS)) {
  const button = byId(id, HTMLButtonElement);
  button.onclick = () => navigateOnce(button, start, toast);
}

byId("join-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const problem = byId("join-problem", HTMLElement);
  setText(problem, "");
  const go = async () => location.assign(await resolveInvite(byId("code", HTMLInputElement).value));
  navigateOnce(byId("join", HTMLElement), go, (cause) => setText(problem, cause));
};

const loadOwn = gameList("own", ownGames, "Games that you start or join will wait for you here.");
const loadPublic = gameList(
  "public",
  publicGames,
  "None just now. A quick match opens one.",
  (game, click) => {
    if (!hasRoom(game) || click.button || click.ctrlKey || click.metaKey) return;
    click.preventDefault();
    const go = async () => location.assign(await resolveInvite(`${gameUrl(game)}&join`));
    navigateOnce(byId("public", HTMLElement), go, toast);
  },
);

function refresh() {
  if (document.hidden) return;
  loadOwn();
  loadPublic();
}

document.addEventListener("visibilitychange", refresh);
// The back/forward cache may restore the page with its controls still busy.
addEventListener("pageshow", ({ persisted }) => persisted && resetNavigation());
setInterval(() => document.hidden || loadPublic(), REFRESH_MS);
refresh();
