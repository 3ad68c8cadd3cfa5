// Works the editor through its controls, from inside the page, where a step costs no round trip.
() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const topmost = () => all("dialog[open]").at(-1) ?? document;
  const square = (position) => document.querySelector(`.track-square[data-position="${position}"]`);
  const nameOf = (each) =>
    each.matches(".piece") ? `Place ${each.querySelector("bdi").textContent}` : each.textContent;
  const button = (label) => all("button", topmost()).find((each) => (each.ariaLabel ?? nameOf(each)) === label);
  const fields = (label) =>
    all("label", topmost()).flatMap((each) => (each.firstChild.textContent === label ? each.control : []));
  const chosen = (label) => fields(label).map((select) => select.selectedOptions[0].text);
  const tick = () => new Promise((resolve) => setTimeout(resolve));

  async function press(label) {
    button(label).click();
    // A button is busy until its handler's promise has settled.
    await null;
  }

  function fill(label, value) {
    const [field] = fields(label);
    field.value = field.options ? [...field.options].find(({ text }) => text === value).value : value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** Opens a form, reads it, and closes it. */
  async function look(opener, read) {
    await press(opener);
    const seen = read();
    await press("Cancel");
    return seen;
  }

  return {
    /**
     * A step is a square to click, a button to press or fields to fill. Agrees to any question, and resolves
     * to "" once the board has been redrawn, or else to the editor's complaint.
     */
    async perform(steps) {
      const drawn = square(0);
      for (const step of steps) {
        if (typeof step === "number") square(step).click();
        else if (typeof step === "string") await press(step);
        else for (const [label, value] of Object.entries(step)) fill(label, value);
      }
      for (const deadline = Date.now() + 20_000; Date.now() < deadline; await tick()) {
        document.querySelector("dialog[open] [value=agreed]")?.click();
        const complaint = document.querySelector("dialog .problem:not(:empty), .toast");
        if (complaint) return complaint.textContent;
        if (!drawn.isConnected && !document.querySelector("dialog")) return "";
      }
      return "Nothing happened.";
    },

    /** Each square's title, group or type, and own destination; and the destinations of the chance cards. */
    async shown() {
      const squares = [];
      for (const position of all(".track-square").keys()) {
        const { title, dataset } = square(position);
        if (dataset.type === "EMPTY") {
          squares.push(null);
          continue;
        }
        square(position).click();
        const [kind] = await look("Edit", () => chosen(dataset.type === "CITY" ? "Group" : "Type"));
        squares.push([title, kind, await look("Action", () => chosen("Square"))]);
      }
      await press("Decks");
      return [squares, await look("Edit chance", () => chosen("Square"))];
    },
  };
};
