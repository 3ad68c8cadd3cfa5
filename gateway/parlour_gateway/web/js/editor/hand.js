/** What is selected and what is held. Dragging, tapping and the keyboard all pick up and put down here. */

import { attempt } from "./controls.js";
import { fillingAt, titleAt } from "./documents.js";

/** @import { Arranger } from "./arranger.js" */
/** @import { Filling } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{title: string, from: number} | {title: string, filling: Filling}} Held */

/** Announces "change". */
export class Hand extends EventTarget {
  /** @type {Held | null} */
  held = null;
  /** @type {number | null} */
  selected = null;
  #draft;
  #arranger;

  /** @param {Draft} draft @param {Arranger} arranger */
  constructor(draft, arranger) {
    super();
    this.#draft = draft;
    this.#arranger = arranger;
  }

  /** @param {Held | null} held */
  hold(held) {
    this.held = held;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} position @returns {Held | null} */
  liftable(position) {
    const { design, isMine } = this.#draft;
    return isMine && fillingAt(design, position)
      ? { title: titleAt(design, position), from: position }
      : null;
  }

  /** @param {number} position */
  select(position) {
    this.selected = position;
    this.hold(null);
  }

  /** Selects a square, and puts down on it whatever is held. @param {number} position */
  choose(position) {
    const { held } = this;
    this.select(position);
    if (!held) return;
    if ("filling" in held) attempt(() => this.#arranger.fill(position, held.filling));
    else if (held.from !== position) attempt(() => this.#arranger.swap(held.from, position));
  }

  /** @param {HTMLElement} source @param {Held} held */
  letDrag(source, held) {
    source.draggable = true;
    source.ondragstart = (event) => {
      event.dataTransfer?.setData("application/x-parlour-piece", held.title);
      // Unannounced: a redraw that removed the source would end the drag.
      this.held = held;
    };
    source.ondragend = () => this.hold(null);
  }
}
