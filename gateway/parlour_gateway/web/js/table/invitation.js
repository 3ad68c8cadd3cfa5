/** A table's invitation: its room code and its link. */

import { element } from "../dom.js";
import { toast } from "../toast.js";
import { actionButton } from "./components.js";
import { gameUrl } from "./start.js";

// A longer id is too long to read aloud, so it is shared only through the link.
const MAX_CODE_LENGTH = 12;

/** @param {{kind: string, id: string}} game */
export function createInvitation(game) {
  const link = element("input", { readonly: "", "aria-label": "Invitation link" });
  link.value = location.origin + gameUrl(game);
  link.onfocus = () => link.select();
  const copy = actionButton("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      toast("Link copied. Send it to a friend.");
    } catch {
      // The Clipboard API is unavailable on plain-HTTP origins.
      link.focus();
      toast("The link is selected, ready for you to copy.");
    }
  });
  const code = element("p", { class: "room-code" }, "Room code ", element("strong", {}, game.id));
  code.hidden = game.id.length > MAX_CODE_LENGTH;
  return element("div", { class: "table-stack" }, code, element("div", { class: "table-entry" }, link, copy));
}
