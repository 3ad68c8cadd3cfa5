/** The "How to play" dialog: a game's `rules.js`, for the options in force, and what the table adds. */

import { formatPeriod } from "../clock.js";
import { element } from "../dom.js";
import { findKind, importOptional } from "../kinds.js";
import { commandsOf, ownCommands } from "../schema.js";
import { heading } from "../words.js";
import { actionButton } from "./components.js";
import { openDialog } from "./confirm.js";
import { mayHaveNoClock } from "./start.js";

/** @import { Kind } from "../kinds.js" */
/** @typedef {Record<string, (string | false)[]>} Rules Sentences by heading. A false one is left out. */
/** @typedef {() => Record<string, any> | Promise<Record<string, any>>} ReadOptions */

/** @param {string} kind @param {ReadOptions} readOptions @param {string} [variant] */
export function howToPlayButton(kind, readOptions, variant) {
  const button = actionButton("How to play", async () => show(kind, await readOptions()), variant);
  button.ariaHasPopup = "dialog";
  return button;
}

/** @param {string} name @param {Record<string, any>} options */
async function show(name, options) {
  const kind = await findKind(name);
  if (!kind) throw new Error("This server has no game of that kind.");
  const own = await importOptional(kind, "rules.js");
  /** @type {Rules} */
  const rules = { ...(own.howToPlay?.(options) ?? plainRules(kind)), "The clock": clockRules(kind, options) };
  const sections = Object.entries(rules).flatMap(([title, sentences]) => {
    const items = sentences.flatMap((sentence) => (sentence ? element("li", {}, sentence) : []));
    return items.length > 0 ? [element("h3", {}, title), element("ul", {}, ...items)] : [];
  });
  const { dialog } = openDialog(
    `How to play ${kind.title}`,
    kind.description,
    element("article", { tabindex: "0", "aria-label": "Rules" }, ...sections),
    element("button", { class: "button" }, "Close"),
  );
  dialog.classList.add("how-to-play");
}

/** What can be said of a game that has no `rules.js`. @param {Kind} kind @returns {Rules} */
function plainRules({ commands }) {
  const moves = ownCommands(commands);
  return {
    Moves: moves.map(([type, { description }]) => [heading(type), description].filter(Boolean).join(": ")),
  };
}

/** @param {Kind} kind @param {Record<string, any>} options */
function clockRules(kind, options) {
  const usual = kind.options.properties?.turnSeconds?.default;
  const seconds = options.turnSeconds ?? usual;
  if (seconds === undefined) return [];
  if (seconds === 0) return ["There is no clock. Take as long as you like."];
  return [
    `You have ${formatPeriod(seconds)} for each decision.`,
    options.turnSeconds === undefined && mayHaveNoClock(kind) && "A game against bots has no clock.",
    commandsOf(kind.commands).has("RESUME") &&
      "If your time runs out, a bot plays for you until you take your seat back.",
  ];
}
