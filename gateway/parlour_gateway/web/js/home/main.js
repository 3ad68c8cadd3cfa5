/** The home page: starting, joining and resuming games. */

import { leaveFor, whileBusy } from "../busy.js";
import { byId, element, setText } from "../dom.js";
import { mountShell } from "../shell.js";
import { actionButton } from "../table/components.js";
import { askNameOnce } from "../table/name-prompt.js";
import { gameUrl } from "../table/start.js";
import { toast } from "../toast.js";
import { turnEvents } from "../turns.js";
import { gameCard } from "./card.js";
import { loadCatalogue } from "./catalogue.js";
import { resolveInvite } from "./join.js";
import { gameList } from "./list.js";
import { ownGames, publicGames } from "./listings.js";
import { hasUnsavedName, listenToName, saveName } from "./name.js";

const REFRESH_MS = 15_000;

/**
 * Saves the name that has been typed, then runs `go`. Does nothing while another navigation is in progress.
 * @param {HTMLElement} control @param {() => Promise<void>} go @param {(cause: string) => void} showError
 */
function navigateOnce(control, go, showError) {
  if (document.querySelector("[aria-busy=true]")) return;
  whileBusy(control, async () => (await saveName()) && go(), showError);
}

/** @param {HTMLElement} button @param {() => Promise<void>} start */
function startFromCard(button, start) {
  navigateOnce(button, () => askNameOnce().then(start), toast);
}

/** Whether a click on a link opens it in this tab. @param {MouseEvent} click */
const isPlain = ({ button, ctrlKey, metaKey, shiftKey, altKey }) =>
  !(button || ctrlKey || metaKey || shiftKey || altKey);

/** Holds a link back until the name that has been typed is saved. @param {MouseEvent} click */
function saveNameBeforeLink(click) {
  const link = click.target instanceof Element ? click.target.closest("a") : null;
  if (!link || click.defaultPrevented || !hasUnsavedName()) return;
  if (isPlain(click)) {
    click.preventDefault();
    navigateOnce(link, async () => leaveFor(link.href), toast);
  } else {
    saveName();
  }
}

async function drawShelf() {
  const cards = await loadCatalogue().then(
    (entries) => entries.map((entry) => gameCard(entry, startFromCard)),
    (cause) => [
      element(
        "p",
        { class: "problem", role: "alert" },
        cause.message,
        " ",
        actionButton("Try again", drawShelf),
      ),
    ],
  );
  byId("shelf", HTMLElement).replaceChildren(...cards);
}

mountShell();
listenToName();
drawShelf();

byId("join-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const problem = byId("join-problem", HTMLElement);
  setText(problem, "");
  const go = async () => leaveFor(await resolveInvite(byId("code", HTMLInputElement).value));
  navigateOnce(byId("join", HTMLElement), go, (cause) => setText(problem, cause));
};

const loadOwn = gameList("own", ownGames, "Games that you start or join will wait for you here.");
const loadPublic = gameList(
  "public",
  publicGames,
  "None just now. A quick match opens one.",
  (game, click) => {
    if (!game.hasRoom || !isPlain(click)) return;
    click.preventDefault();
    const go = async () => leaveFor(await resolveInvite(`${gameUrl(game)}&join`));
    navigateOnce(byId("public", HTMLElement), go, toast);
  },
);

function refresh() {
  if (document.hidden) return;
  loadOwn();
  loadPublic();
}

document.addEventListener("click", saveNameBeforeLink);
document.addEventListener("auxclick", saveNameBeforeLink);
document.addEventListener("visibilitychange", refresh);
turnEvents.addEventListener("change", () => document.hidden || loadOwn());
setInterval(() => document.hidden || loadPublic(), REFRESH_MS);
refresh();
