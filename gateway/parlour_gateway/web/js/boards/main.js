/** The boards page: a game's table, or the form that starts one. */

import { byId } from "../dom.js";
import { mountShell } from "../shell.js";
import { mountTable } from "../table/page.js";
import { mountSetup } from "./setup.js";
import { createStage, isView } from "./stage.js";

const address = new URLSearchParams(location.search);
const id = address.get("game");

if (id) {
  mountTable({ kind: "boards", id, isView, createStage, container: byId("game", HTMLElement) });
} else {
  mountShell();
  mountSetup(address.get("board"));
}
