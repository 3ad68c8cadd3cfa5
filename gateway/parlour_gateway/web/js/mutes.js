/** The names whose chat this browser hides. A table shows no player's id, so a name is all there is to go by. */

import { loadStored, saveStored } from "./storage.js";

const MAX_MUTED = 500;

/** Fires "change" when any tab may have muted or unmuted someone. */
export const muteEvents = new EventTarget();
const announce = () => muteEvents.dispatchEvent(new Event("change"));
addEventListener("storage", ({ key }) => key === "parlour.muted" && announce());

/** @returns {string[]} */
export function mutedNames() {
  const names = loadStored("muted");
  return Array.isArray(names) ? names.map(String) : [];
}

/** A mute follows its player through a game's changes of name. @param {{names: string[]}} person */
export const isMuted = ({ names }, muted = mutedNames()) => names.some((name) => muted.includes(name));

/** @param {{name: string, names: string[]}} person */
export function toggleMute(person) {
  const others = mutedNames().filter((name) => !person.names.includes(name));
  saveStored("muted", isMuted(person) ? others : [...others, person.name].slice(-MAX_MUTED));
  announce();
}
