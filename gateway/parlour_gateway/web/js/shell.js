/** What every page has around its game: the header, and word of a bad connection. */

import { element, setText } from "./dom.js";
import { storedGuest } from "./guest.js";
import { themeButton } from "./theme.js";
import { toast } from "./toast.js";

/** @import { GameSocket } from "./socket.js" */

/** @template View @param {GameSocket<View>} socket */
export function mountShell(socket) {
  const logo = element("img", { src: "/static/img/logo.svg", alt: "", width: "30", height: "30" });
  const player = element("bdi", { class: "player" });
  const banner = element("div", { class: "banner", role: "status" });
  const brand = element("a", { class: "brand", href: "/" }, logo, "Parlour");
  document.body.prepend(element("header", { class: "masthead" }, brand, player, themeButton()), banner);

  /** @type {(() => void) | null} */
  let dismiss = null;
  socket.addEventListener("change", () => {
    setText(player, storedGuest()?.name ?? "");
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
