/** The light or dark theme. It follows the system setting until the player chooses one. */

import { element, icon } from "./dom.js";
import { loadStored, saveStored } from "./storage.js";

const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");

const chosen = loadStored("theme");
if (chosen === "light" || chosen === "dark") root.dataset.theme = chosen;

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);

export function themeButton() {
  const button = element("button", { class: "button quiet square" });
  const draw = () => {
    button.title = button.ariaLabel = isDark() ? "Switch to light theme" : "Switch to dark theme";
    button.replaceChildren(icon(isDark() ? "sun" : "moon"));
  };
  button.onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    saveStored("theme", root.dataset.theme);
    draw();
  };
  systemDark.addEventListener("change", draw);
  draw();
  return button;
}
