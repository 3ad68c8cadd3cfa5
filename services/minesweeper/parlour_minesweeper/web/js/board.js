/** Draws the field as an ARIA grid, touching only the cells whose mark or hint has changed. */

import { element } from "/static/js/dom.js";
import { hintAt } from "./hint.js";
import { isTurned } from "./turning.js";
import { FLAG, MINE, UNOPENED } from "./view.js";

/** @import { Cell, View } from "./view.js" */

/** @type {Record<string, string>} */
const ARIA_LABELS = { [UNOPENED]: "unopened", [FLAG]: "flagged", [MINE]: "mine", 0: "blank" };
const FATES = { hit: "the mine that was hit", found: "mine, rightly flagged", wrong: "wrongly flagged" };

export class Board {
  rows = 0;
  cols = 0;
  /** Whether rows are drawn as columns. */
  transposed = false;
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {HTMLElement | undefined} */
  #tabStop;
  /**
   * Each cell's latest unanswered move, with the mark that it asks for if it sets or removes a flag.
   * @type {Map<HTMLElement, {mark: string | undefined}>}
   */
  #pending = new Map();

  /** @param {HTMLElement} grid */
  constructor(grid) {
    this.grid = grid;
    grid.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement && this.cellOf(target)) this.#setTabStop(target);
    });
  }

  /** @param {View} view */
  draw(view) {
    if (view.rows !== this.rows || view.cols !== this.cols) this.#build(view);
    else if (isTurned(view) !== this.transposed) this.#arrange();
    const fateAt = fatesIn(view);
    this.#cells.forEach((cells, row) => {
      cells.forEach((cell, col) => {
        const mark = view.cells[row]?.[col] ?? UNOPENED;
        const { part, odds, ariaLabels } = hintAt(view.hint, row, col);
        const fate = fateAt(row, col);
        const [down, across] = this.transposed ? [col, row] : [row, col];
        const place = `row ${down + 1}, column ${across + 1}`;
        const label = [fate ? FATES[fate] : (ARIA_LABELS[mark] ?? mark), ...ariaLabels, place].join(", ");
        if (cell.ariaLabel === label) return;
        cell.ariaLabel = label;
        cell.dataset.mark = mark;
        for (const [name, value] of Object.entries({ hint: part, odds, fate })) {
          if (value) cell.dataset[name] = value;
          else delete cell.dataset[name];
        }
        if (odds) cell.style.setProperty("--odds", `${odds}%`);
        cell.textContent = mark in ARIA_LABELS ? "" : mark;
      });
    });
  }

  /** @param {EventTarget | null} target @returns {Cell | null} */
  cellOf(target) {
    if (!(target instanceof HTMLElement) || target.dataset.col === undefined) return null;
    return { row: Number(target.dataset.row), col: Number(target.dataset.col) };
  }

  /** A cell's mark, counting the player's own unanswered flags as done. @param {Cell} cell */
  markAt({ row, col }) {
    const cell = this.#cells[row]?.[col];
    const mark = cell?.dataset.mark ?? UNOPENED;
    const isShut = mark === UNOPENED || mark === FLAG;
    return (cell && isShut && this.#pending.get(cell)?.mark) || mark;
  }

  /**
   * Focuses a cell, clamped to the field. With no argument, focuses the cell last visited.
   * @param {Cell} [cell]
   */
  focus(cell) {
    const within = (/** @type {number} */ index, /** @type {number} */ size) =>
      Math.max(0, Math.min(size - 1, index));
    const target = cell
      ? this.#cells[within(cell.row, this.rows)]?.[within(cell.col, this.cols)]
      : this.#tabStop;
    target?.focus();
  }

  /**
   * Shows a cell as pressed until the server responds to its latest move.
   * @param {Cell} cell @param {Promise<unknown>} move @param {string} [mark] The mark that the move asks for.
   */
  async showPending({ row, col }, move, mark) {
    const held = this.#cells[row]?.[col];
    if (!held) return;
    const entry = { mark: mark ?? this.#pending.get(held)?.mark };
    this.#pending.set(held, entry);
    held.classList.add("pending");
    await move;
    if (this.#pending.get(held) === entry) this.#release(held);
  }

  /** Forgets the unanswered moves, which mean nothing to another round. */
  clearPending() {
    for (const cell of this.#pending.keys()) this.#release(cell);
  }

  /** @param {HTMLElement} cell */
  #release(cell) {
    this.#pending.delete(cell);
    cell.classList.remove("pending");
  }

  /** @param {View} view */
  #build({ rows, cols }) {
    this.rows = rows;
    this.cols = cols;
    this.#cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) =>
        element("div", {
          class: "cell",
          role: "gridcell",
          tabindex: "-1",
          "data-row": `${row}`,
          "data-col": `${col}`,
        }),
      ),
    );
    this.#setTabStop(this.#cells[0]?.[0]);
    this.#arrange();
  }

  /** @param {HTMLElement | undefined} cell */
  #setTabStop(cell) {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    if (cell) cell.tabIndex = 0;
    this.#tabStop = cell;
  }

  #arrange() {
    this.transposed = isTurned(this);
    const column = (/** @type {number} */ col) => this.#cells.flatMap((cells) => cells[col] ?? []);
    const lines = this.transposed ? Array.from({ length: this.cols }, (_, col) => column(col)) : this.#cells;
    const [down, across] = [lines.length, lines[0]?.length];
    this.grid.replaceChildren(...lines.map((cells) => element("div", { role: "row" }, ...cells)));
    this.grid.ariaLabel = `Minefield, ${down} rows by ${across} columns`;
    this.grid.style.setProperty("--across", `${across}`);
    this.grid.style.setProperty("--down", `${down}`);
  }
}

/** How each mine and flag turned out. @param {View} view @returns {(row: number, col: number) => keyof typeof FATES | null} */
function fatesIn({ cells, cols, minesShown }) {
  const flagged = new Set(minesShown?.flagged.map(({ row, col }) => row * cols + col));
  return (row, col) => {
    const mark = cells[row]?.[col];
    // Unless all mines are shown, the only one in sight is the one that was hit.
    if (!minesShown) return mark === MINE ? "hit" : null;
    if (minesShown.hit?.row === row && minesShown.hit.col === col) return "hit";
    if (flagged.has(row * cols + col)) return "found";
    return mark === FLAG ? "wrong" : null;
  };
}
