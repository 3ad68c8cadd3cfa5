"""The least that a client needs to show that a stack works, and a way to run `parlour`."""

import json
import subprocess
import urllib.request

from tests.harness.stack import PARLOUR, environment

GAMES = "/api/v1/games/minesweeper"
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def parlour(*arguments, env=None):
    command = [*PARLOUR, *map(str, arguments)]
    wide = {"COLUMNS": "200", "TERMINAL_WIDTH": "200"}
    return subprocess.run(
        command, env=environment(wide | (env or {})), capture_output=True, text=True, timeout=90
    )


def fetch(url, body=None, token=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    data = None if body is None else json.dumps(body).encode()
    with _DIRECT.open(urllib.request.Request(url, data, headers), timeout=15) as response:
        return response.read()


class Player:
    """A guest with one game of Minesweeper."""

    def __init__(self, url):
        self._token = json.loads(fetch(f"{url}/api/v1/guests", {}))["token"]
        self.game = json.loads(fetch(url + GAMES, {}, self._token))
        self._url = f"{url}{GAMES}/{self.game['id']}"

    def send(self, kind, row, col):
        command = {"type": kind, "row": row, "col": col}
        self.game = json.loads(fetch(f"{self._url}/commands", command, self._token))
        return self.game

    def stored(self):
        return json.loads(fetch(self._url, token=self._token))

    def play_to_the_end(self):
        while (view := self.game["view"])["status"] == "PLAYING":
            row = next(index for index, cells in enumerate(view["cells"]) if "#" in cells)
            self.send("REVEAL", row, view["cells"][row].index("#"))
        return view["status"]
