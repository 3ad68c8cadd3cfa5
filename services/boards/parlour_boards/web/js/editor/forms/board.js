/** Making boards, and changing one's name, size and theme. */

import { api } from "/static/js/api.js";
import { leaveFor } from "/static/js/busy.js";
import { bidiIsolate } from "/static/js/dom.js";
import { BOARDS, humanize, titleAt } from "../documents.js";
import { openForm } from "./dialog.js";
import { dropdown, follow, note, number, record, TITLE, text, textArea } from "./fields.js";
import { savingChanges } from "./saving.js";

/** @import { BoardDocument, Catalogue } from "../documents.js" */
/** @import { Draft } from "../draft.js" */

const SIZE = { required: "", min: "3", max: "25" };
const TRACK = { min: "4", max: "625", placeholder: "4 × Size" };
const ABOUT_SIZE =
  "Size is the number of squares along each side, counting one of its corners. " +
  "The track has 4 × Size squares, unless Track length gives another number, up to Size × Size.";

/** @param {number} size */
const usualLength = (size) => Math.min(4 * size, size ** 2);

/** @param {number} size @param {number} [length] */
function sizeFields(size, length) {
  const [sizeField, lengthField] = [number("Size", size, SIZE), number("Track length", length, TRACK)];
  if (length === usualLength(size))
    follow(sizeField, lengthField, () => usualLength(sizeField.read() ?? size));
  const track_length = { node: lengthField.node, read: () => lengthField.read() ?? null };
  return { size: sizeField, track_length, about: note(ABOUT_SIZE) };
}

/**
 * Refuses a track that would not be as long as was asked. The API would lengthen one that is too short.
 * @param {Record<string, any>} header @param {number} last The last filled square.
 * @param {string} title What stands there. @param {string} advice
 */
function requireFit({ size, track_length }, last, title, advice) {
  const length = track_length ?? usualLength(size);
  if (length > size ** 2) throw new Error(`With Size ${size}, Track length can be at most ${size ** 2}.`);
  const reason = `square ${last} holds “${bidiIsolate(title)}”`;
  if (length <= last) throw new Error(`Track length must be at least ${last + 1}, as ${reason}. ${advice}`);
}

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
    ...(model ? {} : sizeFields(6)),
    theme: themeField(catalogue, model?.theme),
  });
  openForm("New board", fields.node, {
    submit: "Create",
    save: () => {
      const header = fields.read();
      if (!model)
        requireFit(header, 3 * header.size - 1, "Go to Prison", "A smaller Size allows a shorter track.");
      return create({ template, ...header });
    },
  });
}

/** @param {Draft} draft @param {Catalogue} catalogue */
export function editBoard(draft, catalogue) {
  const { board } = draft.design;
  const fields = record({
    name: text("Name", board.name, { ...TITLE, class: "long" }),
    ...sizeFields(board.size, board.track_length),
    theme: themeField(catalogue, board.theme),
    description: textArea("Description", board.description),
  });
  const save = savingChanges(
    draft,
    fields,
    (design) => design.board,
    (changes, stored) => {
      // Left out, the length might change with the size, whatever the form shows.
      const header = "size" in changes ? { track_length: stored.track_length, ...changes } : changes;
      const last = draft.design.positions.at(-1)?.position ?? 0;
      requireFit({ ...stored, ...header }, last, titleAt(draft.design, last), "Move or remove it first.");
      return draft.send("PATCH", "", header);
    },
  );
  const run = () => draft.deleteBoard().then(() => leaveFor("/editor"));
  const warning = "This cannot be undone. Games on the board keep their own copy.";
  openForm("Board settings", fields.node, { save, removal: { name: board.name, run, warning } });
}
