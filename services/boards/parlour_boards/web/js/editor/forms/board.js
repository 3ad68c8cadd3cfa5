/** Making boards, and changing one's name, size and theme. */

import { api } from "/static/js/api.js";
import { leaveFor } from "/static/js/busy.js";
import { BOARDS, humanize } from "../documents.js";
import { openForm } from "./dialog.js";
import { dropdown, number, record, TITLE, text, textArea } from "./fields.js";
import { changesIn } from "./pieces.js";

/** @import { BoardDocument, Catalogue } from "../documents.js" */
/** @import { Draft } from "../draft.js" */

const SIZE = { required: "", min: "3", max: "25" };
const TRACK = { min: "4", max: "625", placeholder: "4 × the size" };

/** @param {Catalogue} catalogue @param {string} [theme] */
function themeField(catalogue, theme) {
  return dropdown(
    "Theme",
    theme,
    Object.fromEntries(catalogue.themes.map(({ name }) => [name, humanize(name)])),
  );
}

/** @param {object} body */
async function create(body) {
  const { board } = /** @type {BoardDocument} */ (await api("POST", BOARDS, { body }));
  leaveFor(`/editor?board=${board.id}`);
}

/** @param {number} id */
export function copyBoard(id) {
  return create({ copy_of: id });
}

/**
 * Opens the form for a new board, which is blank unless a template is named.
 * @param {Catalogue} catalogue @param {string} [template]
 */
export function newBoard(catalogue, template) {
  const model = template ? catalogue.templates[template] : undefined;
  const fields = record({
    name: text("Name", model?.name, { ...TITLE, class: "long" }),
    ...(model ? {} : { size: number("Size", 6, SIZE), track_length: number("Track length", "", TRACK) }),
    theme: themeField(catalogue, model?.theme),
  });
  openForm("New board", fields.node, {
    submit: "Create",
    save: () => create({ template, ...fields.read() }),
  });
}

/** @param {Draft} draft @param {Catalogue} catalogue */
export function editBoard(draft, catalogue) {
  const { board } = draft.design;
  const length = number("Track length", board.track_length, TRACK);
  const fields = record({
    name: text("Name", board.name, { ...TITLE, class: "long" }),
    size: number("Size", board.size, SIZE),
    track_length: { node: length.node, read: () => length.read() ?? null },
    theme: themeField(catalogue, board.theme),
    description: textArea("Description", board.description),
  });
  const changes = changesIn(fields);
  openForm("Board settings", fields.node, {
    save: () => draft.change("PATCH", "", changes()),
    remove: async () => {
      await draft.send("DELETE", "");
      leaveFor("/editor");
    },
  });
}
