/** A button for each legal command, grouped by type, with a filter when there are many. */

import { whileBusy } from "../busy.js";
import { element } from "../dom.js";
import { describe } from "../words.js";

/** @import { Command } from "../wire.js" */

const MANY = 24;

/** @param {(command: Command) => Promise<unknown>} send */
export function createLegalButtons(send) {
  const list = element("div", { id: "legal", role: "group", "aria-label": "Legal moves", tabindex: "-1" });
  const filter = element("input", { type: "search", "aria-label": "Filter moves", hidden: "" });
  let shown = "";

  function applyFilter() {
    const terms = termsOf(filter.value);
    for (const button of list.querySelectorAll("button")) {
      const own = termsOf(button.textContent).join(" ");
      let from = 0;
      // The terms must begin words in the same order, so that "2 5" does not find "count 5, face 2".
      button.hidden = !terms.every((term) => {
        from = ` ${own}`.indexOf(` ${term}`, from) + 1;
        return from > 0;
      });
    }
  }
  filter.oninput = applyFilter;

  /** @param {Command} command */
  function button(command) {
    const { type, ...fields } = command;
    const node = element("button", { type: "button", class: "button", dir: "auto" }, describe(type, fields));
    node.onclick = () => whileBusy(list, () => send(command));
    return node;
  }

  /** @param {Command[]} commands */
  function draw(commands) {
    // Chat and presence updates must not move the focus or clear the filter.
    if (JSON.stringify(commands) === shown) return;
    shown = JSON.stringify(commands);
    const hadFocus = list.contains(document.activeElement);
    const types = [...new Set(commands.map(({ type }) => type))];
    const groups = types.map((type) => commands.filter((command) => command.type === type));
    // The long groups go last, so that a lone "Pass" is not buried under a hundred bids.
    groups.sort((a, b) => Number(a.length > MANY) - Number(b.length > MANY));
    list.replaceChildren(...groups.flat().map(button));
    filter.hidden = commands.length <= MANY;
    filter.placeholder = `Filter ${commands.length} moves`;
    filter.value = "";
    if (hadFocus) list.focus({ preventScroll: true });
  }
  return { root: element("div", { class: "play-legal" }, filter, list), draw };
}

/** @param {string} text */
const termsOf = (text) => text.toLowerCase().match(/[^\s,:()]+/g) ?? [];
