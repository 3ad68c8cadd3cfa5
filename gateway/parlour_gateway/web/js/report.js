/** The dialog that reports a chat line, a name or a board to the moderators. */

import { api } from "./api.js";
import { element } from "./dom.js";
import { whenAccounts } from "./kinds.js";
import { actionButton } from "./table/components.js";
import { askInDialog } from "./table/confirm.js";
import { toast } from "./toast.js";

/** @import { Snapshot } from "./wire.js" */
/** @typedef {{label: string, subject: Record<string, unknown>}} Reportable */

export const MAX_REASON_LENGTH = "1000";

/**
 * The name on a seat. The version pins it, in case the seat changes hands.
 * @param {Pick<Snapshot<unknown>, "kind" | "id" | "version">} game @param {number} seat
 */
export const nameSubject = ({ kind, id, version }, seat) => ({ type: "name", kind, game: id, seat, version });

/** @param {string} title @param {Reportable[]} choices The first is chosen to begin with. */
export async function report(title, choices) {
  const subject = element("select", {}, ...choices.map(({ label }) => new Option(label)));
  const reason = element("textarea", {
    class: "report-reason",
    required: "",
    maxlength: MAX_REASON_LENGTH,
    rows: "3",
    dir: "auto",
  });
  const isSent = await askInDialog({
    title,
    text: "A moderator will read this. Whoever you report is not told who reported them.",
    fields: [element("label", {}, "What to report", subject), element("label", {}, "What is wrong?", reason)],
    action: "Send report",
    run: () =>
      api("POST", "/api/v1/reports", {
        body: { subject: choices[subject.selectedIndex]?.subject, reason: reason.value.trim() },
      }),
  });
  if (isSent) toast("Thank you. Your report has been sent.");
}

/** A button that opens the dialog. It stays hidden on a server with no moderators. @param {string} label @param {Reportable[]} choices */
export function reportButton(label, choices) {
  const button = actionButton(label, () => report(label, choices), "quiet");
  button.hidden = true;
  whenAccounts(() => button.removeAttribute("hidden"));
  return button;
}
