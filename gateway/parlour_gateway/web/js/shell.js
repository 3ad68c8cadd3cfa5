/** The page shell that every page shares: the header, the count of turns and the connection status. */

import { element, setText } from "./dom.js";
import { guestEvents, lockout, storedGuest } from "./guest.js";
import { loadKinds, whenAccounts } from "./kinds.js";
import { guardPresses } from "./press-guard.js";
import { followPlayer, showLockouts } from "./session-notices.js";
import { themeButton } from "./theme.js";
import { toast } from "./toast.js";
import { watchTurns } from "./turns.js";
import { heading } from "./words.js";

/** @import { Kind } from "./kinds.js" */
/** @import { GameSocket } from "./socket.js" */

/** @template View @param {GameSocket<View>} [socket] */
export function mountShell(socket) {
  if (!document.querySelector(".masthead")) {
    mountHeader();
    showLockouts();
  }
  watchTurns(socket);
  if (!socket) return;
  showConnectionStatus(socket);
  reconnectOnRename(socket);
}

/** The part of the shell for a page that must work for a player who is locked out. */
export function mountHeader() {
  document.body.prepend(masthead());
  guardPresses();
  followPlayer();
}

/**
 * A socket keeps the name that it signed in with, so a new name from any tab needs a new connection.
 * @template View @param {GameSocket<View>} socket
 */
function reconnectOnRename(socket) {
  let known = storedGuest();
  function compare() {
    const guest = storedGuest();
    if (known && guest && guest.name !== known.name) socket.retryNow();
    known = guest;
  }
  guestEvents.addEventListener("change", compare);
  addEventListener("storage", compare);
}

function masthead() {
  const logo = element("img", { src: "/static/img/logo.svg", alt: "", width: "30", height: "30" });
  const brand = element(
    "a",
    { class: "brand", href: "/" },
    logo,
    element("span", { class: "wide-only" }, "Parlour"),
  );
  const player = element("bdi", { class: "player" });
  const showName = () => setText(player, storedGuest()?.name ?? "");
  guestEvents.addEventListener("change", showName);
  addEventListener("storage", showName);
  showName();
  const nav = element("nav", { "aria-label": "Games" });
  loadKinds()
    .catch(() => [])
    .then((kinds) => nav.append(...kinds.flatMap(linksOf), link("Stats", "/stats")));
  const account = link("Account", "/account");
  account.className = "account-link";
  whenAccounts(() => player.after(account));
  return element("header", { class: "masthead" }, brand, nav, player, themeButton());
}

/** Links to where a game is played, and to each of its other pages. @param {Kind} kind */
function linksOf({ name, title, page, files }) {
  const others = files
    .flatMap((file) => /^(.+)\.html$/.exec(file)?.[1] ?? [])
    .filter((stem) => stem !== name);
  return [link(title, page), ...others.map((stem) => link(heading(stem), `/${stem}`))];
}

/** @param {string} title @param {string} href */
function link(title, href) {
  return element("a", href === location.pathname ? { href, "aria-current": "page" } : { href }, title);
}

/** @template View @param {GameSocket<View>} socket */
function showConnectionStatus(socket) {
  const banner = element("div", { class: "banner", role: "status" });
  document.body.append(banner);

  /** @type {(() => void) | null} */
  let dismiss = null;
  socket.addEventListener("change", () => {
    setText(banner, socket.state === "reconnecting" && !lockout() ? "Reconnecting…" : "");
    if (socket.stalled && !lockout()) {
      dismiss ??= toast("The server is not answering. We will keep trying.", {
        label: "Retry now",
        run: () => socket.retryNow(),
      });
    } else {
      dismiss?.();
      dismiss = null;
    }
  });
}
