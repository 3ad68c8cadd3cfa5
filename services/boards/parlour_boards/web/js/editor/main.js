/** The board editor: the library, or with `?board=` one board. */

import { byId, element } from "/static/js/dom.js";
import { ensureGuest, playerId } from "/static/js/guest.js";
import { mountShell } from "/static/js/shell.js";
import { errorMessage } from "/static/js/toast.js";
import { showBoardPage } from "./board-page.js";
import { button, row } from "./controls.js";
import { read } from "./documents.js";
import { Draft } from "./draft.js";
import { showLibrary } from "./library.js";

/** @import { BoardDocument, Catalogue } from "./documents.js" */

const container = byId("editor", HTMLElement);
const id = new URLSearchParams(location.search).get("board");

async function open() {
  await ensureGuest();
  /** @type {Catalogue} */
  const catalogue = await read("/catalogue");
  if (!id) return showLibrary(container, catalogue, playerId());
  /** @type {BoardDocument} */
  const design = await read(`/${encodeURIComponent(id)}`);
  return showBoardPage(container, catalogue, new Draft(design, design.board.owner_id === playerId()));
}

mountShell();
open().catch((failure) => {
  const ways = row(
    element("a", { class: "button primary", href: "/editor" }, "All boards"),
    button("Try again", () => location.reload()),
  );
  const title = element("h1", {}, id ? "This board cannot be opened" : "The editor cannot be opened");
  container.replaceChildren(
    element("div", { class: "panel", role: "alert" }, title, element("p", {}, errorMessage(failure)), ways),
  );
});
