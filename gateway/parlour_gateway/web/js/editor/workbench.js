/** One board's page: the track, with its tools beside it. */

import { download } from "../api.js";
import { element } from "../dom.js";
import { toast } from "../toast.js";
import { Arranger } from "./arranger.js";
import { createCanvas } from "./canvas.js";
import { createChecks } from "./checks.js";
import { aside, attempt, button, keepingFocus, row } from "./controls.js";
import { BOARDS, inWords } from "./documents.js";
import { copyBoard, editBoard } from "./forms/board.js";
import { Hand } from "./hand.js";
import { inspector } from "./inspector.js";
import { createOdds } from "./odds.js";
import { deckList, groupList, palette } from "./palette.js";

/** @import { Catalogue } from "./documents.js" */
/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {Catalogue} catalogue @param {Arranger} arranger */
function heading(draft, catalogue, arranger) {
  const { id, name, track_length, theme } = draft.design.board;
  const tools = draft.isMine
    ? [
        button("Undo", () => arranger.undo(), {
          "data-key": "undo",
          title: "Undo the last change to the track",
          ...(!arranger.canUndo && { disabled: "" }),
        }),
        button("Settings", () => editBoard(draft, catalogue), { "data-key": "settings" }),
      ]
    : [button("Make a copy", () => copyBoard(id))];
  const exports = ["json", "csv"].map((format) =>
    button(`Export ${format.toUpperCase()}`, () => download(`${BOARDS}/${id}/export?format=${format}`)),
  );
  const facts = ` · ${track_length} squares · ${inWords(theme)} · ${draft.isMine ? "Saved as you go" : "Read-only"}`;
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

/** What the page is waiting for, if anything. @param {Hand} hand @param {Arranger} arranger */
function prompt(hand, arranger) {
  if (hand.held) {
    const words = element("p", {}, "Choose a square for ", element("bdi", {}, hand.held.title));
    return [words, button("Cancel", () => hand.hold(null))];
  }
  if (!arranger.unfinished) return [];
  return [
    element("p", {}, "A move was interrupted."),
    button("Put it back", () => arranger.putBack()),
    button("Leave it", () => arranger.leaveAsItIs()),
  ];
}

/** @param {HTMLElement} container @param {Catalogue} catalogue @param {Draft} draft */
export function showWorkbench(container, catalogue, draft) {
  const arranger = new Arranger(draft);
  const hand = new Hand(draft, arranger);
  const asking = element("div", { class: "prompt", role: "status" });
  const canvas = createCanvas(draft, hand, asking);
  /** @param {number} position */
  const goTo = (position) => {
    hand.choose(position);
    canvas.focus(position);
  };
  const checks = createChecks(draft, canvas.showProblems, goTo);
  const odds = createOdds(draft, canvas.showHeat, goTo);
  const head = element("div", { class: "heading" });
  const square = element("section", { class: "panel inspector", "aria-label": "Selected square" });
  const sheet = element("div", { class: "sheet" });

  /** @type {Record<string, () => Node[]>} */
  const sheets = {
    Palette: () => palette(draft, hand),
    Groups: () => groupList(draft),
    Decks: () => deckList(draft),
    "Heat map": () => [odds.node],
  };
  let open = "Palette";
  const tabs = Object.keys(sheets).map((name) =>
    button(
      name,
      () => {
        open = name;
        drawSheet();
      },
      { class: "" },
    ),
  );

  function drawSheet() {
    for (const tab of tabs) tab.ariaCurrent = String(tab.textContent === open);
    sheet.replaceChildren(...(sheets[open]?.() ?? []));
    if (odds.node.isConnected) odds.refresh();
    else canvas.showHeat([]);
  }

  function drawHand() {
    square.replaceChildren(...inspector(draft, hand, arranger));
    canvas.showHand();
    odds.select(hand.selected);
  }

  function drawBoard() {
    document.title = `${draft.design.board.name} · Board editor · Parlour`;
    canvas.draw();
    drawHead();
    drawHand();
    drawSheet();
    checks.refresh();
  }

  const drawHead = () => head.replaceChildren(...heading(draft, catalogue, arranger));
  const drawPrompt = () => asking.replaceChildren(...prompt(hand, arranger));

  draft.addEventListener("change", () => keepingFocus(container, drawBoard));
  draft.addEventListener("stale", () => {
    const run = () => attempt(() => draft.refresh().then(dismiss));
    const dismiss = toast("The board on screen may be out of date.", { label: "Refresh", run });
  });
  arranger.addEventListener("change", () => {
    keepingFocus(container, drawHead);
    drawPrompt();
  });
  hand.addEventListener("change", () => {
    keepingFocus(container, drawHand);
    drawPrompt();
    // Whatever is picked up goes on the track next, so the keyboard and a phone's view go there.
    if (hand.held) canvas.focus("from" in hand.held ? hand.held.from : (hand.selected ?? 0));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && hand.held) hand.hold(null);
  });

  const switcher = element("fieldset", { class: "segments", "aria-label": "Tools" }, ...tabs);
  const side = element(
    "div",
    { class: "side" },
    square,
    checks.node,
    element("section", { class: "panel" }, switcher, sheet),
  );
  container.replaceChildren(head, element("div", { class: "bench" }, canvas.node, side));
  drawBoard();
  drawPrompt();
}
