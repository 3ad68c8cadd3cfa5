/** The form that starts a game of any kind, made from its options' schema. */

import { formatPeriod } from "../clock.js";
import { element, setText } from "../dom.js";
import { choicesOf } from "../schema.js";
import { buttonRow } from "../table/components.js";
import { startGame, waysToStart } from "../table/start.js";
import { createFields } from "./fields.js";

/** @import { Kind } from "../kinds.js" */
/** @import { Schema } from "../schema.js" */

/** The options that the engine defines. @type {Record<string, string>} */
const TABLE_OPTIONS = {
  turnSeconds: "Time for a turn",
  botDelayMs: "Bots' pause (ms)",
  public: "List this game publicly",
  allowSpectators: "Allow spectators",
};

const TURN_SECONDS = [0, 30, 60, 300, 3_600, 86_400];

/** Makes `turnSeconds` a choice among the usual clocks that its schema allows. @param {Schema} schema */
function clockChoice(schema) {
  const { minimum = 0, maximum = Infinity, default: usual = [] } = schema;
  const allowed = TURN_SECONDS.filter((seconds) => seconds >= minimum && seconds <= maximum).concat(usual);
  return {
    ...schema,
    enum: choicesOf(schema) ?? [...new Set(allowed)].sort((a, b) => a - b),
    labelOf: (/** @type {number} */ seconds) => formatPeriod(seconds) || "No clock",
  };
}

/** @param {Kind} kind */
export function createSetup(kind) {
  const properties = { ...kind.options.properties };
  // Adding these again puts them after the game's own.
  for (const [name, title] of Object.entries(TABLE_OPTIONS)) {
    const property = properties[name];
    delete properties[name];
    if (property) properties[name] = { ...property, title };
  }
  if (properties.turnSeconds) properties.turnSeconds = clockChoice(properties.turnSeconds);
  const fields = createFields({ ...kind.options, properties }, kind.options);
  const ways = waysToStart(kind);
  const buttons = Object.keys(ways).map((label, index) =>
    element("button", { class: index ? "button" : "button primary", value: label }, label),
  );
  const problem = element("p", { class: "problem", role: "alert" });
  const form = element(
    "form",
    { class: "table-panel play-setup", id: "setup" },
    element("p", {}, kind.description),
    fields.root,
    problem,
    buttonRow(...buttons),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const button = event.submitter;
    if (!(button instanceof HTMLButtonElement) || form.querySelector("[aria-busy]")) return;
    button.ariaBusy = "true";
    setText(problem, "");
    await Promise.resolve()
      .then(() => startGame(kind.name, fields.read(), ways[button.value]))
      .catch((cause) => setText(problem, cause.message));
    button.ariaBusy = null;
  };
  return form;
}
