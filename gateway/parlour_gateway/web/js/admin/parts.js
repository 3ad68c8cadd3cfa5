/** What the console's views are made of: filters, paged lists and their entries. */

import { formatMoment } from "../clock.js";
import { element, setText } from "../dom.js";
import { actionButton } from "../table/components.js";
import { errorMessage } from "../toast.js";

/** @typedef {Record<string, string>} Params A view's filters, which the address keeps. */
/** @typedef {Node | string} Content */

/** @param {string} view @param {Params} [params] */
export const addressOf = (view, params = {}) => `#${new URLSearchParams({ view, ...params })}`;

/** @param {Content} label @param {string} view @param {Params} params */
export const viewLink = (label, view, params) => element("a", { href: addressOf(view, params) }, label);

/** A user's text, which cannot reorder what stands around it. @param {string} text */
export const theirs = (text) => element("bdi", {}, text);

/** @param {string} id @param {string} [name] */
export const playerLink = (id, name) =>
  id === "admin" ? "the admin" : viewLink(theirs(name || id), "players", { q: id });

/** @param {string} at */
export const timeOf = (at) => element("time", { datetime: at }, formatMoment(at));

/** @param {Content[]} parts */
export const note = (...parts) => element("p", { class: "note" }, ...parts);

/** @param {Content[]} controls */
export const controlRow = (...controls) => element("div", { class: "controls" }, ...controls);

/** @param {string} label @param {string} name @param {Params} params */
export const textFilter = (label, name, params) =>
  element(
    "label",
    {},
    label,
    element("input", { name, value: params[name] ?? "", maxlength: "200", dir: "auto" }),
  );

/** @param {string} label @param {string} name @param {Params} params @param {Params} choices Labels by value. */
export function choiceFilter(label, name, params, choices) {
  const options = Object.entries(choices).map(
    ([value, text]) => new Option(text, value, false, value === params[name]),
  );
  return element("label", {}, label, element("select", { name }, ...options));
}

/** A form that puts its fields in the address, and so draws its view again. @param {string} view @param {Node[]} fields */
export function filters(view, ...fields) {
  const form = element(
    "form",
    { class: "filters" },
    ...fields,
    element("button", { class: "button" }, "Find"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const entered = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    const address = addressOf(view, Object.fromEntries(entered.filter(([, value]) => value)));
    if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = address;
  };
  return form;
}

/**
 * A list that loads its first page at once, and the others on request.
 * @param {string} whenEmpty
 * @param {(cursor?: string) => Promise<{rows: Node[], nextCursor: string | null, warning?: string}>} read
 */
export function pagedList(whenEmpty, read) {
  const list = element("ul", { class: "entries" });
  const status = element("p", { class: "note", role: "status" }, "Looking…");
  const problem = element("p", { class: "problem", role: "alert" });
  const more = actionButton("", load);
  more.hidden = true;
  /** @type {string | undefined} */
  let cursor;

  async function load() {
    try {
      const { rows, nextCursor, warning = "" } = await read(cursor);
      list.append(...rows);
      cursor = nextCursor ?? undefined;
      setText(status, list.firstChild || cursor ? "" : whenEmpty);
      setText(problem, warning);
      setText(more, "Show more");
      more.hidden = !cursor;
    } catch (cause) {
      setText(status, "");
      setText(problem, errorMessage(cause));
      setText(more, "Try again");
      more.hidden = false;
    }
  }
  load();
  return element("div", { class: "stack" }, list, status, problem, controlRow(more));
}
