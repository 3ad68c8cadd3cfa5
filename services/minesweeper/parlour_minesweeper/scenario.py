"""How `parlour bench` plays: it opens random cells, flags a few, and restarts a round that has ended."""

import random

import msgspec

from parlour_engine.scenario import RawSnapshot, Scenario

_FLAGGING = 0.1


class _View(msgspec.Struct):
    status: str
    cells: list[str]


def _choose(snapshot: RawSnapshot) -> object:
    view = msgspec.json.decode(snapshot.view, type=_View)
    if view.status != "PLAYING":
        return {"type": "RESTART"}
    cell, mark = random.choice([each for each in enumerate("".join(view.cells)) if each[1] in "#F"])
    row, col = divmod(cell, len(view.cells[0]))
    flags = mark == "F" or random.random() < _FLAGGING
    return {"type": "FLAG" if flags else "REVEAL", "row": row, "col": col}


# Not one of the levels, which keeps these players off the leaderboards.
SCENARIO = Scenario({"rows": 10, "cols": 10, "mines": 10}, _choose, most_moves=100)
