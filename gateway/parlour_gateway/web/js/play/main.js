/** The page that plays any kind of game: the game that the URL names, or a form that starts one. */

import { byId, setText } from "../dom.js";
import { findKind } from "../kinds.js";
import { mountShell } from "../shell.js";
import { actionButton, errorNotice } from "../table/components.js";
import { mountTable } from "../table/page.js";
import { isRecord } from "../wire.js";
import { createDefaultUi } from "./game-ui.js";
import { createSetup } from "./setup.js";

const container = byId("room", HTMLElement);

mountShell();
open(location.pathname.split("/")[2] ?? "", new URLSearchParams(location.search).get("game")).catch(
  (cause) => {
    const again = actionButton("Try again", () => location.reload(), "primary");
    container.replaceChildren(errorNotice("The game could not be opened", cause.message, again));
  },
);

/** @param {string} name @param {string | null} id */
async function open(name, id) {
  const kind = await findKind(name);
  if (!kind) throw new Error("This server has no game of that kind.");
  document.title = `${kind.title} · Parlour`;
  setText(byId("title", HTMLElement), kind.title);
  if (!id) return container.replaceChildren(createSetup(kind));
  mountTable({
    kind: name,
    id: id.trim(),
    isView: isRecord,
    createGameUi: (stage, { send }) => createDefaultUi(kind, stage, send),
    container,
  });
}
