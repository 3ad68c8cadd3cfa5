/** The Jackaroo page: the game that the URL names, or a form that starts one. */

import { onSubmit } from "/static/js/busy.js";
import { byId } from "/static/js/dom.js";
import { mountShell } from "/static/js/shell.js";
import { howToPlayButton } from "/static/js/table/how-to-play.js";
import { mountTable } from "/static/js/table/page.js";
import { startGame } from "/static/js/table/start.js";
import { createGameUi, isView } from "./game-ui.js";

function mountSetup() {
  mountShell();
  const form = byId("setup", HTMLFormElement);

  function options() {
    const { ruleset, playerCount, turnSeconds } = Object.fromEntries(new FormData(form));
    return {
      ruleset,
      playerCount: Number(playerCount),
      turnSeconds: turnSeconds ? Number(turnSeconds) : undefined,
    };
  }
  onSubmit(form, byId("problem", HTMLElement), (way) => {
    const bots = way === "bots" ? options().playerCount - 1 : 0;
    return startGame("jackaroo", options(), { bots, match: way === "match" });
  });
  byId("starts", HTMLElement).append(howToPlayButton("jackaroo", options, "quiet"));
  form.hidden = false;
}

const id = new URLSearchParams(location.search).get("game")?.trim().toUpperCase();
if (id) {
  byId("title", HTMLElement).classList.add("spoken");
  mountTable({ kind: "jackaroo", id, isView, createGameUi, container: byId("room", HTMLElement) });
} else {
  mountSetup();
}
