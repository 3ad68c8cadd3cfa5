/** The editor's view of the track: a drop target, with overlays for validation problems and the heat map. */

import { element } from "/static/js/dom.js";
import { createTrack } from "../track.js";

/** @import { Draft } from "./draft.js" */
/** @import { EditorSelection } from "./selection.js" */
/** @import { Problem } from "./checks.js" */

/**
 * @param {Draft} draft @param {EditorSelection} selection
 * @param {HTMLElement} prompt Shown in the centre, where it covers no square.
 */
export function createCanvas(draft, selection, prompt) {
  const node = element("section", { class: "canvas", "aria-label": "Track" });
  /** @type {HTMLElement[]} */
  let squares = [];

  /** @param {HTMLElement} square @param {number} position */
  function prepare(square, position) {
    // Squares are filled in quick succession, and Undo takes any of it back.
    square.toggleAttribute("data-rapid", true);
    const held = selection.movableAt(position);
    if (held) selection.makeDraggable(square, held);
    square.ondragover = (event) => {
      if (!selection.held) return;
      event.preventDefault();
      square.classList.add("drop-target");
    };
    square.ondragleave = () => square.classList.remove("drop-target");
    square.ondrop = (event) => {
      event.preventDefault();
      square.classList.remove("drop-target");
      selection.choose(position);
    };
    square.addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() === "m" && !event.ctrlKey && !event.metaKey) selection.hold(held);
    });
    return square;
  }

  /**
   * @param {string} kind @param {(position: number) => HTMLElement | undefined} badgeFor
   * @param {string} [within] Selects the part of a square that takes the badge.
   */
  function badge(kind, badgeFor, within = ":scope") {
    for (const old of node.querySelectorAll(`.${kind}`)) old.remove();
    squares.forEach((square, position) => {
      const made = badgeFor(position);
      made?.classList.add(kind);
      if (made) (square.querySelector(within) ?? square).append(made);
    });
  }

  return {
    node,

    draw() {
      const scrolled = node.querySelector(".track-squares")?.scrollTop ?? 0;
      const layout = /** @type {Parameters<typeof createTrack>[1]} */ (/** @type {unknown} */ (draft.design));
      const track = createTrack(node, layout, { onSelect: (position) => selection.choose(position) });
      const { name, track_length } = draft.design.board;
      track.centre.append(element("p", { class: "centre-name", dir: "auto" }, name), prompt);
      squares = Array.from({ length: track_length }, (_, position) =>
        prepare(track.square(position), position),
      );
      node.querySelector(".track-squares")?.scrollTo({ top: scrolled });
    },

    showSelection() {
      const { held, selected } = selection;
      node.classList.toggle("holding", held !== null);
      squares.forEach((square, position) => {
        square.classList.toggle("chosen", position === selected);
        square.classList.toggle("lifted", held !== null && "from" in held && held.from === position);
      });
    },

    /** @param {Problem[]} problems */
    showProblems(problems) {
      badge("flaw", (position) => {
        const here = problems.filter((problem) => problem.positions.includes(position));
        if (!here.length) return undefined;
        const isError = here.some((problem) => problem.severity === "error");
        const title = here.map((problem) => problem.message).join("\n");
        return element("span", { title, class: isError ? "error" : "warning" }, isError ? "!" : "?");
      });
    },

    /** @param {number[]} landing Percentages, or an empty list to hide the heat map. */
    showHeat(landing) {
      const most = Math.max(...landing);
      badge(
        "heat",
        (position) => {
          const share = landing[position];
          if (share === undefined) return undefined;
          const made = element("span", {}, element("b", {}, share.toFixed(share < 1 && share > 0 ? 2 : 1)));
          made.style.setProperty("--heat", `${100 * (share / most) ** 2}%`);
          return made;
        },
        ".track-face",
      );
    },

    /** @param {number} position */
    focus(position) {
      squares[position]?.focus();
    },
  };
}
