/** Imports a file: first a preview, under a mapping that the designer can change, and then for real. */

import { api } from "/static/js/api.js";
import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { errorMessage } from "/static/js/toast.js";
import { aside, button, keepingFocus, row } from "./controls.js";
import { BOARDS } from "./documents.js";
import { previewBoard } from "./import-board.js";
import { mappingChoosers } from "./import-mapping.js";

/** @import { BoardDocument } from "./documents.js" */
/** @import { FilledIn } from "./import-board.js" */
/** @import { Reading } from "./import-mapping.js" */

/**
 * @typedef {Reading & {boards: BoardDocument[], warnings: string[], defaults: FilledIn[],
 *   refusal: string | null, suggested: string[]}} Preview
 */

const MAX_FILE_BYTES = 2 * 1024 * 1024;

/** @param {string} route @param {File} file @param {string[]} map */
async function send(route, file, map) {
  const name = file.name
    .replace(/\.[^.]*$/, "")
    .slice(0, 200)
    .trim();
  return /** @type {Preview} */ (
    await api("POST", BOARDS + route, { raw: file, query: { name: name || null, map } })
  );
}

/** @param {string[]} warnings */
function warningList(warnings) {
  const items = warnings.map((warning) => element("li", {}, warning));
  return element("ul", { class: "warnings", tabindex: "0", "aria-label": "Warnings" }, ...items);
}

/** @param {Preview} imported */
function importReport({ boards, warnings }) {
  const counts = `${pluralize(boards.length, "board")}, with ${pluralize(warnings.length, "warning")}`;
  const links = boards.map(({ board }) =>
    element(
      "p",
      {},
      element("a", { href: `/editor?board=${board.id}` }, "Open ", element("bdi", {}, board.name)),
    ),
  );
  return [element("h2", { role: "status" }, `Imported ${counts}`), ...links, warningList(warnings)];
}

/** @param {() => unknown} onImported */
export function createImporter(onImported) {
  const picker = element("input", { type: "file", hidden: "" });
  const report = element("section", { class: "panel report", "aria-label": "Import" });
  /** @type {Preview} What the choosers show. A mapping that cannot be used leaves it in place. */
  let shown;
  let latest = 0;

  /** @param {File} file @param {string[]} mapping */
  async function preview(file, mapping) {
    const request = ++latest;
    // Until the answer comes, the button would import under the mapping before this one.
    report.querySelector(".primary")?.setAttribute("disabled", "");
    const answer = await send("/import/preview", file, mapping).catch((failure) => ({
      ...shown,
      ...refused(errorMessage(failure)),
    }));
    if (request !== latest) return;
    shown = answer;
    keepingFocus(report, () => draw(file, mapping));
  }

  /** @param {File} file @param {string[]} mapping */
  function draw(file, mapping) {
    const { boards, refusal, suggested, defaults } = shown;
    const change = (/** @type {string[]} */ changed) => preview(file, changed);
    const store = async () => {
      const imported = await send("/import", file, mapping);
      report.replaceChildren(...importReport(imported));
      onImported();
    };
    const cancel = () => {
      latest += 1;
      report.replaceChildren();
    };
    const primary = { class: "button primary", "data-key": "import" };
    const buttons = [
      boards.length ? button(`Import ${pluralize(boards.length, "board")}`, store, primary) : "",
      suggested.length ? button("Try the likeliest", () => change(suggested), primary) : "",
      mapping.length ? button("Start over", () => change([]), { "data-key": "start-over" }) : "",
      button("Cancel", cancel),
    ];
    report.replaceChildren(
      element("h2", {}, "Preview of ", element("bdi", {}, file.name)),
      refusal
        ? element("p", { class: "problem", role: "alert" }, refusal)
        : aside("Nothing is stored until you import it."),
      row(...buttons),
      ...mappingChoosers(shown, mapping, change),
      ...boards.map((design, index) =>
        previewBoard(
          design,
          defaults.filter(({ board }) => board === index),
        ),
      ),
      warningList(shown.warnings),
    );
  }

  picker.onchange = async () => {
    const chosen = picker.files?.[0];
    // Reset the input, or choosing the same file again after correcting it would fire no change event.
    picker.value = "";
    if (!chosen) return;
    report.replaceChildren(aside("Reading the file…"));
    // A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile.
    const file = new File([await chosen.slice(0, MAX_FILE_BYTES + 1).arrayBuffer()], chosen.name);
    shown = { columns: [], types: [], sheets: [], header: null, ...refused(null) };
    await preview(file, []);
  };
  return {
    control: element(
      "span",
      {},
      button("Import a file", () => picker.click()),
      picker,
    ),
    report,
  };
}

/** @param {string | null} refusal */
function refused(refusal) {
  return { refusal, boards: [], warnings: [], defaults: [], suggested: [] };
}
