"""What an opponent and a spectator get during play, held against the analyst's feed."""

import asyncio
import json

from tests.harness.room import KIND, entered, started


def faces(value):
    """Every card shown face up anywhere in some JSON, by id."""
    if isinstance(value, dict):
        if value.get("rank", "hidden") != "hidden" or value.get("suit", "hidden") != "hidden":
            return {value["id"]: (value["suit"], value["rank"])}
        value = list(value.values())
    return {id: face for each in value for id, face in faces(each).items()} if isinstance(value, list) else {}


def known(lines, seat, version):
    """The cards that this seat has held, or has seen played, by this version."""
    cards = []
    for line in lines[:version]:
        data = line["data"]
        if line["type"] == "CardsDealt" and seat is not None:
            cards += data["hands"][seat]
        elif line["type"] in ("CardPlayed", "CardBurnt") or (
            line["type"] == "BonusEarned" and data["seat"] == seat
        ):
            cards.append(data["card"])
    return faces(cards).keys()


async def test_no_state_event_or_old_version_shows_a_secret(player, stranger, visitor, analyst):
    game = await player.create(KIND, turnSeconds=0)
    sockets = {0: await player.watch(game), None: await stranger.watch(game)}
    room = await entered(visitor, "JOIN_ROOM", roomCode=game["id"])

    async def answer():
        while True:
            if legal := (await player.read(game))["legal"]:
                await player.act(game, legal[0])

    answering = asyncio.create_task(answer())
    await room.play(turns=6)
    answering.cancel()
    await asyncio.wait([answering])
    now = await player.read(game)
    for socket in sockets.values():
        await socket.reaches(now)
    await room.close()

    for seat, viewer in ((0, player), (None, stranger)):
        shown = [(update["snapshot"]["version"], update) for update in sockets[seat].updates(game)]
        shown += [(n, await viewer.read(game, version=n)) for n in range(1, now["version"] + 1)]
        shown += [(event["version"], event) for event in (await viewer.events(game))["events"]]
        lines = await analyst.feed(KIND, stream=game["id"])
        for version, sight in shown:
            assert faces(sight).keys() <= known(lines, seat, version)
        assert faces([sight for _, sight in shown]).keys() >= known(lines, seat, now["version"]) != set()
        text = json.dumps(shown)
        assert lines[0]["data"]["seed"] not in text
        assert room.token not in text + json.dumps(lines)
        assert not any(sight["data"].get("cards") for _, sight in shown if "data" in sight)
    assert faces(room.received).keys() <= known(lines, 1, len(lines))
    assert lines[0]["data"]["seed"] not in json.dumps(room.received)


async def test_a_card_that_is_only_selected_changes_nothing_for_the_others(gateways):
    host, guest = await started(*gateways)
    before = guest.state

    for card in host.hand:
        assert (await host.act("SELECT_CARD", cardId=card["id"]))["selectedCardId"] == card["id"]
        assert await guest.next() == {"type": "STATE_UPDATE", "state": before}


async def test_an_error_does_not_tell_anothers_card_from_none(gateways):
    host, guest = await started(*gateways)

    errors = [
        await host.ask("GAME_ACTION", action={"type": "SELECT_CARD", "cardId": id})
        for id in ("none", *(card["id"] for card in guest.hand))
    ]

    assert errors[0]["code"] == "INVALID_CARD"
    assert errors == [errors[0]] * 5


async def test_a_cards_id_says_nothing_of_its_face(gateways, analyst):
    decks = []
    for _ in range(2):
        host, _ = await started(*gateways)
        decks.append(faces(await analyst.feed(KIND, stream=host.code, type="DeckShuffled")))

    assert [len(deck) for deck in decks] == [52, 52]
    # Two shuffles agree on one card on average, and on twelve less than once in a hundred million.
    assert len(decks[0].items() & decks[1].items()) < 12
    in_id_order = [[face for _, face in sorted(deck.items())] for deck in decks]
    assert in_id_order[0] != in_id_order[1]
