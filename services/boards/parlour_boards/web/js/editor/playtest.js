/** The play-test panel: bots play the board on the server, a little with each request. */

import { element, setText } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { errorMessage } from "/static/js/toast.js";
import { aside } from "./controls.js";
import { read } from "./documents.js";
import { dropdown, MONEY, number, record } from "./forms/fields.js";
import { findings } from "./playtest-findings.js";

/** @import { Draft } from "./draft.js" */
/** @import { Playtest } from "./playtest-findings.js" */

/** @param {number[]} counts */
const choices = (counts) => Object.fromEntries(counts.map((count) => [count, count.toLocaleString("en")]));

/** @param {Playtest} result @param {number} asked */
function outcome({ done, played, seats }, asked) {
  const games = `${pluralize(played, "game")} of ${seats.length} players`;
  if (!done) return `Stopped after ${games}. Start again to carry on.`;
  if (played === asked) return `Played ${games}.`;
  return `Played only ${games}, as games on this board are so long.`;
}

/** @param {Draft} draft @param {(position: number) => void} goTo */
export function createPlaytest(draft, goTo) {
  const gaps = element("input", { type: "checkbox" });
  const terms = record({
    players: dropdown("Players", "4", choices([2, 3, 4, 5, 6, 7, 8])),
    games: dropdown("Games", "200", choices([50, 200, 1000])),
    startingCash: number("Starting cash", 1500, MONEY),
    maxRounds: number("Round limit", 200, { required: "", min: "1", max: "1000" }),
    allowGaps: { node: element("label", { class: "tick" }, gaps, "Allow gaps"), read: () => gaps.checked },
  });
  // One button starts and stops, so that the keyboard's focus has somewhere to stay.
  const toggle = element("button", { class: "button primary", "data-key": "playtest" }, "Start play-test");
  const form = element("form", { class: "figures" }, terms.node, toggle);
  const bar = element("progress", { "aria-label": "Play-test progress", hidden: "" });
  const status = element("p", { role: "status" }, "Bots play this board many times, to show how it plays.");
  const stale = element("p", { class: "stale", role: "status" });
  const problem = element("p", { class: "problem", role: "alert" });
  const count = aside();
  const results = element("div", { class: "figures" });
  /** The play-test under way, with its last answer. @type {{asked: number, soFar?: Playtest} | null} */
  let running = null;
  /** The version that is being played, or whose findings are shown. @type {number | null} */
  let tested = null;

  function markStale() {
    const isStale = tested !== null && tested !== draft.design.version;
    setText(stale, isStale ? "Out of date: the board has changed since this play-test began." : "");
  }

  /** @param {typeof running} run */
  function setRunning(run) {
    running = run;
    bar.hidden = !run;
    bar.value = 0;
    for (const field of terms.node.querySelectorAll("input, select"))
      field.toggleAttribute("disabled", !!run);
    setText(count, "");
    setText(problem, "");
    setText(toggle, run ? "Stop" : "Start play-test");
    markStale();
  }

  function finish() {
    const { soFar, asked = 0 } = running ?? {};
    if (soFar?.played) results.replaceChildren(...findings(soFar, goTo));
    else tested = null;
    setText(status, soFar?.played ? outcome(soFar, asked) : "No games were played.");
    setRunning(null);
  }

  async function start() {
    tested = draft.design.version;
    const query = { ...terms.read(), version: String(tested) };
    /** @type {NonNullable<typeof running>} */
    const run = { asked: Number(query.games) };
    // Enter may have been pressed in a field, which is about to be disabled.
    toggle.focus();
    setRunning(run);
    setText(status, "The bots are playing…");
    results.replaceChildren();
    try {
      // Findings wait for the end: to stop as soon as one looks clear would make it less sure than it says.
      while (!run.soFar?.done) {
        const soFar = /** @type {Playtest} */ (await read(`${draft.path}/playtest`, query));
        if (running !== run) return;
        run.soFar = soFar;
        bar.value = soFar.progress;
        setText(count, `${pluralize(soFar.played, "game")} so far`);
      }
      finish();
    } catch (failure) {
      if (running !== run) return;
      finish();
      setText(problem, errorMessage(failure));
    }
  }

  // A double click would start and then stop.
  toggle.onclick = (event) => event.detail < 2;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (running) finish();
    else start();
  };
  draft.addEventListener("change", () => {
    setText(problem, "");
    markStale();
  });
  return element("div", { class: "figures playtest" }, form, status, bar, count, problem, stale, results);
}
