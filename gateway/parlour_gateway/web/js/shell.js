/** The page shell that every page shares: the header and the connection status. */

import { element, setText } from "./dom.js";
import { guestEvents, storedGuest } from "./guest.js";
import { themeButton } from "./theme.js";
import { toast } from "./toast.js";

/** @import { GameSocket } from "./socket.js" */

const PAGES = {
  Minesweeper: "/minesweeper",
  Jackaroo: "/jackaroo",
  Boards: "/boards",
  Editor: "/editor",
  Stats: "/stats",
};

/** @template View @param {GameSocket<View>} [socket] */
export function mountShell(socket) {
  if (!document.querySelector(".masthead")) document.body.prepend(masthead());
  if (socket) showConnectionStatus(socket);
}

function masthead() {
  const logo = element("img", { src: "/static/img/logo.svg", alt: "", width: "30", height: "30" });
  const brand = element(
    "a",
    { class: "brand", href: "/" },
    logo,
    element("span", { class: "wide-only" }, "Parlour"),
  );
  const links = Object.entries(PAGES).map(([title, href]) =>
    element("a", href === location.pathname ? { href, "aria-current": "page" } : { href }, title),
  );
  const player = element("bdi", { class: "player" });
  const showName = () => setText(player, storedGuest()?.name ?? "");
  guestEvents.addEventListener("change", showName);
  addEventListener("storage", showName);
  showName();
  const nav = element("nav", { "aria-label": "Games" }, ...links);
  return element("header", { class: "masthead" }, brand, nav, player, themeButton());
}

/** @template View @param {GameSocket<View>} socket */
function showConnectionStatus(socket) {
  const banner = element("div", { class: "banner", role: "status" });
  document.body.append(banner);

  /** @type {(() => void) | null} */
  let dismiss = null;
  socket.addEventListener("change", () => {
    setText(banner, socket.state === "reconnecting" ? "Reconnecting…" : "");
    if (socket.stalled) {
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
