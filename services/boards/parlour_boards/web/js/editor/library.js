/** The editor's front page: templates for a new board, the player's boards, and other people's. */

import { element } from "/static/js/dom.js";
import { aside, button, row, runOrToast } from "./controls.js";
import { humanize, read } from "./documents.js";
import { copyBoard, newBoard } from "./forms/board.js";
import { createImporter } from "./importing.js";

/** @import { Catalogue, Summary } from "./documents.js" */

const PAGE = "24";

/** A board's thumbnail: a ring with a dash for each square. @param {number} squares */
function thumbnail(squares) {
  const ring = element(
    "span",
    { class: "miniature", "aria-hidden": "true" },
    squares ? String(squares) : "+",
  );
  ring.style.setProperty("--side", String(Math.max(4, Math.min(Math.ceil(squares / 4), 16))));
  return ring;
}

/** @param {Summary} board @param {boolean} isMine */
function boardCard(board, isMine) {
  const link = element("a", { href: `/editor?board=${board.id}`, dir: "auto" }, board.name);
  const play = element("a", { class: "button", href: `/boards?board=${board.id}` }, "Play");
  const about = aside(`${board.track_length} squares · ${humanize(board.theme)}`);
  const actions = row(
    play,
    button(isMine ? "Duplicate" : "Copy", () => copyBoard(board.id)),
  );
  actions.classList.add("shelf-actions");
  return element(
    "li",
    { class: "panel" },
    thumbnail(board.track_length),
    element("div", {}, element("h3", {}, link), about, actions),
  );
}

/** @param {string} title @param {string} whenEmpty @param {string | null} me @param {boolean} isMine */
function createBoardList(title, whenEmpty, me, isMine) {
  const cards = element("ul", { class: "shelf" });
  const foot = row(aside("Loading…"));

  /** @param {string} [cursor] */
  async function load(cursor) {
    /** @type {{boards: Summary[], next_cursor: string | null}} */
    const page = await read("", { limit: PAGE, ...(isMine && { mine: "true" }), ...(cursor && { cursor }) });
    if (!cursor) cards.replaceChildren();
    const shown = page.boards.filter((board) => isMine || board.owner_id !== me);
    cards.append(...shown.map((board) => boardCard(board, isMine)));
    const next = page.next_cursor;
    if (next) foot.replaceChildren(button("Show more", () => load(next)));
    else foot.replaceChildren(...(cards.firstChild ? [] : [aside(whenEmpty)]));
  }

  return { node: element("section", { "aria-label": title }, element("h2", {}, title), cards, foot), load };
}

/** @param {HTMLElement} container @param {Catalogue} catalogue @param {string | null} me */
export async function showLibrary(container, catalogue, me) {
  const mine = createBoardList(
    "My boards",
    "You have no boards yet. Start one above, or import a file.",
    me,
    true,
  );
  const others = createBoardList("Other people's boards", "Nobody else has made a board yet.", me, false);
  const importer = createImporter(() => runOrToast(mine.load));

  /** @param {string} name @param {string} about @param {number} squares @param {string} [template] */
  function templateButton(name, about, squares, template) {
    const made = button(thumbnail(squares), () => newBoard(catalogue, template), { class: "panel" });
    made.append(element("span", {}, element("strong", {}, name), element("span", { class: "aside" }, about)));
    return made;
  }

  const templates = Object.entries(catalogue.templates).map(([key, board]) =>
    templateButton(board.name, board.description, board.track_length, key),
  );
  const blank = templateButton("Blank board", "Four special squares, and the rest is yours.", 0);
  await Promise.all([mine.load(), others.load()]);
  container.replaceChildren(
    element("div", { class: "heading" }, element("h1", {}, "Board editor"), importer.control),
    importer.report,
    element(
      "section",
      {},
      element("h2", {}, "Start a new board"),
      element("div", { class: "shelf" }, ...templates, blank),
    ),
    mine.node,
    others.node,
  );
}
