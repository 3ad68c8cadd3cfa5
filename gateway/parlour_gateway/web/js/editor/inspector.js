/** The selected square, and what can be done to it. */

import { element } from "../dom.js";
import { aside, attempt, button, row } from "./controls.js";
import { fillingAt, inWords, squareAt, titleAt } from "./documents.js";
import { ACTIONS } from "./forms/action.js";
import { editCity, editOverride, editTile } from "./forms/pieces.js";

/** @import { Arranger } from "./arranger.js" */
/** @import { BoardDocument, Filling, Square } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand } from "./hand.js" */

/** @param {BoardDocument} design @param {Square} square */
function describe(design, { city, tile, override_action }) {
  const action = override_action ?? tile?.action;
  return [
    city
      ? `${design.groups[city.color_group]?.name ?? "No group"} · ${city.base_price}`
      : inWords(tile?.tile_type ?? ""),
    ...(action ? [`${ACTIONS[action.type]}${override_action ? " (here only)" : ""}`] : []),
  ].join(" · ");
}

/** @param {Draft} draft @param {Hand} hand @param {Arranger} arranger */
export function inspector(draft, hand, arranger) {
  const { design, isMine } = draft;
  const position = hand.selected;
  if (position === null || position >= design.board.track_length) {
    if (!isMine) return [aside("This is someone else's board. Make a copy to change it.")];
    const keys = [
      "Drag a piece to a square, or choose one and then the other. On the track, arrows move and ",
    ];
    return [aside(...keys, element("kbd", {}, "M"), " picks a square up.")];
  }
  const square = squareAt(design, position);
  const filling = fillingAt(design, position);
  const title = element(
    "h2",
    {},
    element("small", { class: "square-number" }, `Square ${position}`),
    element("bdi", {}, titleAt(design, position)),
  );
  const shown = square ? [title, aside(describe(design, square))] : [title];
  if (!isMine) return shown;

  /** @param {Filling | null} next */
  const refill = (next) => arranger.fill(position, next);
  /** @param {Filling} made */
  const place = (made) => attempt(() => refill(made));
  /** @type {Record<string, () => unknown>} */
  const deeds =
    square && filling
      ? {
          Edit: () => (square.city ? editCity(draft, square.city) : editTile(draft, square.tile)),
          Move: () => hand.hold(hand.liftable(position)),
          Action: () => editOverride(draft, filling, refill),
          Remove: () => refill(null),
        }
      : {
          "New city here": () => editCity(draft, undefined, place),
          "New tile here": () => editTile(draft, undefined, place),
        };
  const buttons = Object.entries(deeds).map(([label, run], index) =>
    button(label, run, { "data-key": `deed-${index}` }),
  );
  return [...shown, row(...buttons)];
}
