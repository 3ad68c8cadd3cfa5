/** The replay page: any game, at any step, as this visitor saw it then. */

import { api, gamePath } from "../api.js";
import { byId, element } from "../dom.js";
import { eventsAfter } from "../history.js";
import { mountShell } from "../shell.js";
import { actionButton, closedNotice, panel, waitingNotice } from "../table/parts.js";
import { createSeats } from "../table/seats.js";
import { gameAddress } from "../table/start.js";
import { Refusal } from "../wire.js";
import { createFairness } from "./fairness.js";
import { createProjector } from "./projector.js";
import { stepsOf } from "./steps.js";
import { createStory } from "./story.js";
import { createTransport } from "./transport.js";

/** @import { Stage } from "../table/parts.js" */
/** @import { Snapshot } from "../wire.js" */

const TITLES = new Map([
  ["minesweeper", "Minesweeper"],
  ["jackaroo", "Jackaroo"],
  ["boards", "Boards"],
]);
// Browsers limit how often a page may rewrite its address.
const ADDRESS_MS = 400;

const root = byId("replay", HTMLDivElement);
const asked = new URLSearchParams(location.search);
let addressTimer = 0;

mountShell();
open(asked.get("kind") ?? "", asked.get("game") ?? "").catch((cause) =>
  root.replaceChildren(noticeOf(cause)),
);

/** @param {string} kind @param {string} id */
async function open(kind, id) {
  if (!TITLES.has(kind) || !id) throw new Refusal("GAME_NOT_FOUND", "The address names no game.");
  const floor = element("div", { class: "table-stage" });
  const waiting = waitingNotice("Finding the game…");
  root.replaceChildren(waiting, floor);
  /** @type {Snapshot<unknown>} */
  const game = await api("GET", gamePath({ kind, id }));
  /** @type {[Stage<unknown>, any, Awaited<ReturnType<typeof eventsAfter>>]} */
  const [stage, phrases, events] = await Promise.all([
    import(`../${kind}/stage.js`).then(({ createStage }) => createStage(floor, { id: game.id, send: null })),
    import(`./phrases/${kind}.js`).then(({ phrasesFor }) => phrasesFor(game)),
    eventsAfter(game),
  ]);
  const steps = stepsOf(events, phrases);

  const seek = createProjector(game, steps, (snapshot, index, isNext) => {
    const step = steps[index];
    if (!step) return;
    // Events set pieces moving, which makes sense only from the step before.
    stage.draw(snapshot, isNext ? step.events : []);
    seats.draw(snapshot);
    story.draw(index);
    fairness.draw(step.fairness);
    root.dataset.version = String(snapshot.version);
    keepInAddress(snapshot.version);
  });
  const transport = createTransport(steps.length, seek);
  const [seats, story, fairness] = [createSeats(stage), createStory(steps, transport.jump), createFairness()];
  const company = panel("replay-company", "Seats", heading(game), seats.root);
  waiting.remove();
  root.append(transport.root, element("aside", { class: "table-side" }, company, story.root, fairness.root));

  const start =
    Number(asked.get("version")) || events.find(({ type }) => type === "GameStarted")?.version || 0;
  const first = steps.findIndex(({ version }) => version >= start);
  await transport.jump(first < 0 ? steps.length - 1 : first);
}

/** @param {Snapshot<unknown>} game */
function heading(game) {
  const title = `${TITLES.get(game.kind)} replay`;
  document.title = `${title} · Parlour`;
  const label = game.status === "finished" ? "To the table" : "Still in play";
  return element("header", {}, element("h1", {}, title), element("a", { href: gameAddress(game) }, label));
}

/** So that a reload, or a link sent to a friend, opens at the same step. @param {number} version */
function keepInAddress(version) {
  clearTimeout(addressTimer);
  asked.set("version", String(version));
  addressTimer = setTimeout(() => history.replaceState(null, "", `?${asked}`), ADDRESS_MS);
}

/** @param {Error} cause */
function noticeOf(cause) {
  const code = cause instanceof Refusal ? cause.code : null;
  if (code === "GAME_NOT_FOUND") return closedNotice("No such game", cause.message);
  if (code === "FORBIDDEN") return closedNotice("This game is private", "Only its players can replay it.");
  const again = actionButton("Try again", () => location.reload(), "primary");
  return closedNotice("The replay could not be opened", cause.message, again);
}
