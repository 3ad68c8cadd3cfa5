/** The API reference. */

import { byId, element, setText } from "../dom.js";
import { mountShell } from "../shell.js";
import { aside, collapsible, prose } from "./components.js";
import { channelSections, routeSections } from "./sections.js";
import { Spec } from "./spec.js";

/** @import { Entry, Section } from "./sections.js" */

const search = byId("search", HTMLInputElement);
const found = byId("found", HTMLElement);

/** @param {Entry} entry @param {string} section */
function drawEntry({ id, verb, name, summary, keywords, content }, section) {
  const line = [
    element("b", { class: "verb", "data-verb": verb }, verb),
    element("code", {}, name),
    aside(summary),
  ];
  const node = collapsible(line, content, { class: "entry", id });
  node.addEventListener("toggle", () => node.open && history.replaceState(null, "", `#${id}`));
  return { node, text: [section, verb, name, summary, ...keywords].join(" ").toLowerCase() };
}

/** @param {Section} section */
function drawSection({ title, about, entries }) {
  const id = title.toLowerCase().replaceAll(/\W+/g, "-");
  const drawn = entries.map((entry) => drawEntry(entry, `${title} ${about}`));
  const node = element(
    "section",
    { id },
    element("h2", {}, title),
    prose(about),
    ...drawn.map((each) => each.node),
  );
  return { node, link: element("a", { href: `#${id}` }, title), entries: drawn };
}

/** @param {ReturnType<typeof drawSection>[]} sections */
function filter(sections) {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let count = 0;
  for (const { node, link, entries } of sections) {
    for (const entry of entries) entry.node.hidden = !terms.every((term) => entry.text.includes(term));
    const shown = entries.filter((entry) => !entry.node.hidden).length;
    node.hidden = link.hidden = shown === 0;
    count += shown;
  }
  setText(found, terms.length ? `${count || "Nothing"} found` : "");
}

function showLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked instanceof HTMLDetailsElement) linked.open = true;
  linked?.scrollIntoView();
}

async function start() {
  const [http, events] = await Promise.all([Spec.load("/openapi.json"), Spec.load("/asyncapi.json")]);
  const sections = [...routeSections(http), ...channelSections(events)].map(drawSection);
  byId("about", HTMLElement).replaceWith(prose(http.root.info.description));
  byId("contents", HTMLElement).append(...sections.map((section) => section.link));
  byId("sections", HTMLElement).append(...sections.map((section) => section.node));
  search.oninput = () => filter(sections);
  filter(sections);
  addEventListener("hashchange", showLinked);
  showLinked();
}

mountShell();
start().catch((error) => setText(found, `The reference could not be loaded: ${error.message}.`));
