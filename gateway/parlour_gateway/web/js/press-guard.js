/**
 * Makes one gesture one action, on every page. Two rules hold for the time that the `--settle` token gives:
 *
 * - After a control is pressed, a clear shield covers that spot, on the next page too.
 * - A control that has just appeared, moved or changed its label takes no pointer events, unless the player's
 *   own press called it up.
 *
 * Both work by hit testing, so the keyboard is never held back, and a browser's automation waits by itself.
 * `data-rapid` exempts an element's controls, and `data-pressable` makes a drawing count as a control.
 */

import { element } from "./dom.js";
import { inTabStorage } from "./storage.js";

const CONTROLS = "button, a[href], summary, label:has([type=checkbox])";
const LAST_PRESS = "parlour.lastPress";

/** @typedef {{x: number, y: number, at: number}} Press */
/** @typedef {{control: HTMLElement, meaning: string, box: DOMRect}} Place */

const shield = element("div", { class: "press-shield", popover: "manual" });
let shieldTimer = 0;
/** @type {Event | undefined} */
let lastClick;
/** @type {Place[]} */
let places = [];
/** @type {WeakMap<HTMLElement, number>} */
const settleTimers = new WeakMap();
/** When each meaning last arrived in a place. @type {Map<string, number>} */
let arrivals = new Map();

/** How long a press may still be part of the gesture before it, in milliseconds. */
export const settleMs = () => Number(getComputedStyle(document.documentElement).getPropertyValue("--settle"));

export function guardPresses() {
  addEventListener("click", notePress, { capture: true });
  addEventListener("keydown", ignoreHeldEnter, { capture: true });
  // Scrolling and resizing move every control, but the player does that and expects it.
  for (const type of ["scroll", "resize"]) addEventListener(type, remember, { capture: true, passive: true });
  new MutationObserver(guardArrivals).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden", "open", "data-tab"],
  });
  // A phone gives a tap to the nearest element that listens, so the shield must listen. The focus stays put.
  shield.onmousedown = shield.onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  remember();
  const last = JSON.parse(inTabStorage((storage) => storage.getItem(LAST_PRESS)) ?? "null");
  if (last) raiseShield(last);
}

/** @param {MouseEvent} click */
function notePress(click) {
  const { target, detail, clientX: x, clientY: y } = click;
  lastClick = click;
  const isByPointer = detail > 0;
  if (!isByPointer || !(target instanceof Element) || target === shield) return;
  const control = target.closest(`${CONTROLS}, [data-pressable]`);
  if (!control || target.closest("[data-rapid], input:not([type=checkbox]), select, textarea")) return;
  const press = { x, y, at: Date.now() };
  inTabStorage((storage) => storage.setItem(LAST_PRESS, JSON.stringify(press)));
  raiseShield(press);
}

/** @param {Press} press */
function raiseShield({ x, y, at }) {
  const left = Math.min(settleMs(), at + settleMs() - Date.now());
  if (left <= 0) return;
  shield.style.translate = `${x}px ${y}px`;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => {
    shieldTimer = 0;
    shield.remove();
  }, left);
  keepShieldOnTop();
}

/** Everything outside a modal dialog is inert, so the shield follows dialogs as they open and close. */
function keepShieldOnTop() {
  const host = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (!shieldTimer || (shield.isConnected && shield.parentElement === host)) return;
  host.append(shield);
  shield.showPopover();
}

function remember() {
  places = [...document.querySelectorAll(`:is(${CONTROLS}):not([data-rapid], [data-rapid] *)`)].flatMap(
    (control) => {
      const box = control.getBoundingClientRect();
      if (!(control instanceof HTMLElement) || box.width === 0) return [];
      return { control, box, meaning: control.dataset.key ?? control.ariaLabel ?? control.textContent };
    },
  );
}

/** A control that is redrawn with the same meaning in the same place has not arrived anew. */
function guardArrivals() {
  keepShieldOnTop();
  const [wait, now] = [settleMs(), performance.now()];
  if (wait === 0) return;
  const before = Map.groupBy(places, ({ meaning }) => meaning);
  remember();
  arrivals = new Map([...arrivals].filter(([, at]) => at + wait > now));
  // An event has a phase only while its handlers run. A dialog is for reading, so its buttons always wait.
  const isCalledUp = Boolean(lastClick?.eventPhase);
  for (const { control, meaning, box } of places) {
    const isExpected = isCalledUp && !control.closest("dialog");
    if (!isExpected && !before.get(meaning)?.some((old) => holdsCentre(old.box, box)))
      arrivals.set(meaning, now);
    const arrivedAt = arrivals.get(meaning);
    if (arrivedAt !== undefined) holdBack(control, arrivedAt + wait - now);
  }
}

/** @param {DOMRect} outer @param {DOMRect} box */
function holdsCentre(outer, box) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

/** @param {HTMLElement} control @param {number} ms */
function holdBack(control, ms) {
  control.toggleAttribute("data-settling", true);
  clearTimeout(settleTimers.get(control));
  settleTimers.set(
    control,
    setTimeout(() => control.removeAttribute("data-settling"), ms),
  );
}

/** A held Enter would press each button that takes the focus in turn. @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  const { repeat, key, target } = event;
  if (repeat && key === "Enter" && target instanceof Element && !target.closest("[data-rapid]"))
    event.preventDefault();
}
