"""A backend runs a knockout for four of its users.

PARLOUR_BACKEND_TOKEN=$(parlour token backend) python examples/knockout.py http://localhost:8080
"""

import asyncio
import os
import sys
from contextlib import aclosing

from parlour_client import BOARDS, Client, ParlourError
from parlour_protocol.boards.game import BoardsOptions

# The backend's own ids for its users, and their names.
USERS = {"user-1": "Ada", "user-2": "Grace", "user-3": "Edsger", "user-4": "Barbara"}
OPTIONS = BoardsOptions(max_rounds=5)


async def run_knockout(url: str, token: str) -> None:
    async with Client(url, token) as client, asyncio.TaskGroup() as devices:
        sessions = {user: await client.backend.session(user, name) for user, name in USERS.items()}
        standing, position = [*USERS], 0
        for stage in ("semi-final", "final"):
            # Each game's id, and then the user who won it.
            winners: dict[str, str | None] = {}
            for pair in zip(standing[::2], standing[1::2], strict=True):
                seats = [sessions[user].player_id for user in pair]
                game = await client.backend.match(BOARDS, seats, OPTIONS, metadata={"stage": stage})
                winners[game.id] = None
                for user in pair:
                    devices.create_task(play(url, sessions[user].token, game.id))

            # A real backend stores `position` with what it made of each result, and so misses none.
            async with aclosing(client.backend.results(BOARDS, after=position, follow=True)) as results:
                async for result in results:
                    position = result.position
                    if result.id in winners:
                        # In a draw, the earlier seat goes through.
                        winner = winners[result.id] = max(result.seats, key=lambda seat: seat.won).external_id
                        names = " v ".join(USERS[seat.external_id] for seat in result.seats)
                        print(f"{result.metadata['stage']}: {names}: {USERS[winner]} wins")
                        if all(winners.values()):
                            break
            standing = [*winners.values()]
        print(f"{USERS[standing[0]]} is the champion.")


async def play(url: str, token: str, game: str) -> None:
    """Stands for a user's own device, to which the backend has given the token and the game's id."""
    async with Client(url, token) as client, client.socket() as socket, socket.watch(BOARDS, game) as updates:
        async for update in updates:
            snapshot = update.snapshot
            if snapshot.result:
                return
            if snapshot.view.waiting_for == snapshot.seat:
                # If the game has moved on meanwhile, another update is on its way.
                try:
                    await socket.send(BOARDS, game, snapshot.legal[0], expected_version=snapshot.version)
                except ParlourError as error:
                    if error.code != "VERSION_CONFLICT":
                        raise


if __name__ == "__main__":
    gateway = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"
    asyncio.run(run_knockout(gateway, os.environ["PARLOUR_BACKEND_TOKEN"]))
