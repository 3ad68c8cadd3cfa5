/** A finished game's rematch: asking for one, and answering someone else's request. */

import { element, setText } from "../dom.js";
import { namesOf } from "../words.js";
import { actionButton } from "./components.js";
import { allows, gameUrl, sendCommand, startRematch } from "./start.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Table } from "./components.js" */

/** @param {Table} game */
export function createRematch(game) {
  /** @type {Snapshot<unknown>} */
  let ended;
  /** The new game, or null while it is unknown or may not be seen. @type {Snapshot<unknown> | null} */
  let next = null;
  /** @type {string | null} */
  let watched = null;
  let stopWatching = () => {};
  let isAsking = false;
  let hasDeclined = false;

  const news = element("p", { class: "table-rematch", role: "status" });
  const ask = actionButton(
    "Rematch",
    async () => {
      isAsking = true;
      await startRematch(ended, game.offers("JOIN")).finally(() => {
        isAsking = false;
      });
    },
    "primary",
  );
  const decline = actionButton("Decline", async () => {
    await sendCommand({ kind: game.kind, id: ended.next ?? "" }, "LEAVE");
    hasDeclined = true;
    render();
  });
  const follow = element("a", { class: "button" });
  const buttons = [ask, decline, follow];
  for (const button of buttons) button.hidden = true;

  function render() {
    // The player's own request must not turn into an invitation while the page is on its way there.
    if (isAsking) return;
    const isOpen = ended.next !== null && next?.result?.reason !== "abandoned";
    const mayAsk = ended.seat !== null && game.offers("REMATCH");
    const isSeated = isOpen && next !== null && next.seat !== null;
    const isHeld = next?.lobby ? next.lobby.yourSeat !== null : next === null || next.status === "waiting";
    const isInvited = mayAsk && isOpen && !isSeated && isHeld && !hasDeclined;
    const hasRoom = !isSeated && (next === null || allows(next, "JOIN"));
    ask.hidden = !mayAsk || (isOpen && !isInvited && !hasRoom);
    decline.hidden = !isInvited || !game.offers("LEAVE");
    follow.hidden = !isOpen || !ask.hidden;
    follow.href = gameUrl({ kind: game.kind, id: ended.next ?? game.id });
    setText(follow, isSeated ? "Go to the rematch" : "Watch the rematch");
    setText(ask, isInvited ? "Accept the rematch" : isOpen ? "Join the rematch" : "Rematch");
    const absence = hasDeclined ? "You declined the rematch." : "The rematch goes ahead without you.";
    setText(news, isInvited ? invitationTo(next) : mayAsk && isOpen && !isSeated ? absence : "");
  }

  /** @param {Snapshot<unknown>} snapshot A finished game's. */
  function draw(snapshot) {
    ended = snapshot;
    if (snapshot.next === watched) return render();
    stopWatching();
    [watched, next, hasDeclined] = [snapshot.next, null, false];
    if (watched === null) return render();
    stopWatching = game.watchOther(watched, (seen) => {
      next = seen;
      render();
    });
  }
  return { news, buttons, draw };
}

/** @param {Snapshot<unknown> | null} next */
function invitationTo(next) {
  const people = next?.seats.filter(({ bot }) => !bot) ?? [];
  return `${namesOf(people) || "Someone"} ${people.length > 1 ? "want" : "wants"} a rematch.`;
}
