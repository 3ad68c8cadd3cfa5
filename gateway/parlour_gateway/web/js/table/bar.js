/**
 * The bar above a table: the clock, word of chat that is out of sight, and the rules. On a small screen it
 * also has the tabs that show a panel in the board's place.
 */

import { element, icon, setText } from "../dom.js";
import { optionsOf } from "../history.js";
import { howToPlayButton } from "./how-to-play.js";

/** @import { Line } from "./chat-log.js" */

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
  /** @type {Line[]} */
  let unread = [];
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

  /** @param {Line[]} lines */
  function drawUnread(lines) {
    unread = lines;
    const latest = lines.at(-1);
    tabs.chat.classList.toggle("has-unread", lines.length > 0);
    setText(count, latest ? String(lines.length) : "");
    setText(preview, latest ? `${latest.name.split(" ")[0]}: ${latest.text}` : "");
  }
  if (chat) {
    new IntersectionObserver(
      (entries) => {
        isChatInView = (entries.at(-1)?.intersectionRatio ?? 0) > 0.75;
        if (isChatInView) drawUnread([]);
      },
      { threshold: 0.75 },
    ).observe(chat);
  }

  /** @param {Line} line */
  function hear(line) {
    if (!isChatInView) drawUnread([...unread, line]);
  }
  const withdraw = (/** @type {Line} */ line) => drawUnread(unread.filter((other) => other !== line));
  return { root, hear, withdraw };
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
