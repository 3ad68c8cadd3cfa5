"""A game's real page on the real rules, with the game held in memory, so that a test can set any position."""

import json
import re
from datetime import UTC, datetime, timedelta

from parlour_boards.game import views as boards_views
from parlour_engine.core.views import scene
from parlour_protocol.errors import Refusal
from tests.e2e.browser.table_page import shows

# Each game that is shown gets versions of its own, above those of the one before.
VERSIONS_A_GAME = 10_000


class StagedTable:
    """Answers the page's socket as the gateway would, for the player who created the game."""

    def __init__(self, page):
        self.page = page
        self.commands = []
        self.held = None
        self._offset = 0

    async def open(self, path, game):
        self.game, self._told = game, len(game.records)
        await self.page.route_web_socket("**/api/v1/ws", self._connect)
        await self.page.route(re.compile("/game/(board|events|exits)", re.IGNORECASE), self._answer)
        await self.page.goto(f"{path}?game=game")
        await shows(self.page, self._snapshot())
        return self

    async def show(self, game):
        """Puts another position on the table."""
        self.game, self._told = game, 0
        self._offset += VERSIONS_A_GAME
        self.commands.clear()
        await self.update()

    async def update(self):
        """Tells the page what has happened to the game, and waits until it is drawn."""
        self._push()
        await shows(self.page, self._snapshot())

    async def release(self):
        """Carries out the commands that came while `held` was a list."""
        held, self.held = self.held or [], None
        for message in held:
            self._carry_out(message)
        await self.update()

    @property
    def _player(self):
        return self.game.records[0].actor

    def _push(self):
        self._send(type="UPDATE", snapshot=self._snapshot(), events=self._events(self._told))
        self._told = len(self.game.records)

    def _snapshot(self):
        shown, now = self.game.snapshot(self.game.match.seat_of(self._player)), datetime.now(UTC)
        return shown | {
            "version": shown["version"] + self._offset,
            "lastActivityAt": now.isoformat(),
            "deadline": shown["deadline"] and (now + timedelta(minutes=1)).isoformat(),
        }

    def _events(self, after):
        return [each | {"version": each["version"] + self._offset} for each in self.game.events(0, after)]

    def _connect(self, socket):
        self._socket = socket
        socket.on_message(lambda frame: self._receive(json.loads(frame)))

    def _send(self, **message):
        self._socket.send(json.dumps(message))

    def _receive(self, message):
        if message["type"] in ("HELLO", "PING"):
            self._send(type="WELCOME" if message["type"] == "HELLO" else "PONG")
        elif message["type"] != "COMMAND":
            self._send(type="RESULT", ref=message["ref"], snapshot=self._snapshot())
        else:
            self.commands.append(message["command"])
            self._carry_out(message) if self.held is None else self.held.append(message)

    def _carry_out(self, message):
        try:
            self.game.command(self._player, **message["command"])
        except Refusal as refusal:
            self._send(type="ERROR", ref=message["ref"], code=refusal.code, message=str(refusal))
        else:
            self._send(type="RESULT", ref=message["ref"], snapshot=self._snapshot())
            self._push()

    async def _answer(self, route):
        game, url = self.game, route.request.url
        if url.endswith("/board"):
            board = boards_views.board(game.state, scene(game.rules, game.match))
            await route.fulfill(body=board.to_json())
        else:
            await route.fulfill(json={"events": self._events(0), "more": False})
