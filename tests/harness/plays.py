"""Games played through a real gateway, which between them make most kinds of event.

Each gives the game and its people's clients, by seat.
"""

import asyncio
import hashlib

from tests.harness import room

RESIGN = {"type": "RESIGN"}


async def sweep(players, game):
    """To the round's end, taking turns to open what the hint says."""
    while game["status"] != "finished":
        player = players[game["view"]["stats"]["clicks"] % len(players)]
        hint = (await player.act(game, {"type": "HINT"}))["view"]["hint"]
        game = await player.act(game, {"type": "REVEAL", "row": hint["row"], "col": hint["col"]})
    return game


async def minesweeper(ada, grace):
    """Two rounds of a no-guess game in co-op, with hints and a flag."""
    options = {"rows": 8, "cols": 12, "mines": 18, "noGuess": True, "coop": True}
    game = await ada.create("minesweeper", **options, revealOnEnd=True, allowSpectators=True)
    await grace.act(game, {"type": "JOIN", "entropy": "grace's luck"})
    for _ in range(2):
        await grace.act(game, {"type": "FLAG", "row": 0, "col": 0})
    await sweep([ada, grace], game)
    await grace.act(game, {"type": "CHAT", "text": "Again? ¡Sí!"})
    return await sweep([grace, ada], await ada.act(game, {"type": "RESTART"})), [ada, grace]


async def classic_session(visitor, session):
    """Two rounds, each clicked in reading order until it ends. Gives the stream's name."""
    for _ in range(2):
        (await visitor.post("/games/minesweeper/new", {"sessionId": session})).ok()
        for cell in range(100):
            click = {"sessionId": session, "row": cell // 10, "col": cell % 10}
            if (await visitor.post("/games/minesweeper/click", click)).ok()["status"] != "PLAYING":
                break
    return f"classic-{hashlib.sha256(session.encode()).hexdigest()}"


async def jackaroo(ada, grace, turns=20):
    """So many turns on `/api/v1`, and then a resignation."""
    players = [ada, grace]
    game = await ada.create("jackaroo", turnSeconds=0)
    game = await grace.act(game, {"type": "JOIN", "entropy": "grace's luck"})
    for _ in range(turns):
        mover = players[game["view"]["currentPlayerIndex"]]
        game = await mover.act(game, (await mover.read(game))["legal"][0])
    return await grace.act(game, RESIGN), players


async def jackaroo_in_a_room(ada, visitor, ruleset, seats):
    """To the end: one seat on `/api/v1`, one step by step on the room protocol, and bots in the rest."""
    game = await ada.create("jackaroo", playerCount=seats, ruleset=ruleset, turnSeconds=0, botDelayMs=0)
    socket = await room.entered(visitor, "JOIN_ROOM", roomCode=game["id"])
    for _ in range(seats - 2):
        await ada.act(game, {"type": "ADD_BOT"})
    game, _ = await asyncio.gather(room.play_legal(ada, game), socket.play())
    return game, [ada]


async def board(ada, name="Harbour"):
    """Made from a template, and then edited. Gives its id."""
    document = (await ada.post("/api/v1/boards", {"name": name, "template": "quick"})).ok(201)
    board_id, city = document["board"]["id"], document["cities"][0]["id"]
    (await ada.request("PATCH", f"/api/v1/boards/{board_id}/cities/{city}", json={"base_price": 70})).ok()
    return board_id


async def boards(ada, grace, board_id, rounds):
    """The first property on offer is auctioned. It is then traded, once an offer has been turned down."""
    players = [ada, grace]
    game = await ada.create("boards", boardId=board_id, maxRounds=rounds, turnSeconds=0)
    await grace.act(game, {"type": "JOIN", "entropy": "grace's luck"})
    await grace.act(game, {"type": "READY"})
    game = await ada.act(game, {"type": "START"})
    while game["status"] != "finished":
        view = game["view"]
        if view["phase"] == "buy" and not view["properties"]:
            game = await _auction_and_trade(players, game)
        else:
            mover = players[view["waitingFor"]]
            game = await mover.act(game, (await mover.read(game))["legal"][0])
    return game, players


async def _auction_and_trade(players, game):
    seat, place = game["view"]["waitingFor"], game["view"]["offer"]
    finder, bidder = players[seat], players[1 - seat]
    await finder.act(game, {"type": "DECLINE"})
    await bidder.act(game, {"type": "BID", "position": place, "amount": 10})
    await finder.act(game, {"type": "PASS"})
    for cash, answer in ((5, "REJECT_TRADE"), (50, "ACCEPT_TRADE")):
        terms = {"to": 1 - seat, "give": {"cash": cash}, "take": {"properties": [place]}}
        [trade] = (await finder.act(game, {"type": "PROPOSE_TRADE", **terms}))["view"]["trades"]
        game = await bidder.act(game, {"type": answer, "tradeId": trade["id"]})
    return game
