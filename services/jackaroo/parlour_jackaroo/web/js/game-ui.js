/** Jackaroo's game UI, for playing, watching and replaying. */

import { element } from "/static/js/dom.js";
import { turnLayout } from "/static/js/table/components.js";
import { toastError } from "/static/js/toast.js";
import { createBoard } from "./board.js";
import { countOfCards } from "./cards.js";
import { createHand } from "./hand.js";
import { logLines } from "./log.js";
import { marbleMark } from "./marbles.js";
import { movementFor, movementsOf } from "./movements.js";
import { optionButtons } from "./options.js";
import { promptFor } from "./prompt.js";
import { TurnBuilder } from "./turn-builder.js";
import { COLORS, capitalised, isTurn } from "./view.js";

export { isView } from "./view.js";

/** @import { Send } from "/static/js/table/components.js" */
/** @import { GameEvent } from "/static/js/wire.js" */
/** @import { Movement } from "./marbles.js" */
/** @import { TurnHandlers } from "./options.js" */
/** @import { Game, Turn } from "./view.js" */

/**
 * Replaces a node's children only if the text differs, so that focus is kept and an ARIA live region does not
 * announce it again.
 * @param {HTMLElement} node @param {(Node | string)[]} children
 */
function setChildren(node, children) {
  const fresh = element("div", {}, ...children);
  if (fresh.textContent !== node.textContent) node.replaceChildren(...fresh.childNodes);
}

/**
 * @param {HTMLElement} container
 * @param {{id: string, send: Send | null}} table
 */
export async function createGameUi(container, { send }) {
  /** @type {Game | undefined} */
  let game;
  /** @type {ReturnType<typeof createBoard> | undefined} */
  let board;
  let builder = new TurnBuilder([]);
  let stateKey = "";
  /**
   * The builder whose turn has been sent and is awaiting the server's response.
   * @type {TurnBuilder | null}
   */
  let sent = null;

  /** @type {TurnHandlers} */
  const handlers = {
    marble: (marble) => choose(() => builder.pickMarble(marble)),
    aim: (move) =>
      choose(() => {
        builder.aim = move;
      }),
    back: () => choose(() => builder.back()),
    play: (turn) => choose(() => play(turn)),
    target: (move) =>
      choose(() => {
        const turn = builder.pickTarget(move);
        if (!turn) return;
        // The last leg is shown only once the server has accepted it.
        builder.back();
        play(turn);
      }, [movementFor(move, board?.marbles.positions ?? {})]),
  };

  const hand = createHand((card) => choose(() => builder.pickCard(card)));
  const prompt = element("p", { class: "prompt", role: "status", tabindex: "-1" });
  const options = element("fieldset", { class: "options", "aria-label": "What to do with the card" });
  const round = element("h2");
  const log = element("ol", { tabindex: "0", "aria-label": "Log, newest first" });
  const latest = element("p", { class: "spoken", role: "status" });
  const logPanel = element("section", { class: "story" }, round, log);
  const frame = element("div");
  const root = turnLayout("jackaroo", frame, [prompt, hand.root, options, latest], [logPanel]);
  root.onkeydown = ({ key }) => {
    if (key === "Escape") handlers.back();
  };
  container.append(root);

  /** @param {() => unknown} step @param {Movement[]} movements */
  function choose(step, movements = []) {
    if (builder === sent || builder.legal.length === 0) return;
    step();
    render(builder === sent ? [] : movements);
  }

  /** @param {Turn} turn */
  async function play(turn) {
    const made = builder;
    sent = made;
    await send?.(turn).catch(toastError);
    if (sent === made) sent = null;
    made.pickCard(null);
    render([]);
  }

  /** @param {Game} shown */
  function drawDesk(shown) {
    hand.draw(shown, builder);
    setChildren(prompt, promptFor(shown, builder));
  }

  /** @param {Movement[]} movements */
  function render(movements) {
    if (!game || !board) return;
    const hadFocus = root.contains(document.activeElement);
    root.ariaBusy = String(builder === sent);
    root.classList.toggle("my-turn", builder.legal.length > 0);
    board.draw(game, builder, movements);
    drawDesk(game);
    options.replaceChildren(...optionButtons(game, builder, handlers));
    if (hadFocus && !root.contains(document.activeElement)) {
      const next = options.querySelector(".primary") ?? options.querySelector("button");
      (next instanceof HTMLElement && builder !== sent ? next : prompt).focus({ preventScroll: true });
    }
  }

  /** @param {number} seat */
  const colorOf = (seat) => game?.view.players[seat]?.color ?? COLORS[seat] ?? "red";

  return {
    reasons: { home: "Every marble is home." },

    /** @param {Record<string, any>} options */
    describeOptions: ({ ruleset, playerCount }) => [
      `${capitalised(ruleset)} rules`,
      `${playerCount} players`,
    ],

    /** @param {Game} snapshot @param {GameEvent[]} events */
    draw(snapshot, events) {
      game = snapshot;
      const { view } = snapshot;
      const bottom = colorOf(snapshot.seat ?? 0);
      if (board?.bottom !== bottom) {
        board = createBoard(view, bottom, handlers);
        frame.replaceChildren(board.root);
      }
      const legal = send ? snapshot.legal.filter(isTurn) : [];
      // Chat and presence updates must neither reset a half-built turn nor move the focus.
      const now = JSON.stringify([legal, view.marbles, view.pendingAttackerIndex]);
      if (now === stateKey) {
        board.draw(snapshot, builder, []);
        drawDesk(snapshot);
      } else {
        [builder, stateKey] = [new TurnBuilder(legal), now];
        render(movementsOf(events));
      }

      const lines = logLines(snapshot);
      logPanel.hidden = lines.length === 0;
      setChildren(round, [`${capitalised(view.ruleset)} rules · round ${view.currentRound}`]);
      setChildren(
        log,
        lines.toReversed().map((line) => element("li", {}, line)),
      );
      setChildren(latest, [lines.slice(-2).join(" ")]);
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
