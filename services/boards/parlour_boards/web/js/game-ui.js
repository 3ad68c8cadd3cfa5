/** The game UI of the property-trading game, for live play and replays. */

import { api } from "/static/js/api.js";
import { element, setText } from "/static/js/dom.js";
import { createCentre } from "./centre.js";
import { redraw } from "./controls.js";
import { decisionControls, drawnCard, prompt } from "./decision.js";
import { createDeedDialog, deedCard } from "./deed.js";
import { deedList, playerSummary } from "./estate.js";
import { cornerWidth } from "./geometry.js";
import { money } from "./layout.js";
import { createLog } from "./log.js";
import { describeOptions } from "./options.js";
import { createPieces, token } from "./pieces.js";
import { createTrack } from "./track.js";
import { createTradeDialog, openTrades } from "./trades.js";
import { playerAt } from "./view.js";

export { isView } from "./view.js";

/**
 * @param {HTMLElement} container
 * @param {{id: string, send: ((command: import("./view.js").Command) => Promise<unknown>) | null}} game
 */
export async function createGameUi(container, { id, send }) {
  const layout = /** @type {import("./layout.js").Layout} */ (
    await api("GET", `/api/games/${encodeURIComponent(id)}/board`)
  );
  /** @type {import("./view.js").RenderContext} */
  let context;
  const deed = createDeedDialog();
  const trade = createTradeDialog(() => context);
  const log = createLog(id);
  const onSelect = (/** @type {number} */ position) => deed.open(context, position);

  const board = element("div", { class: "boards-board" });
  const track = createTrack(board, layout, { onSelect });
  const drawCentre = createCentre(track.centre);
  const drawPieces = createPieces(track.square, layout.board.track_length);

  const saleCard = element("div", { class: "boards-lot" });
  const status = element("p", { class: "boards-prompt", role: "status" });
  const card = element("div");
  const choices = element("div", { class: "boards-stack boards-choices" });
  const offers = element("div", { class: "boards-stack" });
  const turnControls = element(
    "div",
    { class: "boards-stack boards-turn-controls" },
    status,
    offers,
    choices,
    card,
  );
  const turnPanel = element(
    "section",
    { class: "boards-turn-panel", "aria-label": "This turn" },
    saleCard,
    turnControls,
  );
  turnPanel.style.setProperty("--corner", `${cornerWidth(layout.board.track_length)}%`);

  const cash = element("strong", { class: "boards-cash" });
  const deeds = element("div");
  const propose = element(
    "button",
    { type: "button", class: "button", "aria-haspopup": "dialog" },
    "Propose a trade",
  );
  propose.onclick = trade.open;
  const estate = element(
    "section",
    { class: "boards-panel", "aria-label": "Your estate" },
    element("h2", {}, "Your estate", cash),
    deeds,
    propose,
  );
  const logPanel = element(
    "section",
    { class: "boards-panel boards-log-panel" },
    element("h2", {}, "Log"),
    log.scroller,
  );
  const table = element(
    "div",
    { class: "boards-table" },
    element("div", { class: "boards-play" }, board, turnPanel),
    element("div", { class: "boards-side" }, estate, logPanel),
  );
  container.replaceChildren(element("div", { class: "boards-stage" }, table, deed.dialog, trade.dialog));

  /** @param {import("./view.js").Snapshot} snapshot @param {unknown[]} newEvents */
  function draw(snapshot, newEvents) {
    const { view } = snapshot;
    const events = /** @type {import("./view.js").GameEvent[]} */ (newEvents);
    const player = send && snapshot.status === "playing" ? playerAt(view, snapshot.seat) : undefined;
    const me = player?.bankrupt ? undefined : player;
    context = {
      layout,
      snapshot,
      view,
      me,
      legal: me ? snapshot.legal : [],
      send: async (command) => void (await send?.(command)),
    };

    drawCentre(context, events);
    drawPieces(context, events);
    const forSale = view.offer ?? view.auction?.position;
    redraw(saleCard, forSale === undefined ? "" : deedCard(context, forSale));
    redraw(status, prompt(context));
    redraw(card, drawnCard(context));
    redraw(choices, ...decisionControls(context));
    redraw(offers, ...openTrades(context));
    turnPanel.dataset.phase = view.phase;
    turnPanel.classList.toggle("yours", context.legal.length > 0);
    estate.hidden = !me;
    if (me) {
      setText(cash, money(me.cash));
      redraw(deeds, deedList(context, me.seat, onSelect));
    }
    if (deed.dialog.open) deed.draw(context);
    if (trade.dialog.open) trade.draw();
    log.draw(context, events);
  }

  const seatDetail = (/** @type {number} */ seat) => new Text(context ? playerSummary(context, seat) : "");
  const reasons = {
    bankruptcy: "Everyone else is bankrupt.",
    rounds: "The last round is over, and the greatest fortune wins.",
  };
  return { draw, seatMark: token, seatDetail, reasons, describeOptions };
}
