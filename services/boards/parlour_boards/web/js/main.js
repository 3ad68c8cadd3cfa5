/** The boards page: a game's table, or the form that starts one. */

import { byId } from "/static/js/dom.js";
import { mountShell } from "/static/js/shell.js";
import { mountTable } from "/static/js/table/page.js";
import { createGameUi, isView } from "./game-ui.js";
import { mountSetup } from "./setup.js";

const address = new URLSearchParams(location.search);
const id = address.get("game");

if (id) {
  mountTable({ kind: "boards", id, isView, createGameUi, container: byId("game", HTMLElement) });
} else {
  mountShell();
  mountSetup(address.get("board"));
}
