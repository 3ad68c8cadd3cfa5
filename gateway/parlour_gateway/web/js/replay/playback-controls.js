/** The replay's playback controls: slider, step buttons, play and speed. */

import { element, icon, setText } from "../dom.js";
import { toastError } from "../toast.js";

const STEP_MS = 1_000;
const SPEEDS = [0.5, 1, 2, 4, 8];

/**
 * The page calls `draw` with each step that it has shown.
 * @param {number} count The number of steps. @param {(index: number) => Promise<void>} seek
 */
export function createPlaybackControls(count, seek) {
  const last = count - 1;
  const slider = element("input", { type: "range", min: "0", max: String(last), "aria-label": "Step" });
  const counter = element("span", { class: "replay-place" });
  const speeds = SPEEDS.map((times) => new Option(`${times}×`, String(times), times === 1, times === 1));
  const speed = element("select", { "aria-label": "Speed" }, ...speeds);
  const backwards = [
    control("first", "First step", () => jump(0)),
    control("back", "Previous step", () => jump(slider.valueAsNumber - 1)),
  ];
  const forwards = [
    control("forward", "Next step", () => jump(slider.valueAsNumber + 1)),
    control("last", "Last step", () => jump(last)),
  ];
  const toggle = control("play", "Play", () => (run ? setRun(null) : play()));
  toggle.classList.replace("quiet", "primary");
  /**
   * Identifies the running playback loop, or is null when paused. A loop stops once this no longer holds its
   * symbol.
   * @type {symbol | null}
   */
  let run = null;

  /** @param {symbol | null} next */
  function setRun(next) {
    run = next;
    toggle.title = toggle.ariaLabel = run ? "Pause" : "Play";
    toggle.replaceChildren(icon(run ? "pause" : "play"));
  }

  /** The step on show, which the slider runs ahead of while another loads. */
  let shown = 0;

  /** @param {number} index */
  function draw(index) {
    shown = index;
    setText(counter, `${index + 1} of ${count}`);
  }

  /** @param {number} index The slider clamps it to the valid range. */
  function point(index) {
    slider.value = String(index);
    const at = slider.valueAsNumber;
    slider.ariaValueText = `Step ${at + 1} of ${count}`;
    // Not `disabled`, which would lose keyboard focus at the first or last step.
    for (const button of backwards) button.ariaDisabled = String(at === 0);
    for (const button of forwards) button.ariaDisabled = String(at === last);
    return at;
  }

  /** @param {number} index */
  async function go(index) {
    await seek(point(index)).catch((cause) => {
      setRun(null);
      point(shown);
      toastError(cause);
    });
  }

  /** @param {number} index */
  function jump(index) {
    setRun(null);
    return go(index);
  }

  async function play() {
    const thisRun = Symbol("run");
    setRun(thisRun);
    let next = slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1;
    while (run === thisRun && next < last) {
      await Promise.all([
        go(next++),
        new Promise((resolve) => setTimeout(resolve, STEP_MS / Number(speed.value))),
      ]);
    }
    if (run === thisRun) await jump(last);
  }

  slider.oninput = () => jump(slider.valueAsNumber);
  listenToKeys({ ArrowLeft: backwards[1], ArrowRight: forwards[0], " ": toggle });

  const buttons = element("div", { class: "replay-buttons" }, ...backwards, toggle, ...forwards);
  const attributes = {
    class: "replay-playback",
    role: "group",
    "aria-label": "Replay controls",
    "data-rapid": "",
  };
  return { root: element("div", attributes, buttons, slider, counter, speed), jump, draw };
}

/** @param {Record<string, HTMLElement | undefined>} buttons The button that each key presses. */
function listenToKeys(buttons) {
  // A board or a list has its own use for the arrows, but only for someone who tabbed to it.
  let hasTabbed = false;
  addEventListener("pointerdown", () => {
    hasTabbed = false;
  });
  addEventListener(
    "keydown",
    (press) => {
      const { key, target, altKey, ctrlKey, metaKey } = press;
      hasTabbed ||= key === "Tab";
      if (altKey || ctrlKey || metaKey || !(target instanceof Element) || target.closest("dialog")) return;
      const hasOwnUse =
        key === " "
          ? target.closest("button, select, summary")
          : hasTabbed && target.closest(".table-stage, select");
      if (hasOwnUse || !buttons[key]) return;
      press.preventDefault();
      press.stopPropagation();
      buttons[key].click();
    },
    { capture: true },
  );
}

/** @param {string} iconName @param {string} label @param {() => unknown} press */
function control(iconName, label, press) {
  const button = element(
    "button",
    { class: "button quiet square", "aria-label": label, title: label },
    icon(iconName),
  );
  button.onclick = press;
  return button;
}
