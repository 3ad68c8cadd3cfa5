/** Draws a board's track in its theme, for the game and for the editor. */

import { element } from "/static/js/dom.js";
import { cornerWidth, inRows, MAX_RING_LENGTH, onRing } from "./geometry.js";
import { describeSquare, money } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */

/** @type {Record<string, number>} */
const KEY_OFFSETS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
// The Unicode text variation selector, for symbols that some systems would otherwise draw as emoji.
const AS_TEXT = "\uFE0E";

/**
 * Draws the track, replacing the content of `container`. It is one tab stop, and the arrow keys move between
 * squares.
 * @param {HTMLElement} container @param {Layout} layout
 * @param {{onSelect?: (position: number) => void}} [options]
 */
export function createTrack(container, layout, { onSelect } = {}) {
  const length = layout.board.track_length;
  const squares = Array.from({ length }, (_, position) => drawSquare(layout, position));
  const centre = element("div", { class: "track-centre" });
  const squareGroup = element(
    "div",
    { class: "track-squares", role: "group", "aria-label": "Track" },
    ...squares,
  );
  const shape = length > MAX_RING_LENGTH ? "winding" : "ring";
  const track = element(
    "div",
    { class: `track ${shape}`, "data-look": layout.theme.name },
    centre,
    squareGroup,
  );
  track.style.setProperty("--ground", layout.theme.background);
  track.style.setProperty("--print", layout.theme.ink);
  track.style.setProperty("--corner", `${cornerWidth(length)}%`);

  /** @param {number} position @returns {HTMLElement} */
  function square(position) {
    const found = squares[position];
    if (!found) throw new RangeError(`A track of ${length} squares has no position ${position}`);
    return found;
  }

  let tabStop = square(0);
  tabStop.tabIndex = 0;
  for (const [position, button] of squares.entries()) {
    (shape === "ring" ? placeOnRing : placeInRows)(button, position, length);
    button.onclick = () => onSelect?.(position);
    button.onfocus = () => {
      tabStop.tabIndex = -1;
      tabStop = button;
      tabStop.tabIndex = 0;
    };
    button.onkeydown = (event) => {
      const step = event.key === "Home" ? -position : KEY_OFFSETS[event.key];
      if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      square((((position + step) % length) + length) % length).focus();
    };
  }
  container.replaceChildren(track);
  return { square, centre };
}

/** @param {Layout} layout @param {number} position */
export function drawSquare(layout, position) {
  const { title, type, group, look, tax, price: cost } = describeSquare(layout, position);
  const price = cost ?? tax;
  // The face has symbols and initials, so a screen reader gets the name alone.
  const face = element("span", { class: "track-face", "aria-hidden": "true" });
  const label = [title, group?.name, price !== undefined && money(price), type === "EMPTY" && "empty"];
  const button = element("button", {
    type: "button",
    class: "track-square",
    tabindex: "-1",
    title,
    "data-position": String(position),
    "data-key": `square-${position}`,
    "data-type": type,
  });
  if (type === "EMPTY") {
    face.append(element("span", { class: "track-price" }, String(position)));
  } else {
    const isCity = type === "CITY";
    if (isCity) button.append(element("span", { class: "track-band" }));
    face.append(
      element(
        "span",
        { class: isCity ? "track-initials" : "track-icon" },
        isCity ? initials(title) : (look?.icon ?? "") + AS_TEXT,
      ),
      element("span", { class: "track-title", dir: "auto" }, ...breakable(title)),
      price === undefined ? "" : element("span", { class: "track-price" }, money(price)),
    );
    if (look) button.style.setProperty("--face", look.color);
    if (group) button.style.setProperty("--band", group.color);
  }
  button.append(face, element("span", { class: "spoken" }, label.filter(Boolean).join(", ")));
  return button;
}

/**
 * Adds a line-break opportunity after each slash. Browsers do not break there, and would split a word
 * instead.
 * @param {string} title
 */
function breakable(title) {
  return title.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
}

/** A title's initials, shown where the full title does not fit. @param {string} title */
function initials(title) {
  return title
    .trim()
    .split(/\s+/, 2)
    .map((word) => [...word][0])
    .join("");
}

/** @param {HTMLElement} button @param {number} position @param {number} length */
function placeOnRing(button, position, length) {
  const { side, ...box } = onRing(position, length);
  button.dataset.side = side;
  for (const [name, share] of Object.entries(box)) button.style.setProperty(name, `${share}%`);
}

/** @param {HTMLElement} button @param {number} position @param {number} length */
function placeInRows(button, position, length) {
  const { row, column, turns } = inRows(position);
  button.dataset.side = "bottom";
  button.classList.toggle("turns", turns && position < length - 1);
  button.style.gridArea = `${row} / ${column}`;
}
