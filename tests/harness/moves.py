"""The little of Minesweeper that these tests need."""

KIND = "minesweeper"
GAMES = f"/api/v1/games/{KIND}"
FEED = f"/api/v1/events/{KIND}"
CLASSIC = "/games/minesweeper"
RESTART = {"type": "RESTART"}


def flag(cell):
    """Cells count in reading order on the default board of 10 by 10."""
    return {"type": "FLAG", "row": cell // 10, "col": cell % 10}


def reveal(cell):
    return flag(cell) | {"type": "REVEAL"}


def flagged(snapshot):
    return {cell for cell, mark in enumerate("".join(snapshot["view"]["cells"])) if mark == "F"}


async def mines_of(analyst, stream):
    return (await analyst.feed(KIND, stream=stream, type="MinesLaid"))[-1]["data"]["mines"]


async def log_end(analyst):
    return max((line["position"] for line in await analyst.feed(KIND)), default=0)
