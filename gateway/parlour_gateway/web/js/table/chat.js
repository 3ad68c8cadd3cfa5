/** Table talk, complete and in order however often the socket drops. */

import { element } from "../dom.js";
import { eventsAfter } from "../history.js";
import { complain } from "../toast.js";
import { panel } from "./parts.js";

/** @import { GameEvent, Snapshot } from "../wire.js" */
/** @import { Send } from "./parts.js" */

const KEPT_LINES = 200;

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
      complain(refusal);
    });
  };

  let heard = 0;
  let reading = Promise.resolve();

  /** A subscription brings no past events, so a gap is filled from the log. @param {number} version @param {GameEvent[]} events */
  async function catchUp(version, events) {
    if (version <= heard) return;
    const followsOn = (events[0]?.version ?? Infinity) <= heard + 1;
    const news = (followsOn ? events : await eventsAfter(game, heard)).filter(
      (event) => event.version > heard,
    );
    heard = news.at(-1)?.version ?? heard;
    const said = news.filter(({ type }) => type === "ChatSaid");
    if (said.length === 0) return;
    const wasAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
    for (const { data } of said.slice(-KEPT_LINES)) {
      lines.append(
        element("p", {}, element("bdi", { class: "speaker" }, data.name), " ", element("bdi", {}, data.text)),
      );
    }
    while (lines.childElementCount > KEPT_LINES) lines.firstElementChild?.remove();
    if (wasAtEnd) lines.scrollTop = lines.scrollHeight;
  }

  /** @param {Snapshot<unknown>} snapshot @param {GameEvent[]} events */
  function draw(snapshot, events) {
    form.hidden = snapshot.seat === null;
    reading = reading
      .then(() => catchUp(snapshot.version, events))
      .catch((cause) => console.warn("Chat will catch up at the next update:", String(cause)));
  }
  return { root: panel("table-chat", "Chat", element("h2", {}, "Chat"), lines, form), draw };
}
