/** Live validation: whether the board is playable, with links to the squares that have problems. */

import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { aside, button, row } from "./controls.js";
import { createLiveQuery } from "./live-query.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{code: string, severity: string, message: string, positions: number[]}} Problem */

// The links for each problem are capped, since the track marks every affected square anyway.
const MAX_LINKS = 7;

/**
 * @param {Draft} draft @param {(problems: Problem[]) => void} mark @param {(position: number) => void} goTo
 */
export function createChecks(draft, mark, goTo) {
  const node = element(
    "section",
    { class: "panel checks", "aria-label": "Checks", "aria-live": "polite" },
    aside("Checking…"),
  );

  /** @param {Problem} problem */
  function entry({ severity, message, positions }) {
    const links = positions
      .slice(0, MAX_LINKS)
      .map((at) =>
        button(String(at), () => goTo(at), { class: "button jump", "aria-label": `Go to square ${at}` }),
      );
    const rest = positions.length > MAX_LINKS ? aside(`+${positions.length - MAX_LINKS}`) : "";
    const label = element("strong", { class: severity }, severity === "error" ? "Error: " : "Warning: ");
    return element("li", {}, element("p", {}, label, message), row(...links, rest));
  }

  /** @param {{playable: boolean, problems: Problem[]}} validation */
  function show({ playable, problems }) {
    const errors = problems.filter((problem) => problem.severity === "error").length;
    const verdict = problems.length
      ? `Playable, with ${pluralize(problems.length, "warning")}`
      : "Ready to play";
    node.dataset.playable = String(playable);
    node.replaceChildren(
      element("h3", {}, playable ? verdict : `${pluralize(errors, "error")} to fix`),
      element("ul", { class: "problems" }, ...problems.map(entry)),
    );
    mark(problems);
  }

  return { node, refresh: createLiveQuery(draft, "/validation", node, show) };
}
