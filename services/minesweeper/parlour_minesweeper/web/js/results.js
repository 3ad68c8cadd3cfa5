/** The latest results on this page, each a link to its round in the replay. */

import { byId, element } from "/static/js/dom.js";
import { replayUrl } from "/static/js/table/start.js";
import { roundLabel } from "./scoreboard.js";

/** @import { Snapshot } from "/static/js/wire.js" */
/** @import { View } from "./view.js" */

const MAX_RESULTS = 5;

const list = byId("results", HTMLElement);

/** @param {Snapshot<View>} snapshot */
export function noteResult(snapshot) {
  const { status, round = 1, stats } = snapshot.view;
  const href = `${replayUrl(snapshot)}&round=${round}`;
  const isListed = [...list.querySelectorAll("a")].some((link) => link.getAttribute("href") === href);
  if (status === "PLAYING" || isListed) return;
  const link = element(
    "a",
    { class: "button", href, title: "Replay this round" },
    roundLabel(round, status, stats.timeMs),
  );
  list.prepend(element("li", {}, link));
  list.children[MAX_RESULTS]?.remove();
}
