/** The chat panel, without the lines of those who are muted. */

import { element } from "../dom.js";
import { isMuted, mutedNames, muteEvents } from "../mutes.js";
import { toastError } from "../toast.js";
import { createChatLog } from "./chat-log.js";
import { panel } from "./components.js";
import { createPeopleButton } from "./people.js";

/** @import { GameEvent, Snapshot } from "../wire.js" */
/** @import { Send } from "./components.js" */
/** @import { Line } from "./chat-log.js" */

/**
 * @param {{kind: string, id: string}} game @param {Send} send
 * @param {(line: Line) => void} hear Gets each new line from someone else.
 * @param {(line: Line) => void} withdraw Gets each line that is no longer shown.
 */
export function createChat(game, send, hear, withdraw) {
  const lines = element("div", {
    class: "table-lines",
    role: "log",
    "aria-label": "Messages",
    tabindex: "0",
  });
  const input = element("input", { "aria-label": "Message", placeholder: "Say something", dir: "auto" });
  input.autocomplete = "off";
  const form = element(
    "form",
    { class: "table-entry" },
    input,
    element("button", { class: "button" }, "Send"),
  );
  form.onsubmit = (submit) => {
    submit.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    send({ type: "CHAT", text }).catch((refusal) => {
      input.value ||= text;
      toastError(refusal);
    });
  };

  const log = createChatLog(game);
  const people = createPeopleButton(log);
  /** The lines on show. Each keeps its node, so that a screen reader hears it once. @type {Map<Line, Element>} */
  const shown = new Map();
  /** @type {number | null} */
  let ownSeat = null;
  let drawn = 0;
  let reading = Promise.resolve();

  /** @param {Line} line */
  const isOwn = ({ speaker }) => ownSeat !== null && speaker === log.occupantAt(ownSeat);

  function render() {
    drawn = log.revision();
    const wasAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
    const muted = mutedNames();
    const wanted = new Set(log.lines.filter((line) => isOwn(line) || !isMuted(line.speaker, muted)));
    for (const [line, node] of shown) {
      if (wanted.has(line)) continue;
      node.remove();
      shown.delete(line);
      withdraw(line);
    }
    [...wanted].forEach((line, index) => {
      if (!shown.has(line))
        shown.set(line, lines.insertBefore(paragraph(line), lines.children[index] ?? null));
    });
    if (wasAtEnd) lines.scrollTop = lines.scrollHeight;
  }
  muteEvents.addEventListener("change", render);

  // While the panel is hidden it cannot scroll, so it goes to the end when it is shown.
  new IntersectionObserver(() => lines.scrollTo(0, lines.scrollHeight)).observe(lines);

  /** @param {Snapshot<unknown>} snapshot @param {GameEvent[]} events */
  function draw(snapshot, events) {
    form.hidden = snapshot.seat === null;
    reading = reading
      .then(async () => {
        const news = await log.catchUp(snapshot.version, events);
        ownSeat = snapshot.seat;
        // Most updates are moves, and measuring the panel for each would cost a layout.
        if (log.revision() !== drawn) render();
        people.draw(snapshot);
        for (const line of news) if (shown.has(line) && !line.gone && !isOwn(line)) hear(line);
      })
      .catch((cause) => console.warn("Chat will catch up at the next update:", String(cause)));
  }
  const header = element("header", {}, element("h2", {}, "Chat"), people.root);
  return { root: panel("table-chat", "Chat", header, lines, form), draw };
}

/** @param {Line} line */
function paragraph({ name, text, gone }) {
  if (gone) return element("p", { class: "table-note" }, gone);
  return element("p", {}, element("bdi", { class: "speaker" }, name), " ", element("bdi", {}, text));
}
