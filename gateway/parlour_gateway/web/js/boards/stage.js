/** The boards table, live or in a replay. */

import { api } from "../api.js";
import { element, setText } from "../dom.js";
import { createCentre } from "./centre.js";
import { redraw } from "./controls.js";
import { decision, drawnCard, prompt } from "./decision.js";
import { createDeedDialog, deedCard } from "./deed.js";
import { deedList, fortune } from "./estate.js";
import { cornerOf } from "./geometry.js";
import { money } from "./layout.js";
import { createLog } from "./log.js";
import { createPieces, token } from "./pieces.js";
import { createTrack } from "./track.js";
import { createTradeDialog, openTrades } from "./trades.js";
import { playerAt } from "./view.js";

export { isView } from "./view.js";

/**
 * @param {HTMLElement} container
 * @param {{id: string, send: ((command: import("./view.js").Command) => Promise<unknown>) | null}} game
 */
export async function createStage(container, { id, send }) {
  const layout = /** @type {import("./layout.js").Layout} */ (
    await api("GET", `/api/games/${encodeURIComponent(id)}/board`)
  );
  /** @type {import("./view.js").Scene} */
  let scene;
  const deed = createDeedDialog();
  const trade = createTradeDialog(() => scene);
  const log = createLog(id);
  const onSelect = (/** @type {number} */ position) => deed.open(scene, position);

  const board = element("div", { class: "boards-board" });
  const track = createTrack(board, layout, { onSelect });
  const drawCentre = createCentre(track.centre);
  const drawPieces = createPieces(track.square, layout.board.track_length);

  const lot = element("div", { class: "boards-lot" });
  const status = element("p", { class: "boards-prompt", role: "status" });
  const card = element("div");
  const choices = element("div", { class: "boards-stack boards-choices" });
  const offers = element("div", { class: "boards-stack" });
  const talk = element("div", { class: "boards-stack boards-talk" }, status, offers, choices, card);
  const desk = element("section", { class: "boards-desk", "aria-label": "This turn" }, lot, talk);
  desk.style.setProperty("--corner", `${cornerOf(layout.board.track_length)}%`);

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
  const story = element(
    "section",
    { class: "boards-panel boards-story" },
    element("h2", {}, "Log"),
    log.scroller,
  );
  const table = element(
    "div",
    { class: "boards-table" },
    element("div", { class: "boards-play" }, board, desk),
    element("div", { class: "boards-side" }, estate, story),
  );
  container.replaceChildren(element("div", { class: "boards-stage" }, table, deed.dialog, trade.dialog));

  /** @param {import("./view.js").Snapshot} snapshot @param {unknown[]} news */
  function draw(snapshot, news) {
    const { view } = snapshot;
    const events = /** @type {import("./view.js").GameEvent[]} */ (news);
    const player = send && snapshot.status === "playing" ? playerAt(view, snapshot.seat) : undefined;
    const me = player?.bankrupt ? undefined : player;
    scene = {
      layout,
      snapshot,
      view,
      me,
      legal: me ? snapshot.legal : [],
      send: async (command) => void (await send?.(command)),
    };

    drawCentre(scene, events);
    drawPieces(scene, events);
    const forSale = view.offer ?? view.auction?.position;
    redraw(lot, forSale === undefined ? "" : deedCard(scene, forSale));
    redraw(status, prompt(scene));
    redraw(card, drawnCard(scene));
    redraw(choices, ...decision(scene));
    redraw(offers, ...openTrades(scene));
    desk.dataset.phase = view.phase;
    desk.classList.toggle("yours", scene.legal.length > 0);
    estate.hidden = !me;
    if (me) {
      setText(cash, money(me.cash));
      redraw(deeds, deedList(scene, me.seat, onSelect));
    }
    if (deed.dialog.open) deed.draw(scene);
    if (trade.dialog.open) trade.draw();
    log.draw(scene, events);
  }

  const seatDetail = (/** @type {number} */ seat) => new Text(scene ? fortune(scene, seat) : "");
  return { draw, seatMark: token, seatDetail };
}
