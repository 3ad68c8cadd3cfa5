/** The forms for a tile, and for the action of a single square. */

import { ACTIONS, describeAction, USUAL_ACTIONS } from "../actions.js";
import { humanize, placementAt } from "../documents.js";
import { isSame } from "../merge.js";
import { pieceAt } from "../targets.js";
import { actionField } from "./action.js";
import { openForm } from "./dialog.js";
import { dropdown, record, TITLE, text, textArea } from "./fields.js";
import { openPiece } from "./pieces.js";
import { savingChanges } from "./saving.js";

/** @import { Action, BoardDocument, Tile } from "../documents.js" */
/** @import { Draft } from "../draft.js" */

/** Whether a tile can take a new type and keep its action. @param {string} type @param {Action} action */
function suits(type, action) {
  const usual = USUAL_ACTIONS[type];
  return type === "CUSTOM" || (usual?.type === action.type && usual.deck === action.deck);
}

/**
 * The fields for a tile's type and its action. A new type brings its own action, unless the designer has
 * just chosen one.
 * @param {BoardDocument} design @param {Tile} [tile]
 */
function typeAndAction(design, tile) {
  const types = Object.fromEntries(Object.keys(design.theme.tiles).map((type) => [type, humanize(type)]));
  const type = dropdown("Type", tile?.tile_type ?? "CUSTOM", types);
  /** @param {unknown} action */
  const fieldFor = (action) => {
    const usual = `What its type does (${describeAction(design, USUAL_ACTIONS[type.read()])})`;
    return actionField(design, "Action", action, { "": usual, ...ACTIONS });
  };
  let field = fieldFor(tile?.action);
  let offered = field.read();
  let isChosen = false;
  type.node.onchange = () => {
    isChosen ||= !isSame(field.read(), offered);
    const stays = tile?.action && (type.read() === tile.tile_type || suits(type.read(), tile.action));
    const { node, read } = field;
    field = fieldFor(isChosen ? read() : stays && tile.action);
    offered = field.read();
    node.replaceWith(field.node);
  };
  return { tile_type: type, action: { node: field.node, read: () => field.read() } };
}

/** @param {Draft} draft @param {Tile} [tile] @param {number} [position] Where a new tile is put. */
export function editTile(draft, tile, position) {
  const fields = record({
    title: text("Title", tile?.title, TITLE),
    ...typeAndAction(draft.design, tile),
    description: textArea("Description", tile?.description),
  });
  openPiece(draft, "tile", fields, { piece: tile, position });
}

/** @param {Draft} draft @param {number} position */
export function editOverride(draft, position) {
  const piece = pieceAt(draft.design, position);
  /** @param {BoardDocument} design */
  const partOf = (design) =>
    (pieceAt(design, position) === piece && placementAt(design, position)) || undefined;
  const options = { "": "Nothing of its own", ...ACTIONS };
  const fields = record({
    override_action: actionField(draft.design, "Action", partOf(draft.design)?.override_action, options),
  });
  openForm("Action on this square only", fields.node, {
    save: savingChanges(draft, fields, partOf, (changes, stored) =>
      draft.send("PUT", `/positions/${position}`, { ...stored, ...changes }),
    ),
  });
}
