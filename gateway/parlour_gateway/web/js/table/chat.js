/** The chat panel. Messages stay complete and in order across reconnects. */

import { element } from "../dom.js";
import { eventsAfter } from "../history.js";
import { toastError } from "../toast.js";
import { panel } from "./components.js";

/** @import { GameEvent, Snapshot } from "../wire.js" */
/** @import { Send } from "./components.js" */

/** @typedef {(message: {name: string, text: string}) => void} Hear Gets each new message from someone else. */

const MAX_LINES = 200;

/** @param {{kind: string, id: string}} game @param {Send} send */
export function createChat(game, send) {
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

  let lastVersion = 0;
  let reading = Promise.resolve();

  /**
   * Appends new messages. A subscription delivers no past events, so any gap is fetched from the event log.
   * @param {Snapshot<unknown>} snapshot @param {GameEvent[]} events @param {Hear} hear
   */
  async function catchUp({ version, seat }, events, hear) {
    if (version <= lastVersion) return;
    const isHistory = lastVersion === 0;
    const isContiguous = (events[0]?.version ?? Infinity) <= lastVersion + 1;
    const unseen = (isContiguous ? events : await eventsAfter(game, lastVersion)).filter(
      (event) => event.version > lastVersion,
    );
    lastVersion = unseen.at(-1)?.version ?? lastVersion;
    const messages = unseen.filter(({ type }) => type === "ChatSaid");
    if (messages.length === 0) return;
    const wasAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
    for (const { data } of messages.slice(-MAX_LINES)) {
      lines.append(
        element("p", {}, element("bdi", { class: "speaker" }, data.name), " ", element("bdi", {}, data.text)),
      );
      if (!isHistory && data.seat !== seat) hear({ name: data.name, text: data.text });
    }
    while (lines.childElementCount > MAX_LINES) lines.firstElementChild?.remove();
    if (wasAtEnd) lines.scrollTop = lines.scrollHeight;
  }

  // While the panel is hidden it cannot scroll, so it goes to the end when it is shown.
  new IntersectionObserver(() => lines.scrollTo(0, lines.scrollHeight)).observe(lines);

  /** @param {Snapshot<unknown>} snapshot @param {GameEvent[]} events @param {Hear} hear */
  function draw(snapshot, events, hear) {
    form.hidden = snapshot.seat === null;
    reading = reading
      .then(() => catchUp(snapshot, events, hear))
      .catch((cause) => console.warn("Chat will catch up at the next update:", String(cause)));
  }
  return { root: panel("table-chat", "Chat", element("h2", {}, "Chat"), lines, form), draw };
}
