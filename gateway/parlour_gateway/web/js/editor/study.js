/** Keeps an answer about the board, such as its problems, up to date with the board. */

import { element } from "../dom.js";
import { button, reason } from "./controls.js";
import { read } from "./documents.js";

/** @import { Draft } from "./draft.js" */

/**
 * Gives a function that asks again. One request is out at a time, and a superseded answer is dropped.
 * @template Answer
 * @param {Draft} draft @param {string} route @param {HTMLElement} node Shows a failure.
 * @param {(answer: Answer) => void} show
 */
export function createStudy(draft, route, node, show) {
  /** @type {Record<string, string> | null} */
  let wanted = null;

  /** @param {Record<string, string>} [query] */
  async function ask(query = {}) {
    wanted = { ...query, version: String(draft.design.version) };
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    while (wanted) {
      const asked = wanted;
      wanted = null;
      try {
        const answer = /** @type {Answer} */ (await read(draft.path + route, asked));
        if (!wanted) show(answer);
      } catch (failure) {
        node.replaceChildren(
          element("p", { class: "problem" }, reason(failure)),
          button("Try again", () => ask(query)),
        );
      }
    }
    node.ariaBusy = null;
  }

  return ask;
}
