/** A form that sends any of a game's own commands, for those that `legal` cannot list. */

import { onSubmit } from "../busy.js";
import { element } from "../dom.js";
import { choicesOf, ownCommands, resolve } from "../schema.js";
import { heading } from "../words.js";
import { createFields } from "./fields.js";

/** @import { Schema } from "../schema.js" */
/** @import { Command } from "../wire.js" */

// A whole number with a wider range than this is unlikely to be listed in full.
const MAX_LISTED = 50;

/**
 * The form is folded away unless some command has a free-form argument.
 * @param {Schema} schema @param {(command: Command) => Promise<boolean>} send
 * @param {Element} problem Shows why a field could not be read.
 */
export function createCommandForm(schema, send, problem) {
  const isFreeForm = (/** @type {Schema} */ { properties }) =>
    Object.values(properties).some((property) => !isListable(resolve(property, schema)));
  const commands = ownCommands(schema).sort(([, a], [, b]) => Number(isFreeForm(b)) - Number(isFreeForm(a)));
  const choice = element("select", {}, ...commands.map(([type]) => new Option(heading(type), type)));
  const submit = element("button", { class: "button primary" });
  const form = element("form", { id: "command" });
  const chooser = element("label", commands.length > 1 ? {} : { hidden: "" }, "Move", choice);
  const root = element(
    "details",
    { class: "play-form" },
    element("summary", {}, "Enter a move"),
    chooser,
    form,
  );
  root.open = commands.some(([, command]) => isFreeForm(command));

  function drawFields() {
    const [type = "", command = {}] = commands[choice.selectedIndex] ?? [];
    const fields = createFields(command, schema);
    submit.textContent = heading(type);
    form.replaceChildren(
      element("p", { class: "table-note" }, command.description ?? ""),
      fields.root,
      submit,
    );
    onSubmit(form, problem, async () => (await send({ ...fields.read(), type })) && form.reset());
  }
  choice.onchange = drawFields;
  drawFields();
  return root;
}

/** @param {Schema} schema */
function isListable(schema) {
  const range = (schema.maximum ?? schema.exclusiveMaximum) - (schema.minimum ?? schema.exclusiveMinimum);
  return schema.type === "boolean" || choicesOf(schema) || (schema.type === "integer" && range <= MAX_LISTED);
}
