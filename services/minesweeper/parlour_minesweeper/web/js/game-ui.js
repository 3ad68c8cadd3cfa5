/** Minesweeper's game UI, shared by live play and replays: the field, the toolbar and the hint. */

import { whileBusy } from "/static/js/busy.js";
import { element, icon, setText } from "/static/js/dom.js";
import { Board } from "./board.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { HintNote } from "./hint.js";
import { Scoreboard } from "./scoreboard.js";
import { uprightPhone } from "./turning.js";
import { FLAG, UNOPENED } from "./view.js";

/** @import { Command, Snapshot } from "/static/js/wire.js" */
/** @import { Act } from "./gestures.js" */
/** @import { View } from "./view.js" */

export { isView } from "./view.js";

/**
 * @param {HTMLElement} container
 * @param {{send: ((command: Command) => Promise<unknown>) | null, mayRestart?: () => Promise<boolean>}} game
 *   Without `send`, it is a replay.
 */
export async function createGameUi(container, { send, mayRestart = async () => true }) {
  const board = new Board(element("div", { class: "board", role: "grid", "aria-label": "Minefield" }));
  const scoreboard = new Scoreboard(send !== null);
  const note = new HintNote();
  const zoom = toggle("zoom", "Larger cells", "zoomed");
  const flagMode = toggle("flag", "Flag mode", "flagging");
  const hint = tool("hint", "Hint");
  const restart = tool("restart", "Restart");
  const toolbar = element("div", { class: "toolbar" }, ...scoreboard.gauges, zoom, flagMode, hint, restart);
  const table = element(
    "div",
    { class: "table minesweeper" },
    element("div", { class: "rail" }, toolbar, scoreboard.verdict),
    element("div", { class: "field" }, board.grid),
    note.element,
    scoreboard.results,
  );
  container.append(table);
  let mayPlay = false;
  /**
   * The snapshot on show. A command names the round in which it was clicked, however late it arrives.
   * @type {Snapshot<View> | undefined}
   */
  let shown;

  /** @param {string} name @param {string} label @param {string} mode */
  function toggle(name, label, mode) {
    const button = tool(name, label);
    button.ariaPressed = "false";
    button.onclick = () => {
      button.ariaPressed = `${table.classList.toggle(mode)}`;
    };
    return button;
  }

  async function askForHint() {
    if (!mayPlay) return;
    await whileBusy(hint, () => send?.({ type: "HINT" }));
    // Focus the hinted cell, so that Enter opens it and it scrolls into view.
    if (note.cell) board.focus(note.cell);
  }

  /** @type {Act} */
  function act(intent, cell) {
    const mark = board.markAt(cell);
    const type = commandFor(intent, mark, flagMode.ariaPressed === "true");
    if (!send || !mayPlay || !type) return;
    // An undefined field is not sent.
    const round = shown?.view.round;
    if (type === "FLAG") {
      const flagged = mark !== FLAG;
      const move = send({ type, ...cell, round, flagged: round === undefined ? undefined : flagged });
      board.showPending(cell, move, flagged ? FLAG : UNOPENED);
    } else {
      board.showPending(cell, send({ type, ...cell, round }));
    }
  }

  listenToPointer(board, act);
  listenToKeys(board, act, askForHint);
  hint.onclick = askForHint;
  restart.onclick = async ({ detail: mouseClicks }) => {
    const [id, round] = [shown?.id, shown?.view.round];
    if (!(await mayRestart()) || id !== shown?.id) return;
    whileBusy(restart, () => send?.({ type: "RESTART", round }));
    if (mouseClicks === 0) board.focus();
  };

  uprightPhone.addEventListener("change", () => shown && draw(shown));

  /** @param {Snapshot<View>} snapshot */
  function draw(snapshot) {
    const { id, view, seat } = snapshot;
    if (id !== shown?.id || view.round !== shown.view.round) board.clearPending();
    shown = snapshot;
    const seated = send !== null && seat !== null && snapshot.result?.reason !== "moderated";
    const over = view.status !== "PLAYING";
    mayPlay = seated && !over;
    table.dataset.status = view.status;
    board.draw(view);
    board.grid.ariaReadOnly = `${!mayPlay}`;
    scoreboard.draw(snapshot);
    note.draw(view);
    for (const button of [flagMode, hint, restart]) button.hidden = !seated;
    hint.disabled = over;
    restart.title = over ? "Play again" : "Restart";
    if (restart.lastChild) setText(restart.lastChild, restart.title);
    restart.classList.toggle("primary", over);
  }
  return { draw };
}

/** @param {string} name @param {string} label */
function tool(name, label) {
  const text = element("span", { class: "tool-label" }, label);
  return element("button", { type: "button", class: `button tool-${name}`, title: label }, icon(name), text);
}

/** @param {Parameters<Act>[0]} intent @param {string} mark @param {boolean} flagging */
function commandFor(intent, mark, flagging) {
  if (mark !== UNOPENED && mark !== FLAG) return intent === "flag" || mark === "0" ? null : "CHORD";
  if (intent === "chord") return null;
  if (intent === "flag" || flagging) return "FLAG";
  return mark === FLAG ? null : "REVEAL";
}
