/** The form that starts a game of any kind, made from its options' schema. */

import { onSubmit } from "../busy.js";
import { formatPeriod } from "../clock.js";
import { element } from "../dom.js";
import { choicesOf, titleOf } from "../schema.js";
import { buttonRow } from "../table/components.js";
import { howToPlayButton } from "../table/how-to-play.js";
import { mayHaveNoClock, startGame, waysToStart } from "../table/start.js";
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

/**
 * Makes `turnSeconds` a choice among the usual clocks that its schema allows.
 * @param {Schema} schema @param {boolean} isFreeAgainstBots Whether to begin with a choice that depends on the opponents.
 */
function clockChoice(schema, isFreeAgainstBots) {
  const { minimum = 0, maximum = Infinity, default: usual = [] } = schema;
  const allowed = TURN_SECONDS.filter((seconds) => seconds >= minimum && seconds <= maximum).concat(usual);
  return {
    ...schema,
    ...(isFreeAgainstBots &&
      schema.default > 0 && {
        default: undefined,
        blankLabel: `${formatPeriod(schema.default)}, none with bots`,
      }),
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
  const ways = waysToStart(kind);
  const isFreeAgainstBots = mayHaveNoClock(kind) && Object.values(ways).some(({ bots }) => bots);
  if (properties.turnSeconds) properties.turnSeconds = clockChoice(properties.turnSeconds, isFreeAgainstBots);
  const fields = createFields({ ...kind.options, properties }, kind.options);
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
    buttonRow(...buttons, howToPlayButton(kind.name, fields.read, "quiet")),
  );
  /** The server names an option as the API does, and the player knows it by its label. @param {Error} refusal */
  function relabel({ message }) {
    const label = (/** @type {string} */ name) =>
      properties[name] ? `“${titleOf(name, properties[name])}”` : name;
    throw new Error(message.replace(/\b[a-z]+[A-Z]\w*/g, label));
  }
  onSubmit(form, problem, (way) => startGame(kind.name, fields.read(), ways[way]).catch(relabel));
  return form;
}
