/** Translates mouse, touch and keyboard input on the board into intents: press, flag or chord. */

import { settleMs } from "/static/js/press-guard.js";

/** @import { Board } from "./board.js" */
/** @import { Cell } from "./view.js" */

/** @typedef {(intent: "press" | "flag" | "chord", cell: Cell) => void} Act */

const LONG_PRESS_MS = 350;
// A touch that moves further than this is a scroll, not a long press.
const TOUCH_SLOP_PX = 10;
const PAGE_CELLS = 5;
const LEFT_AND_RIGHT = 0b11;

/** @type {Record<string, [down: number, across: number]>} */
const KEY_OFFSETS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_CELLS, 0],
  PageDown: [PAGE_CELLS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {Board} board @param {Act} act */
export function listenToPointer(board, act) {
  const { grid } = board;
  /** @type {PointerEvent | null} */
  let finger = null;
  let timer = 0;
  // Set once a press has toggled a flag, so that the click and contextmenu events from the same press are
  // ignored.
  let handled = false;
  // Both mouse buttons chord at the first release. Until the next press, neither does its own work.
  /** @type {"no" | "held" | "done"} */
  let bothButtons = "no";
  let isTouch = false;
  /** @type {{cell: EventTarget | null, at: number} | null} */
  let lastTap = null;

  /** A second tap on one cell would chord the number that the first opened, or undo its flag. @param {Event} tap */
  function isDoubleTap({ target }) {
    if (lastTap?.cell === target && performance.now() - lastTap.at < settleMs()) return true;
    lastTap = { cell: target, at: performance.now() };
    return false;
  }

  /** @param {Parameters<Act>[0]} intent @param {Event} event */
  const actOn = (intent, { target }) => {
    const cell = board.cellOf(target);
    if (cell) act(intent, cell);
  };
  const cancelLongPress = () => {
    clearTimeout(timer);
    finger = null;
  };
  /** @param {Event} event */
  const flagOnce = (event) => {
    cancelLongPress();
    if (!handled) actOn("flag", event);
    handled = true;
  };

  grid.addEventListener("pointerdown", (event) => {
    cancelLongPress();
    handled = false;
    bothButtons = "no";
    isTouch = event.pointerType !== "mouse";
    if (!isTouch || !event.isPrimary) return;
    finger = event;
    timer = setTimeout(() => flagOnce(event), LONG_PRESS_MS);
  });
  grid.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (finger && Math.hypot(clientX - finger.clientX, clientY - finger.clientY) > TOUCH_SLOP_PX)
      cancelLongPress();
  });
  grid.addEventListener("pointerup", cancelLongPress);
  grid.addEventListener("pointercancel", cancelLongPress);
  grid.addEventListener("keydown", () => {
    handled = false;
    bothButtons = "no";
  });
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (bothButtons === "no") flagOnce(event);
  });
  grid.addEventListener("click", (event) => {
    if (!handled && bothButtons === "no" && !(isTouch && isDoubleTap(event))) actOn("press", event);
    handled = false;
  });
  grid.addEventListener("mousedown", (event) => {
    // The middle button would otherwise start the browser's autoscroll.
    if (event.button === 1) event.preventDefault();
    if (event.buttons === LEFT_AND_RIGHT) bothButtons = "held";
  });
  grid.addEventListener("mouseup", (event) => {
    if (bothButtons !== "held") return;
    bothButtons = "done";
    actOn("chord", event);
  });
  grid.addEventListener("auxclick", (event) => {
    if (event.button === 1) actOn("chord", event);
  });
}

/** @param {Board} board @param {Act} act @param {() => void} askForHint */
export function listenToKeys(board, act, askForHint) {
  board.grid.addEventListener("keydown", (event) => {
    const cell = board.cellOf(event.target);
    if (!cell || event.altKey || event.metaKey) return;
    const step = KEY_OFFSETS[event.key];
    if (event.ctrlKey) {
      if (event.key !== "Home" && event.key !== "End") return;
      board.focus(event.key === "Home" ? { row: 0, col: 0 } : { row: Infinity, col: Infinity });
    } else if (step) {
      const [rows, cols] = board.transposed ? [step[1], step[0]] : step;
      board.focus({ row: cell.row + rows, col: cell.col + cols });
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) act("press", cell);
    } else if (event.key.toLowerCase() === "f") {
      if (!event.repeat) act("flag", cell);
    } else if (event.key.toLowerCase() === "h") {
      if (!event.repeat) askForHint();
    } else {
      return;
    }
    event.preventDefault();
  });
}
