/** Imports boards from a file, and reports what the import guessed or dropped. */

import { api } from "/static/js/api.js";
import { element } from "/static/js/dom.js";
import { pluralize } from "/static/js/plural.js";
import { errorMessage } from "/static/js/toast.js";
import { aside, button } from "./controls.js";
import { BOARDS } from "./documents.js";

/** @import { BoardDocument } from "./documents.js" */

/** @param {File} file */
async function importFile(file) {
  const name = file.name
    .replace(/\.[^.]*$/, "")
    .slice(0, 200)
    .trim();
  const { boards, warnings } = /** @type {{boards: BoardDocument[], warnings: string[]}} */ (
    await api("POST", `${BOARDS}/import`, { raw: file, query: name ? { name } : {} })
  );
  const links = boards.map(({ board }) =>
    element(
      "p",
      {},
      element("a", { href: `/editor?board=${board.id}` }, "Open ", element("bdi", {}, board.name)),
    ),
  );
  return [
    element(
      "h3",
      {},
      `Imported ${pluralize(boards.length, "board")}, with ${pluralize(warnings.length, "warning")}`,
    ),
    ...links,
    element("ul", { class: "warnings" }, ...warnings.map((warning) => element("li", {}, warning))),
  ];
}

/** @param {() => unknown} onImported */
export function createImporter(onImported) {
  const picker = element("input", { type: "file", hidden: "" });
  const report = element("div", { class: "panel report", role: "status" });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    report.replaceChildren(aside("Reading the file…"));
    try {
      report.replaceChildren(...(await importFile(file)));
      onImported();
    } catch (failure) {
      report.replaceChildren(
        element("h3", {}, "Nothing was imported"),
        element("p", { class: "problem" }, errorMessage(failure)),
      );
    }
    // Reset the input, or choosing the same file again after correcting it would fire no change event.
    picker.value = "";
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
