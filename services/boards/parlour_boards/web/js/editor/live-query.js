/**
 * A live query: keeps a server-computed result, such as the board's validation, up to date with the board.
 */

import { element } from "/static/js/dom.js";
import { errorMessage } from "/static/js/toast.js";
import { button } from "./controls.js";
import { read } from "./documents.js";

/** @import { Draft } from "./draft.js" */

/**
 * Returns the function that reruns the query. One request is in flight at a time, and a superseded response
 * is dropped.
 * @template Result
 * @param {Draft} draft @param {string} route @param {HTMLElement} node Where an error is shown.
 * @param {(result: Result) => void} show
 */
export function createLiveQuery(draft, route, node, show) {
  /** @type {Record<string, string> | null} */
  let nextQuery = null;

  /** @param {Record<string, string>} [query] */
  async function refresh(query = {}) {
    nextQuery = { ...query, version: String(draft.design.version) };
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    while (nextQuery) {
      const sentQuery = nextQuery;
      nextQuery = null;
      try {
        const result = /** @type {Result} */ (await read(draft.path + route, sentQuery));
        if (!nextQuery) show(result);
      } catch (failure) {
        node.replaceChildren(
          element("p", { class: "problem" }, errorMessage(failure)),
          button("Try again", () => refresh(query)),
        );
      }
    }
    node.ariaBusy = null;
  }

  return refresh;
}
