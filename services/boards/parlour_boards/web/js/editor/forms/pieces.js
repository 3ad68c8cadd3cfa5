/** What the forms for cities and for tiles share: adding, changing and deleting a piece. */

import { runOrToast } from "../controls.js";
import { placementOf } from "../documents.js";
import { openForm } from "./dialog.js";
import { savingChanges, savingNew } from "./saving.js";

/** @import { BoardDocument } from "../documents.js" */
/** @import { Draft } from "../draft.js" */
/** @import { Fields } from "./fields.js" */

/**
 * @param {Draft} draft @param {"tile" | "city"} kind @param {Fields} fields
 * @param {{piece?: {id: number, title: string}, position?: number,
 *   afterSaving?: () => Promise<void>}} options With no `piece`, the form adds one, at `position` if given.
 */
export function openPiece(draft, kind, fields, { piece, position, afterSaving = async () => {} }) {
  const plural = kind === "city" ? "cities" : "tiles";
  if (!piece) {
    const save = savingNew(draft, fields, async (values) => {
      const { id } = await draft.send("POST", `/${plural}`, values);
      // The piece exists by now, so the form must close whatever else fails, or Save would add it twice.
      await runOrToast(async () => {
        await afterSaving();
        if (position !== undefined)
          await draft.send("POST", "/positions", { position, ...placementOf(kind, id) });
      });
    });
    openForm(`New ${kind}`, fields.node, { save });
    return;
  }
  const path = `/${plural}/${piece.id}`;
  /** @param {BoardDocument} design */
  const partOf = (design) => design[plural].find(({ id }) => id === piece.id);
  openForm(`Edit ${kind}`, fields.node, {
    save: savingChanges(draft, fields, partOf, (changes) =>
      draft.send("PATCH", path, changes).then(afterSaving),
    ),
    removal: { name: piece.title, run: () => draft.change("DELETE", path) },
  });
}
