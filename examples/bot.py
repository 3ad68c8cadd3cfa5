"""Plays Jackaroo against the server's bot, at random: python examples/bot.py http://localhost:8080"""

import asyncio
import random
import sys

from parlour_client import JACKAROO, Client
from parlour_protocol.games import AddBot
from parlour_protocol.jackaroo import JackarooOptions


async def play(url: str) -> None:
    async with Client(url) as client:
        await client.guest("Randy")
        game = await client.games.create(JACKAROO, JackarooOptions(turn_seconds=0, bot_delay_ms=0))
        game = await client.games.send(JACKAROO, game.id, AddBot())
        async with client.socket() as socket, socket.watch(JACKAROO, game.id) as updates:
            async for update in updates:
                # Our own last move may have taken the game further than this update.
                if update.snapshot.version < game.version:
                    continue
                game = update.snapshot
                if game.result:
                    print(f"Game {game.id}: I {'won' if game.seat in game.result.winners else 'lost'}.")
                    return
                if game.legal:
                    game = await socket.send(JACKAROO, game.id, random.choice(game.legal))


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"))
