/** The stats page. */

import { boardFigures, listBoards } from "/static/games/boards/stats.js";
import { byId } from "../dom.js";
import { mountShell } from "../shell.js";
import { toastError } from "../toast.js";
import { mountCard } from "./figures.js";
import { fastest, record } from "./record.js";
import { jackarooSeats } from "./seats.js";

const choice = (/** @type {string} */ id) => byId(id, HTMLSelectElement);

mountShell();
mountCard("record", record);
mountCard("fastest", () => fastest(choice("level").value, choice("no-guess").value));
mountCard("seats", jackarooSeats);
mountCard("boards", () => boardFigures(choice("board").value));
listBoards(choice("board")).catch(toastError);
