/** The player list, with the join and leave buttons, the invitation dialog and the replay link. */

import { whileBusy } from "/static/js/busy.js";
import { byId, element, setText } from "/static/js/dom.js";
import { createPeopleButton } from "/static/js/table/people.js";
import { gameUrl, replayUrl } from "/static/js/table/start.js";
import { toast } from "/static/js/toast.js";

/** @import { Command, Snapshot } from "/static/js/wire.js" */
/** @import { Options } from "./levels.js" */
/** @import { View } from "./view.js" */

const players = byId("players", HTMLElement);
const join = byId("join", HTMLButtonElement);
const leave = byId("leave", HTMLButtonElement);
const replay = byId("replay", HTMLAnchorElement);
const dialog = byId("invite-dialog", HTMLDialogElement);
const listed = byId("listed", HTMLInputElement);
const playLink = byId("play-link", HTMLInputElement);
const watchLink = byId("watch-link", HTMLInputElement);
const copied = byId("copied", HTMLElement);
const people = createPeopleButton(null);
players.after(people.root);

/**
 * @param {(command: Command) => Promise<unknown>} send
 * @param {(sharing: Options) => Promise<void>} share Starts a similar game that others can join or watch.
 */
export function listenToPlayerList(send, share) {
  leave.onclick = () => whileBusy(leave, () => send({ type: "LEAVE" }));
  byId("invite", HTMLButtonElement).onclick = showInvitation;
  byId("invite-close", HTMLButtonElement).onclick = () => dialog.close();
  for (const [id, coop, link] of /** @type {const} */ ([
    ["play", true, playLink],
    ["watch", false, watchLink],
  ])) {
    byId(`${id}-copy`, HTMLButtonElement).onclick = () => copy(link);
    byId(`${id}-start`, HTMLButtonElement).onclick = () =>
      whileBusy(
        byId("sharing", HTMLElement),
        () => share({ coop, allowSpectators: true, public: listed.checked }),
        (reason) => {
          dialog.close();
          toast(reason);
        },
      );
  }
}

export function showInvitation() {
  setText(copied, "");
  dialog.showModal();
}

/** @param {HTMLInputElement} link */
async function copy(link) {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    setText(copied, "Link copied.");
  } catch {
    // The Clipboard API is unavailable on plain-HTTP origins.
    setText(copied, "The link is selected, ready to copy.");
  }
}

/** @param {Snapshot<View>} snapshot @param {Options} options */
export function drawPlayerList(snapshot, { coop, allowSpectators, arranged }) {
  const { id, kind, seat, seats, legal } = snapshot;
  people.draw(snapshot);
  const address = location.origin + gameUrl({ kind, id });
  playLink.value = `${address}&join`;
  watchLink.value = `${address}&watch`;
  byId("play-offer", HTMLElement).hidden = !coop || Boolean(arranged);
  byId("invite", HTMLElement).hidden = Boolean(arranged && !allowSpectators);
  byId("watch-offer", HTMLElement).hidden = !allowSpectators;
  byId("watch-start", HTMLElement).hidden = Boolean(allowSpectators);
  byId("sharing", HTMLElement).hidden = Boolean(coop);
  replay.href = replayUrl({ kind, id });
  join.hidden =
    new URLSearchParams(location.search).has("watch") || !legal.some(({ type }) => type === "JOIN");
  leave.hidden = seat === null || seats.length < 2;
  players.replaceChildren(
    ...(coop || seat === null ? seats : []).map((other) =>
      element("li", {}, element("bdi", {}, other.name), other.seat === seat ? " (you)" : ""),
    ),
  );
}
