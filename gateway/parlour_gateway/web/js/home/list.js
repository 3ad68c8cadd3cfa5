/** A list of games, with its loading, empty and error states. */

import { serverNow } from "../clock.js";
import { byId, element, setText } from "../dom.js";
import { gameUrl } from "../table/start.js";

/** @import { Listing, Row } from "./listings.js" */

const COLLAPSED_ROWS = 4;
const relative = new Intl.RelativeTimeFormat("en");

/**
 * Mounts a game list, and returns the function that loads or reloads it.
 * @param {string} id @param {() => Promise<Listing>} find @param {string} whenEmpty
 * @param {(game: Row, click: MouseEvent) => void} [enter] Runs before a row's link is followed.
 */
export function gameList(id, find, whenEmpty, enter) {
  const list = element("ul");
  const note = element("p", { class: "note", role: "status" }, "Looking for games…");
  const more = element("button", { type: "button", class: "button quiet", hidden: "" });
  const retry = element("button", { type: "button", class: "button", hidden: "" }, "Try again");
  byId(id, HTMLElement).append(list, note, more, retry);
  /** @type {Row[]} */
  let games = [];
  let isExpanded = false;
  let loads = 0;

  function draw() {
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    list.replaceChildren(
      ...games.slice(0, isExpanded ? undefined : COLLAPSED_ROWS).map((game) => row(game, enter)),
    );
    for (const link of list.querySelectorAll("a")) {
      if (link.getAttribute("href") === focused) link.focus({ preventScroll: true });
    }
    more.hidden = games.length <= COLLAPSED_ROWS;
    setText(more, isExpanded ? "Show fewer" : `Show all ${games.length}`);
  }

  async function load() {
    const loadId = ++loads;
    const found = await find().catch(() => ({ games: [], complete: false }));
    if (loadId !== loads) return;
    games = found.games;
    draw();
    retry.hidden = found.complete;
    if (found.complete) setText(note, games.length ? "" : whenEmpty);
    else setText(note, "The server is not answering, so games may be missing.");
  }

  more.onclick = () => {
    isExpanded = !isExpanded;
    draw();
  };
  retry.onclick = load;
  return load;
}

/** @param {Row} game @param {Parameters<typeof gameList>[3]} enter */
function row(game, enter) {
  const names = game.seats.flatMap(({ name }, index) => [index ? ", " : "", element("bdi", {}, name)]);
  const link = element(
    "a",
    { href: gameUrl(game), "data-status": game.status },
    element("strong", {}, game.title, " ", element("bdi", {}, game.variant)),
    element("span", {}, ...names),
    element("span", {}, `${stateLabel(game)} · ${ago(game.lastActivityAt)}`),
    element("b", game.yourTurn ? { class: "your-turn" } : {}, actionLabel(game)),
  );
  link.onclick = (click) => enter?.(game, click);
  return element("li", {}, link);
}

/** @param {Row} game */
function stateLabel({ status, yourTurn, untouched }) {
  if (untouched) return "Not begun";
  if (status === "waiting") return yourTurn ? "Waiting for you" : "Waiting for players";
  return status === "playing" ? "In play" : "Ended";
}

/** @param {Row} game */
function actionLabel(game) {
  if (game.yourTurn) return "Your turn";
  if (game.isOwn) return game.status === "finished" ? "Review" : "Resume";
  return game.hasRoom ? "Join" : "Watch";
}

/** @param {string} time */
function ago(time) {
  const minutes = Math.floor((serverNow() - Date.parse(time)) / 60_000);
  if (!(minutes >= 1)) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? relative.format(-hours, "hour") : relative.format(-Math.floor(hours / 24), "day");
}
