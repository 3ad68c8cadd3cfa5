"""Small datasets whose answers are known, and reading a report's page."""

import base64
import csv
import html
import re
from dataclasses import dataclass
from xml.etree import ElementTree

from tests.harness import BUILT_IN
from tests.harness.logs import recorded_lines

# It is markup, a formula for a spreadsheet and one for matplotlib, in a script that matplotlib's font lacks.
AWKWARD = "=<b>$\\x$</b>&'\"漢"
_NOON = "2030-01-{:02}T12:00:00.000Z"


def recorded_exports(folder):
    """Writes the release's logs as `KIND.ndjson`."""
    files = [folder / f"{kind}.ndjson" for kind in BUILT_IN]
    for file in files:
        file.write_bytes(b"".join(line + b"\n" for line in recorded_lines(file.stem, "format-1")))
    return files


def game_rows(number, *, kind="chess", variant="default", winner=0, moves=2, reason="mate", left_after=None):
    """One game of two people, by table. It is played on day `number` + 1, and move N takes N seconds."""
    key, at = {"kind": kind, "game": f"g{number}"}, _NOON.format(number % 28 + 1)
    times = dict.fromkeys(("created_at", "started_at", "ended_at", "last_activity_at"), at)
    game = {"options": "{}", "variant": variant, "status": "finished", "duration_ms": 90_000, "seats": 2}
    move = {"at": at, "made_by": "person", "legal": "[]", "command": '{"type":"MOVE"}', "chosen": None}
    seats = []
    for seat in range(2):
        left, won = left_after is not None and seat != winner, seat == winner
        seats.append(
            key
            | {"seat": seat, "player": f"p{seat}", "bot": False, "won": won, "credited": won, "left": left}
            | {"left_at": at if left else None, "left_after_moves": left_after if left else None}
        )
    return {
        "games": [key | game | times | {"moves": moves, "reason": reason, "rematch_of": None, "seed": None}],
        "seats": seats,
        "decisions": [
            key | {"version": n, "seat": n % 2, "player": f"p{n % 2}", "think_ms": 1000 * n} | move
            for n in range(1, moves + 1)
        ],
    }


def write_tables(folder, games):
    folder.mkdir(exist_ok=True)
    for name, [sample, *_] in game_rows(0).items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
            table = csv.DictWriter(file, sample)
            table.writeheader()
            table.writerows(row for game in games for row in game[name])
    return folder


@dataclass
class Figure:
    alt: str
    # What is written in the picture, and the rows of the table of its numbers.
    texts: list
    rows: list


def figures(page, section=None):
    """The plots of a page, or of one of its sections, by title."""
    if section:
        page = re.search(rf">{section}</h2>(.*?)</section>", page, re.DOTALL)[1]
    found = {}
    for figure in re.findall(r"<figure>(.*?)</figure>", page, re.DOTALL):
        alt, picture = re.search(r'<img alt="([^"]*)" src="[^",]*,([^"]*)">', figure).groups()
        svg = ElementTree.fromstring(base64.b64decode(picture))
        rows = [re.findall(r"<t[hd][^>]*>([^<]*)", row) for row in re.findall(r"<tr>(.*?)</tr>", figure)]
        found[html.unescape(re.search(r"<h3>([^<]*)</h3>", figure)[1])] = Figure(
            html.unescape(alt),
            [text.text for text in svg.iterfind(".//{*}text")],
            [[*map(html.unescape, row)] for row in rows[1:]],
        )
    return found
