/**
 * The selected square and the piece being moved. Drag and drop, touch and the keyboard all go through this
 * state.
 */

import { runOrToast } from "./controls.js";
import { placementAt, titleAt } from "./documents.js";
import { place } from "./placing.js";

/** @import { Placement } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{title: string, from: number} | {title: string, placement: Placement}} Held */

/** Fires "change" when `selected` or `held` changes. */
export class EditorSelection extends EventTarget {
  /** @type {Held | null} */
  held = null;
  /** @type {number | null} */
  selected = null;
  #draft;

  /** @param {Draft} draft */
  constructor(draft) {
    super();
    this.#draft = draft;
  }

  /** @param {Held | null} held */
  hold(held) {
    this.held = held;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} position @returns {Held | null} */
  movableAt(position) {
    const { design, isMine } = this.#draft;
    return isMine && placementAt(design, position)
      ? { title: titleAt(design, position), from: position }
      : null;
  }

  /** @param {number} position */
  select(position) {
    this.selected = position;
    this.hold(null);
  }

  /** Selects a square, and drops the held piece on it, if there is one. @param {number} position */
  choose(position) {
    const { held } = this;
    this.select(position);
    if (!held) return;
    if ("placement" in held) runOrToast(() => place(this.#draft, position, held.placement));
    else if (held.from !== position)
      runOrToast(() => this.#draft.change("POST", "/swap", { one: held.from, other: position }));
  }

  /** @param {HTMLElement} source @param {Held} held */
  makeDraggable(source, held) {
    source.draggable = true;
    source.ondragstart = (event) => {
      event.dataTransfer?.setData("application/x-parlour-piece", held.title);
      // No "change" event here: a redraw that removed the source element would cancel the drag.
      this.held = held;
    };
    source.ondragend = () => this.hold(null);
  }
}
