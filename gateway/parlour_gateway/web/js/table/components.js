/** The UI components that the multiplayer and replay pages share. */

import { whileBusy } from "../busy.js";
import { element } from "../dom.js";

/** @import { Command, Snapshot } from "../wire.js" */

/**
 * @typedef {(command: Command, expectedVersion?: number) => Promise<unknown>} Send Rejects with a ParlourError.
 */

/**
 * The game-specific part of a page: it draws the game and handles the player's input.
 * @template View
 * @typedef {object} GameUi
 * @property {(snapshot: Snapshot<View>, events: any[]) => unknown} draw
 * @property {(seat: number) => Element | null} [seatMark]
 * @property {(seat: number) => Node | string | null} [seatDetail]
 * @property {Record<string, string>} [reasons] A sentence for each way in which the game can end.
 * @property {(options: Record<string, any>) => string[]} [describeOptions] The game's own options, in words.
 */

/**
 * A game, with what its kind allows.
 * @typedef {object} Table
 * @property {string} kind
 * @property {string} id
 * @property {(type: string) => boolean} offers Whether the game has a command of this type.
 * @property {number} openSeats How many may sit at a game that people join during play, or else 0.
 * @property {(options: Record<string, any>) => string} describeOptions
 * @property {(url: string) => Promise<void>} leave Gives up the player's seat, and goes to the URL.
 * @property {(id: string, show: (snapshot: Snapshot<unknown> | null) => void) => () => void} watchOther
 *   Watches another game of this kind, and shows null if that is refused. Returns the function that stops.
 */

/**
 * @template View
 * @typedef {(container: HTMLElement, game: {id: string, send: Send | null}) => Promise<GameUi<View>>} CreateGameUi
 */

/**
 * Lays out a turn so that it fits one screen: the board, the desk with the question and its buttons, and any
 * extras, which a small screen shows in the board's place on request.
 * @param {string} name Its class. @param {Node} board @param {Node[]} desk @param {Node[]} extras
 */
export function turnLayout(name, board, desk, extras = []) {
  return element(
    "div",
    { class: `turn-layout ${name}` },
    element("div", { class: "turn-board" }, board),
    element("section", { class: "turn-desk", "aria-label": "This turn" }, ...desk),
    extras.length > 0 ? element("div", { class: "turn-extras" }, ...extras) : "",
  );
}

/** @param {string} name Its class. @param {string} title @param {(Node | string)[]} children */
export function panel(name, title, ...children) {
  return element("section", { class: `table-panel ${name}`, "aria-label": title }, ...children);
}

/**
 * A button that ignores clicks while its action runs, and shows a toast if the action fails.
 * @param {string} label @param {() => unknown} action
 */
export function actionButton(label, action, variant = "") {
  const button = element("button", { type: "button", class: `button ${variant}` }, label);
  button.onclick = () => whileBusy(button, action);
  return button;
}

/** @param {(Node | string)[]} children */
export function buttonRow(...children) {
  return element("div", { class: "table-buttons" }, ...children);
}

/** @param {string} text */
export function loadingNotice(text) {
  return element(
    "p",
    { class: "table-waiting", role: "status" },
    element("span", { class: "spinner" }),
    text,
  );
}

/**
 * An error panel, shown in place of a game that cannot be displayed.
 * @param {string} title @param {string} text @param {Node[]} actions
 */
export function errorNotice(title, text, ...actions) {
  const home = element("a", { class: "button", href: "/" }, "Back to the parlour");
  const message = [element("h2", {}, title), element("p", { role: "alert" }, text)];
  return panel("table-closed", title, ...message, buttonRow(...actions, home));
}
