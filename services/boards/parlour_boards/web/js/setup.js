/** The form that starts a game. */

import { api } from "/static/js/api.js";
import { onSubmit } from "/static/js/busy.js";
import { byId, element, setText } from "/static/js/dom.js";
import { howToPlayButton } from "/static/js/table/how-to-play.js";
import { startGame } from "/static/js/table/start.js";
import { errorMessage } from "/static/js/toast.js";

/** @typedef {{id: number | null, name: string, description: string, track_length: number}} Summary */

// The template that a game uses when it names no board.
const DEFAULT_TEMPLATE = "classic";
const BOARDS = "/api/v1/boards";
const SEATS = 8;

/** @param {string | null} preselected A board's id. */
export async function mountSetup(preselected) {
  const form = byId("setup", HTMLFormElement);
  const choice = byId("board", HTMLSelectElement);
  const problem = byId("setup-problem", HTMLElement);
  const submit = byId("play", HTMLButtonElement);
  /** Keyed by template name or board id. @type {Map<string, Summary>} */
  const boards = new Map();

  /** @param {string} label @param {[string, Summary][]} entries */
  function list(label, entries) {
    const group = element("optgroup", { label });
    for (const [key, board] of entries.filter(([key]) => !boards.has(key))) {
      boards.set(key, board);
      group.append(new Option(`${board.name} (${board.track_length} squares)`, key));
    }
    if (group.children.length) choice.append(group);
  }

  function describe() {
    const board = boards.get(choice.value);
    setText(byId("board-about", HTMLElement), board?.description ?? "");
    byId("edit", HTMLAnchorElement).href = board?.id ? `/editor?board=${board.id}` : "/editor";
  }

  /** The options that name the board. */
  function chosenBoard() {
    const board = boards.get(choice.value);
    if (!board || choice.value === DEFAULT_TEMPLATE) return {};
    return board.id ? { boardId: board.id } : { template: choice.value };
  }

  function options() {
    const entered = new FormData(form);
    const number = (/** @type {string} */ name) =>
      entered.get(name) ? Number(entered.get(name)) : undefined;
    const switches = [...form.querySelectorAll("input")].filter(({ type }) => type === "checkbox");
    return {
      ...Object.fromEntries(switches.map(({ name, checked }) => [name, checked])),
      maxPlayers: SEATS,
      startingCash: number("startingCash"),
      maxRounds: number("maxRounds") ?? null,
      turnSeconds: number("turnSeconds"),
      botDelayMs: number("botDelayMs"),
    };
  }

  choice.onchange = describe;
  onSubmit(form, problem, async () => {
    const bots = Number(new FormData(form).get("bots"));
    await startGame("boards", { ...options(), ...chosenBoard() }, { bots });
  });
  submit.after(howToPlayButton("boards", options, "quiet"));
  form.hidden = false;
  try {
    const [catalogue, mine, all] = await Promise.all([
      api("GET", `${BOARDS}/catalogue`),
      api("GET", BOARDS, { query: { mine: true } }),
      api("GET", BOARDS),
    ]);
    list("Ready to play", Object.entries(catalogue.templates));
    list("Your boards", mine.boards.map(keyed));
    list("Other people's boards", all.boards.map(keyed));
    if (preselected) {
      if (!boards.has(preselected))
        list("From your link", [
          keyed((await api("GET", `${BOARDS}/${encodeURIComponent(preselected)}`)).board),
        ]);
      choice.value = preselected;
    }
  } catch (cause) {
    setText(problem, errorMessage(cause));
  }
  describe();
  submit.disabled = false;
}

/** @param {Summary} board @returns {[string, Summary]} */
function keyed(board) {
  return [String(board.id), board];
}
