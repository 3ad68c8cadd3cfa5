/** The inspector panel: the selected square's details and actions. */

import { element } from "/static/js/dom.js";
import { describeAction, USUAL_ACTIONS } from "./actions.js";
import { aside, button, row } from "./controls.js";
import { humanize, squareAt, titleAt } from "./documents.js";
import { editCity } from "./forms/city.js";
import { editOverride, editTile } from "./forms/tile.js";
import { place } from "./placing.js";

/** @import { BoardDocument, Square } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @import { EditorSelection } from "./selection.js" */

/** @param {BoardDocument} design @param {Square} square */
function describe(design, { city, tile, override_action }) {
  const action = override_action ?? tile?.action ?? USUAL_ACTIONS[tile?.tile_type ?? ""];
  return [
    city
      ? `${design.groups[city.color_group]?.name ?? "No group"} · ${city.base_price}`
      : humanize(tile?.tile_type ?? ""),
    ...(action ? [`${describeAction(design, action)}${override_action ? " (here only)" : ""}`] : []),
  ].join(" · ");
}

/** @param {Draft} draft @param {EditorSelection} selection */
export function inspector(draft, selection) {
  const { design, isMine } = draft;
  const position = selection.selected;
  if (position === null || position >= design.board.track_length) {
    if (!isMine) return [aside("This is someone else's board. Make a copy to change it.")];
    const keys = [
      "Drag a piece to a square, or choose one and then the other. On the track, arrows move and ",
    ];
    return [aside(...keys, element("kbd", {}, "M"), " picks a square up.")];
  }
  const square = squareAt(design, position);
  const title = element(
    "h2",
    {},
    element("small", { class: "square-number" }, `Square ${position}`),
    element("bdi", {}, titleAt(design, position)),
  );
  const shown = square ? [title, aside(describe(design, square))] : [title];
  if (!isMine) return shown;

  /** @type {Record<string, () => unknown>} */
  const actions = square
    ? {
        Edit: () => (square.city ? editCity(draft, square.city) : editTile(draft, square.tile)),
        Move: () => selection.hold(selection.movableAt(position)),
        Action: () => editOverride(draft, position),
        Remove: () => place(draft, position, null),
      }
    : {
        "New city here": () => editCity(draft, undefined, position),
        "New tile here": () => editTile(draft, undefined, position),
      };
  const buttons = Object.entries(actions).map(([label, run], index) =>
    button(label, run, { "data-key": `deed-${index}` }),
  );
  return [...shown, row(...buttons)];
}
