/** The replay's round picker, for a game that is played again and again under one id. */

import { element } from "../dom.js";
import { actionButton } from "../table/components.js";

/** @import { Step } from "./steps.js" */
/** @typedef {{label: string, version: number}} Round `version` is that of the round's first event. */

/** @param {Round[]} rounds @param {Step[]} steps @param {(index: number) => unknown} jump */
export function createRoundPicker(rounds, steps, jump) {
  const starts = rounds.map((round) => steps.findIndex(({ version }) => version >= round.version));
  const picker = element(
    "select",
    { "aria-label": "Round" },
    ...rounds.map(({ label }) => new Option(label)),
  );
  const rewind = actionButton("To its start", () => jump(starts[picker.selectedIndex] ?? 0));
  const root = element("div", { class: "table-entry replay-rounds" }, picker, rewind);
  root.hidden = rounds.length < 2;

  /** The step that shows a round's result. @param {number} round Counts from 0. */
  const endOf = (round) => (starts[round + 1] ?? steps.length) - 1;
  picker.onchange = () => jump(endOf(picker.selectedIndex));

  /** @param {number} index */
  function draw(index) {
    picker.selectedIndex = starts.findLastIndex((start) => start <= index);
  }
  return { root, draw, endOf };
}
