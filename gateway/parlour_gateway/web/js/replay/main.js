/** The replay page: any game at any step, as this visitor would have seen it at that step. */

import { ParlourError } from "/static/client/index.js";
import { api, eventsAfter, gamePath } from "../api.js";
import { byId, element } from "../dom.js";
import { findKind } from "../kinds.js";
import { mountShell } from "../shell.js";
import { actionButton, errorNotice, loadingNotice, panel } from "../table/components.js";
import { createSeats } from "../table/seats.js";
import { gameUrl } from "../table/start.js";
import { createFairness } from "./fairness.js";
import { loadGameParts } from "./game-parts.js";
import { createPlaybackControls } from "./playback-controls.js";
import { createRoundPicker } from "./rounds.js";
import { createSeeker } from "./seek.js";
import { createStepList } from "./step-list.js";
import { stepsOf } from "./steps.js";

/** @import { Snapshot } from "../wire.js" */

// Browsers rate-limit history.replaceState.
const URL_DEBOUNCE_MS = 400;

const root = byId("replay", HTMLDivElement);
const params = new URLSearchParams(location.search);
let urlTimer = 0;

mountShell();
open(params.get("kind") ?? "", params.get("game") ?? "").catch((cause) =>
  root.replaceChildren(noticeFor(cause)),
);

/** @param {string} name @param {string} id */
async function open(name, id) {
  const gameArea = element("div", { class: "table-stage" });
  const waiting = loadingNotice("Finding the game…");
  root.replaceChildren(waiting, gameArea);
  const kind = await findKind(name);
  if (!kind || !id) throw new ParlourError("GAME_NOT_FOUND", "The address names no game.");
  /** @type {Snapshot<unknown>} */
  const game = await api("GET", gamePath({ kind: name, id }));
  const [{ gameUi, phrases, roundsOf }, events] = await Promise.all([
    loadGameParts(kind, game, gameArea),
    eventsAfter(game),
  ]);
  const steps = stepsOf(events, phrases);

  const seek = createSeeker(game, steps, (snapshot, index, isNext) => {
    const step = steps[index];
    if (!step) return;
    // Events trigger animations, which make sense only when advancing by one step.
    gameUi.draw(snapshot, isNext ? step.events : []);
    seats.draw(snapshot);
    for (const part of [stepList, playback, rounds]) part.draw(index);
    fairness.draw(step.fairness);
    root.dataset.version = String(snapshot.version);
    saveVersionInUrl(snapshot.version);
  });
  const playback = createPlaybackControls(steps.length, seek);
  const [seats, stepList, fairness] = [
    createSeats(gameUi),
    createStepList(steps, playback.jump),
    createFairness(),
  ];
  const rounds = createRoundPicker((await roundsOf(events)) ?? [], steps, playback.jump);
  const playerList = panel("replay-players", "Seats", heading(`${kind.title} replay`, game), seats.root);
  waiting.remove();
  gameArea.before(rounds.root);
  root.append(
    playback.root,
    element("aside", { class: "table-side" }, playerList, stepList.root, fairness.root),
  );

  const start =
    Number(params.get("version")) || events.find(({ type }) => type === "GameStarted")?.version || 0;
  const first = steps.findIndex(({ version }) => version >= start);
  const round = Number(params.get("round"));
  params.delete("round");
  await playback.jump(round > 0 ? rounds.endOf(round - 1) : first < 0 ? steps.length - 1 : first);
}

/** @param {string} title @param {Snapshot<unknown>} game */
function heading(title, game) {
  document.title = `${title} · Parlour`;
  const label = game.status === "finished" ? "To the table" : "Still in play";
  return element("header", {}, element("h1", {}, title), element("a", { href: gameUrl(game) }, label));
}

/**
 * Puts the version in the URL, so that a reload or a shared link opens at the same step.
 * @param {number} version
 */
function saveVersionInUrl(version) {
  clearTimeout(urlTimer);
  params.set("version", String(version));
  urlTimer = setTimeout(() => history.replaceState(null, "", `?${params}`), URL_DEBOUNCE_MS);
}

/** @param {Error} cause */
function noticeFor(cause) {
  const code = cause instanceof ParlourError ? cause.code : null;
  if (code === "GAME_NOT_FOUND") return errorNotice("No such game", cause.message);
  if (code === "FORBIDDEN") return errorNotice("This game is private", "Only its players can replay it.");
  const again = actionButton("Try again", () => location.reload(), "primary");
  return errorNotice("The replay could not be opened", cause.message, again);
}
