/** The editor's page for one board: the track, with its tools beside it. */

import { download } from "/static/js/api.js";
import { element } from "/static/js/dom.js";
import { reportButton } from "/static/js/report.js";
import { toast } from "/static/js/toast.js";
import { createCanvas } from "./canvas.js";
import { createChecks } from "./checks.js";
import { aside, button, keepingFocus, row, runOrToast } from "./controls.js";
import { BOARDS, humanize } from "./documents.js";
import { copyBoard, editBoard } from "./forms/board.js";
import { inspector } from "./inspector.js";
import { createOdds } from "./odds.js";
import { deckList, groupList, palette } from "./palette.js";
import { createPlaytest } from "./playtest.js";
import { EditorSelection } from "./selection.js";

/** @import { Catalogue } from "./documents.js" */
/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {Catalogue} catalogue */
function heading(draft, catalogue) {
  const { id, name, track_length, theme } = draft.design.board;
  const tools = draft.isMine
    ? [
        button("Undo", () => draft.undo(), {
          "data-key": "undo",
          "data-rapid": "",
          title: "Undo the last change",
          ...(!draft.canUndo && { disabled: "" }),
        }),
        button("Settings", () => editBoard(draft, catalogue), { "data-key": "settings" }),
      ]
    : [
        button("Make a copy", () => copyBoard(id)),
        reportButton("Report this board", [
          { label: "Its name or other text", subject: { type: "board", board: id } },
        ]),
      ];
  const exports = ["json", "csv"].map((format) =>
    button(`Export ${format.toUpperCase()}`, () => download(`${BOARDS}/${id}/export?format=${format}`)),
  );
  const facts = ` · ${track_length} squares · ${humanize(theme)} · ${draft.isMine ? "Saved as you go" : "Read-only"}`;
  return [
    element(
      "div",
      {},
      element("h1", {}, element("bdi", {}, name)),
      aside(element("a", { href: "/editor" }, "All boards"), facts),
    ),
    row(...tools, ...exports, element("a", { class: "button primary", href: `/boards?board=${id}` }, "Play")),
  ];
}

/** The prompt to drop the held piece, if there is one. @param {EditorSelection} selection */
function prompt(selection) {
  if (!selection.held) return [];
  const caption = element("p", {}, "Choose a square for ", element("bdi", {}, selection.held.title));
  return [caption, button("Cancel", () => selection.hold(null))];
}

/** @param {HTMLElement} container @param {Catalogue} catalogue @param {Draft} draft */
export function showBoardPage(container, catalogue, draft) {
  const selection = new EditorSelection(draft);
  const promptBox = element("div", { class: "prompt", role: "status" });
  const canvas = createCanvas(draft, selection, promptBox);
  /** @param {number} position */
  const goTo = (position) => {
    selection.choose(position);
    canvas.focus(position);
  };
  const checks = createChecks(draft, canvas.showProblems, goTo);
  const odds = createOdds(draft, canvas.showHeat, goTo);
  const playtest = createPlaytest(draft, goTo);
  const head = element("div", { class: "heading" });
  const square = element("section", { class: "panel inspector", "aria-label": "Selected square" });
  const tabPanel = element("div", { class: "sheet" });

  /** @type {Record<string, () => Node[]>} */
  const tabPanels = {
    Palette: () => palette(draft, selection),
    Groups: () => groupList(draft),
    Decks: () => deckList(draft),
    "Heat map": () => [odds.node],
    "Play-test": () => [playtest],
  };
  let open = "Palette";
  const tabs = Object.keys(tabPanels).map((name) =>
    button(
      name,
      () => {
        open = name;
        drawTabPanel();
      },
      { class: "" },
    ),
  );

  function drawTabPanel() {
    for (const tab of tabs) tab.ariaCurrent = String(tab.textContent === open);
    tabPanel.replaceChildren(...(tabPanels[open]?.() ?? []));
    if (odds.node.isConnected) odds.refresh();
    else canvas.showHeat([]);
  }

  function drawSelection() {
    square.replaceChildren(...inspector(draft, selection));
    canvas.showSelection();
    odds.select(selection.selected);
  }

  function drawBoard() {
    document.title = `${draft.design.board.name} · Board editor · Parlour`;
    canvas.draw();
    head.replaceChildren(...heading(draft, catalogue));
    drawSelection();
    drawTabPanel();
    checks.refresh();
  }

  draft.addEventListener("change", () => keepingFocus(container, drawBoard));
  draft.addEventListener("stale", () => {
    const run = () => runOrToast(() => draft.refresh().then(dismiss));
    const dismiss = toast("The board on screen may be out of date.", { label: "Refresh", run });
  });
  selection.addEventListener("change", () => {
    keepingFocus(container, drawSelection);
    promptBox.replaceChildren(...prompt(selection));
    // A held piece goes on the track next, so move the keyboard focus, and with it a phone's viewport, there.
    if (selection.held)
      canvas.focus("from" in selection.held ? selection.held.from : (selection.selected ?? 0));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && selection.held) selection.hold(null);
  });

  const switcher = element("fieldset", { class: "segments", "aria-label": "Tools" }, ...tabs);
  const side = element(
    "div",
    { class: "side" },
    square,
    checks.node,
    element("section", { class: "panel" }, switcher, tabPanel),
  );
  container.replaceChildren(head, element("div", { class: "bench" }, canvas.node, side));
  drawBoard();
}
