/** The game UI of the property-trading game, for live play and replays. */

import { api } from "/static/js/api.js";
import { element, setText } from "/static/js/dom.js";
import { actionButton, turnLayout } from "/static/js/table/components.js";
import { createCentre } from "./centre.js";
import { createCloseUp } from "./close-up.js";
import { redraw } from "./controls.js";
import { decisionControls, drawnCard, prompt } from "./decision.js";
import { createDeedDialog, deedCard } from "./deed.js";
import { deedList, playerSummary } from "./estate.js";
import { money } from "./layout.js";
import { createLog } from "./log.js";
import { describeOptions } from "./options.js";
import { createPieces, token } from "./pieces.js";
import { createTrack } from "./track.js";
import { createTradeDialog, openTrades } from "./trades.js";
import { placeForSale, placeOfAction, playerAt } from "./view.js";
import { createZoom } from "./zoom.js";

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

  const zoom = createZoom(board, track.square, layout.board.track_length);
  const closeUp = createCloseUp(onSelect);
  const saleCard = element("div", { class: "boards-lot" });
  track.centre.append(closeUp.root, saleCard);

  const cash = element("strong", { class: "boards-cash" });
  const wallet = element("p", {}, element("small", {}, "Your cash "), cash);
  const propose = actionButton("Propose a trade", trade.open, "small");
  propose.ariaHasPopup = "dialog";
  const status = element("p", { class: "boards-prompt", role: "status" });
  const card = element("div");
  const choices = element("div", { class: "boards-stack boards-choices" });
  const offers = element("div", { class: "boards-stack boards-offers" });
  const question = element("div", { class: "boards-stack boards-question" }, card, status, choices);
  const tools = element("div", { class: "boards-tools" }, wallet, propose, zoom.button);

  const deeds = element("div");
  const estate = element(
    "section",
    { class: "boards-panel", "aria-label": "Your estate" },
    element("h2", {}, "Your estate"),
    deeds,
  );
  const logPanel = element(
    "section",
    { class: "boards-panel boards-log-panel" },
    element("h2", {}, "Log"),
    log.scroller,
  );
  const root = turnLayout("boards-stage", board, [log.newest, tools, question, offers], [estate, logPanel]);
  root.append(deed.dialog, trade.dialog);
  container.replaceChildren(root);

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
      isLegalNow: (type) => context.legal.some((command) => command.type === type),
      send: async (command) => void (await send?.(command)),
    };

    drawCentre(context, events);
    drawPieces(context, events);
    closeUp.draw(context);
    const forSale = placeForSale(view);
    redraw(saleCard, forSale === undefined ? "" : deedCard(context, forSale));
    redraw(status, prompt(context));
    redraw(card, drawnCard(context));
    redraw(choices, ...decisionControls(context));
    redraw(offers, ...openTrades(context));
    question.classList.toggle("yours", me !== undefined && view.waitingFor === me.seat);
    estate.hidden = wallet.hidden = propose.hidden = !me;
    if (me) {
      setText(cash, money(me.cash));
      redraw(deeds, deedList(context, me.seat, onSelect));
    }
    if (deed.dialog.open) deed.draw(context);
    if (trade.dialog.open) trade.draw();
    log.draw(context, events);
    zoom.follow(placeOfAction(view));
  }

  const seatDetail = (/** @type {number} */ seat) => new Text(context ? playerSummary(context, seat) : "");
  const reasons = {
    bankruptcy: "Everyone else is bankrupt.",
    rounds: "The last round is over, and the greatest fortune wins.",
  };
  return { draw, seatMark: token, seatDetail, reasons, describeOptions };
}
