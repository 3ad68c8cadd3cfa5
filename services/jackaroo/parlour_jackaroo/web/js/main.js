/** The Jackaroo page: the game that the URL names, or a form that starts one. */

import { byId, setText } from "/static/js/dom.js";
import { mountShell } from "/static/js/shell.js";
import { mountTable } from "/static/js/table/page.js";
import { startGame } from "/static/js/table/start.js";
import { createGameUi, isView } from "./game-ui.js";

function mountSetup() {
  mountShell();
  const form = byId("setup", HTMLFormElement);
  const problem = byId("problem", HTMLElement);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const button = event.submitter;
    if (!(button instanceof HTMLButtonElement) || form.querySelector("[aria-busy]")) return;
    const fields = new FormData(form);
    const playerCount = Number(fields.get("playerCount"));
    const turnSeconds = Number(fields.get("turnSeconds"));
    const opponents = {
      bots: button.value === "bots" ? playerCount - 1 : 0,
      match: button.value === "match",
    };
    button.ariaBusy = "true";
    setText(problem, "");
    await startGame(
      "jackaroo",
      { ruleset: fields.get("ruleset"), playerCount, turnSeconds },
      opponents,
    ).catch((refusal) => setText(problem, refusal.message));
    button.ariaBusy = null;
  };
}

const id = new URLSearchParams(location.search).get("game")?.trim().toUpperCase();
if (id) {
  byId("title", HTMLElement).classList.add("spoken");
  mountTable({ kind: "jackaroo", id, isView, createGameUi, container: byId("room", HTMLElement) });
} else {
  mountSetup();
}
