/** Jackaroo on the table, for playing, watching or replaying. */

import { element } from "../dom.js";
import { complain } from "../toast.js";
import { createBoard } from "./board.js";
import { countOfCards } from "./cards.js";
import { Choice } from "./choice.js";
import { createHand } from "./hand.js";
import { marbleMark } from "./marbles.js";
import { optionRows } from "./options.js";
import { promptFor } from "./prompt.js";
import { tripFor, tripsOf } from "./trips.js";
import { COLORS, capitalised, isTurn } from "./view.js";

export { isView } from "./view.js";

/** @import { Send } from "../table/parts.js" */
/** @import { GameEvent } from "../wire.js" */
/** @import { Trip } from "./marbles.js" */
/** @import { Steps } from "./options.js" */
/** @import { Game, Turn } from "./view.js" */

/** Leaves equal content alone, so that focus stays and a live region does not repeat itself. @param {HTMLElement} node @param {(Node | string)[]} children */
function fill(node, children) {
  const fresh = element("div", {}, ...children);
  if (fresh.textContent !== node.textContent) node.replaceChildren(...fresh.childNodes);
}

/**
 * @param {HTMLElement} container
 * @param {{id: string, send: Send | null}} table
 */
export async function createStage(container, { send }) {
  /** @type {Game | undefined} */
  let game;
  /** @type {ReturnType<typeof createBoard> | undefined} */
  let board;
  let choice = new Choice([]);
  let situation = "";
  /** The choice whose turn is with the server. @type {Choice | null} */
  let sent = null;

  /** @type {Steps} */
  const steps = {
    marble: (marble) => choose(() => choice.pickMarble(marble)),
    back: () => choose(() => choice.back()),
    play: (turn) => choose(() => play(turn)),
    target: (move) =>
      choose(() => {
        const turn = choice.pickTarget(move);
        if (!turn) return;
        // The last leg is shown only once the server has taken it.
        choice.back();
        play(turn);
      }, [tripFor(move, board?.marbles.positions ?? {})]),
  };

  const hand = createHand((card) => choose(() => choice.pickCard(card)));
  const prompt = element("p", { class: "prompt", role: "status", tabindex: "-1" });
  const options = element("fieldset", { class: "options", "aria-label": "What to do with the card" });
  const round = element("h2");
  const log = element("ol", { tabindex: "0", "aria-label": "Log, newest first" });
  const latest = element("p", { class: "spoken", role: "status" });
  const story = element("section", { class: "story" }, round, log, latest);
  const desk = element("div", { class: "desk" }, prompt, hand.root, options, story);
  const layout = element("div", { class: "layout" }, desk);
  const root = element("div", { class: "jackaroo" }, layout);
  root.onkeydown = ({ key }) => {
    if (key === "Escape") steps.back();
  };
  container.append(root);

  /** @param {() => unknown} step @param {Trip[]} trips */
  function choose(step, trips = []) {
    if (choice === sent || choice.legal.length === 0) return;
    step();
    render(choice === sent ? [] : trips);
  }

  /** @param {Turn} turn */
  async function play(turn) {
    const made = choice;
    sent = made;
    await send?.(turn).catch(complain);
    if (sent === made) sent = null;
    made.pickCard(null);
    render([]);
  }

  /** @param {Game} shown */
  function drawDesk(shown) {
    hand.draw(shown, choice);
    fill(prompt, promptFor(shown, choice));
  }

  /** @param {Trip[]} trips */
  function render(trips) {
    if (!game || !board) return;
    const hadFocus = desk.contains(document.activeElement);
    root.ariaBusy = String(choice === sent);
    root.classList.toggle("my-turn", choice.legal.length > 0);
    board.draw(game, choice, trips);
    drawDesk(game);
    options.replaceChildren(...optionRows(choice, game.view.pendingAttackerIndex !== null, steps));
    if (hadFocus && !desk.contains(document.activeElement)) {
      const next = options.querySelector(".primary") ?? options.querySelector("button");
      (next instanceof HTMLElement && choice !== sent ? next : prompt).focus({ preventScroll: true });
    }
  }

  /** @param {number} seat */
  const colorOf = (seat) => game?.view.players[seat]?.color ?? COLORS[seat] ?? "red";

  return {
    /** @param {Game} snapshot @param {GameEvent[]} events */
    draw(snapshot, events) {
      game = snapshot;
      const { view } = snapshot;
      const bottom = colorOf(snapshot.seat ?? 0);
      if (board?.bottom !== bottom) {
        board?.root.remove();
        board = createBoard(view, bottom, steps);
        layout.prepend(board.root);
      }
      const legal = send ? snapshot.legal.filter(isTurn) : [];
      // Chat, and people coming and going, must neither undo a half-made choice nor move the focus.
      const now = JSON.stringify([legal, view.marbles, view.pendingAttackerIndex]);
      if (now === situation) {
        board.draw(snapshot, choice, []);
        drawDesk(snapshot);
      } else {
        [choice, situation] = [new Choice(legal), now];
        render(tripsOf(events));
      }

      story.hidden = view.lastActionLog.length === 0;
      fill(round, [`${capitalised(view.ruleset)} rules · round ${view.currentRound}`]);
      fill(
        log,
        view.lastActionLog.toReversed().map((line) => element("li", {}, line)),
      );
      fill(latest, [view.lastActionLog.slice(-2).join(" ")]);
    },

    /** @param {number} seat */
    seatMark: (seat) => marbleMark(colorOf(seat)),

    /** @param {number} seat */
    seatDetail(seat) {
      const cards = game?.status === "playing" ? game.view.players[seat]?.hand : undefined;
      return new Text(capitalised(colorOf(seat)) + (cards ? `, ${countOfCards(cards.length)}` : ""));
    },
  };
}
