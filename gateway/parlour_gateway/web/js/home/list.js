/** A list of games, with its waiting, empty and failed states. */

import { serverNow } from "../clock.js";
import { byId, element, setText } from "../dom.js";
import { gameAddress } from "../table/start.js";
import { hasRoom, TITLES } from "./directory.js";

/** @import { Listed, Listing } from "./directory.js" */

const SHOWN = 4;
const relative = new Intl.RelativeTimeFormat("en");

/**
 * Returns the function that loads the list, again and again.
 * @param {string} id @param {() => Promise<Listing>} find @param {string} whenEmpty
 * @param {(game: Listed, click: MouseEvent) => void} [enter] Runs before a row's link is followed.
 */
export function gameList(id, find, whenEmpty, enter) {
  const list = element("ul");
  const note = element("p", { class: "note", role: "status" }, "Looking for games…");
  const more = element("button", { type: "button", class: "button quiet", hidden: "" });
  const retry = element("button", { type: "button", class: "button", hidden: "" }, "Try again");
  byId(id, HTMLElement).append(list, note, more, retry);
  /** @type {Listed[]} */
  let games = [];
  let whole = false;
  let loads = 0;

  function draw() {
    const focused = list.querySelector("a:focus")?.getAttribute("href");
    list.replaceChildren(...games.slice(0, whole ? undefined : SHOWN).map((game) => row(game, enter)));
    for (const link of list.querySelectorAll("a")) {
      if (link.getAttribute("href") === focused) link.focus({ preventScroll: true });
    }
    more.hidden = games.length <= SHOWN;
    setText(more, whole ? "Show fewer" : `Show all ${games.length}`);
  }

  async function load() {
    const mine = ++loads;
    const found = await find().catch(() => ({ games: [], complete: false }));
    if (mine !== loads) return;
    games = found.games;
    draw();
    retry.hidden = found.complete;
    if (found.complete) setText(note, games.length ? "" : whenEmpty);
    else setText(note, "The server is not answering, so games may be missing.");
  }

  more.onclick = () => {
    whole = !whole;
    draw();
  };
  retry.onclick = load;
  return load;
}

/** @param {Listed} game @param {Parameters<typeof gameList>[3]} enter */
function row(game, enter) {
  const names = game.seats.flatMap(({ name }, index) => [index ? ", " : "", element("bdi", {}, name)]);
  const state = { waiting: "Waiting for players", playing: "In play", finished: "Ended" }[game.status];
  const link = element(
    "a",
    { href: gameAddress(game), "data-status": game.status },
    element("strong", {}, TITLES[game.kind] ?? game.kind, " ", element("bdi", {}, variant(game))),
    element("span", {}, ...names),
    element("span", {}, `${state} · ${ago(game.lastActivityAt)}`),
    element("b", {}, verb(game)),
  );
  link.onclick = (click) => enter?.(game, click);
  return element("li", {}, link);
}

/** @param {Listed} game */
function verb(game) {
  if (game.isOwn) return game.status === "finished" ? "Review" : "Resume";
  return hasRoom(game) ? "Join" : "Watch";
}

/** @param {Listed} game @returns {string} */
function variant({ id, options: { level, ruleset, name, noGuess, coop }, kind }) {
  const words =
    kind === "minesweeper"
      ? [level ?? "custom", noGuess && "no guessing", coop && "co-op"]
      : [ruleset ?? name, id];
  return words.filter(Boolean).join(" · ");
}

/** @param {string} time */
function ago(time) {
  const minutes = Math.floor((serverNow() - Date.parse(time)) / 60_000);
  if (!(minutes >= 1)) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? relative.format(-hours, "hour") : relative.format(-Math.floor(hours / 24), "day");
}
