/** A game's card on the home page. */

import { element } from "../dom.js";
import { fileUrl } from "../kinds.js";

/** @import { Entry } from "./catalogue.js" */

/** @param {Entry} entry @param {(button: HTMLElement, start: () => Promise<void>) => void} onStart */
export function gameCard(entry, onStart) {
  const { name, title, description, starts, links } = entry;
  const src = fileUrl(entry, "cover.svg") ?? fileUrl(entry, "cover.png");
  const cover = src
    ? element("img", { class: "cover", src, alt: "" })
    : element("div", { class: "cover", "aria-hidden": "true" }, [...title][0] ?? "");
  const buttons = Object.entries(starts).map(([label, start], index) => {
    const button = element("button", { type: "button", class: index ? "button" : "button primary" }, label);
    button.onclick = () => onStart(button, start);
    return button;
  });
  const anchors = Object.entries(links).map(([label, href]) => element("a", { href }, label));
  return element(
    "section",
    { class: "game", "aria-labelledby": `game-${name}` },
    cover,
    element("h2", { id: `game-${name}` }, title),
    element("p", { class: "note" }, description),
    element("div", { class: "starts" }, ...buttons),
    element("p", { class: "ways" }, ...anchors),
  );
}
