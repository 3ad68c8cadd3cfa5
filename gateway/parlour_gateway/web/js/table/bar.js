/**
 * The bar above a table: the clock, word of chat that is out of sight, and the rules. On a small screen it
 * also has the tabs that show a panel in the board's place.
 */

import { element, icon, setText } from "../dom.js";
import { optionsOf } from "../history.js";
import { howToPlayButton } from "./how-to-play.js";

/**
 * @param {HTMLElement} page Its `data-tab` names the panel on show.
 * @param {{kind: string, id: string}} game @param {HTMLElement} clock @param {HTMLElement | null} chat
 */
export function createBar(page, game, clock, chat) {
  const logo = element("img", { src: "/static/img/logo.svg", alt: "Parlour", width: "28", height: "28" });
  const count = element("b", { class: "table-unread" });
  const preview = element("bdi");
  const tabs = {
    chat: tab("chat", "Chat", count, preview),
    extras: tab("list", "Log"),
    players: tab("people", "Players"),
  };
  tabs.chat.hidden = !chat;
  tabs.extras.hidden = !page.querySelector(".turn-extras");
  const help = howToPlayButton(game.kind, () => optionsOf(game), "quiet table-help");
  help.replaceChildren(icon("help"), element("span", {}, ...help.childNodes));
  const home = element("a", { class: "button quiet square table-home", href: "/" }, logo);
  const root = element("div", { class: "table-bar" }, home, clock, ...Object.values(tabs), help);
  let unread = 0;
  let isChatInView = false;

  /** @param {string} name */
  function show(name) {
    page.dataset.tab = name;
    for (const [own, button] of Object.entries(tabs)) button.ariaPressed = String(own === name);
  }
  for (const [name, button] of Object.entries(tabs))
    button.onclick = () => show(page.dataset.tab === name ? "board" : name);
  // A wide screen has no tabs, and there this button only leads to the chat.
  tabs.chat.addEventListener("click", () => chat?.scrollIntoView({ block: "nearest" }));
  // A move needs the board.
  page.querySelector(".turn-desk")?.addEventListener("click", () => show("board"));
  show("board");

  /** @param {number} messages @param {string} latest */
  function drawUnread(messages, latest) {
    unread = messages;
    tabs.chat.classList.toggle("has-unread", unread > 0);
    setText(count, unread > 0 ? String(unread) : "");
    setText(preview, latest);
  }
  if (chat) {
    new IntersectionObserver(
      (entries) => {
        isChatInView = (entries.at(-1)?.intersectionRatio ?? 0) > 0.75;
        if (isChatInView) drawUnread(0, "");
      },
      { threshold: 0.75 },
    ).observe(chat);
  }

  /** @param {{name: string, text: string}} message */
  function hear({ name, text }) {
    if (!isChatInView) drawUnread(unread + 1, `${name.split(" ")[0]}: ${text}`);
  }
  return { root, hear };
}

/** @param {string} iconName @param {string} label @param {Node[]} more */
function tab(iconName, label, ...more) {
  const attributes = { type: "button", class: `button quiet table-tab tab-${iconName}`, "data-key": label };
  return element(
    "button",
    { ...attributes, title: label },
    icon(iconName),
    element("span", { class: "spoken" }, label),
    ...more,
  );
}
