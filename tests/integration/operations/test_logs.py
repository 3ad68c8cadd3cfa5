import json
import secrets

from tests.harness import BUILT_IN
from tests.harness.moves import CLASSIC, KIND, flag, reveal
from tests.harness.room import started
from tests.harness.waiting import until


def lines(stack, name, **fields):
    whole = stack.logs(name).split("\n")[:-1]
    mentioning = (line for line in whole if all(str(value) in line for value in fields.values()))
    return [line for line in map(json.loads, mentioning) if fields.items() <= line.items()]


async def logged(stack, name, **fields):
    return (await until(lambda: lines(stack, name, **fields)))[0]


async def assert_both_log(stack, request_id, snapshot):
    for name in ("gateway", KIND):
        line = await logged(stack, name, event="action", requestId=request_id)
        assert (line["game"], line["version"]) == (snapshot["id"], snapshot["version"])


async def test_a_request_id_follows_a_command_to_its_service(stack, player):
    game, own = await player.create(KIND), f"client-{secrets.token_hex(4)}"
    ids = []
    for headers in ({}, {"X-Request-Id": own}, {"X-Request-Id": 'not "fit" for logs'}):
        answer = await player.attempt(game, flag(0), headers=headers)
        ids.append(answer.headers["X-Request-Id"])
        await assert_both_log(stack, ids[-1], answer.ok())
        assert (await logged(stack, "gateway", event="request", requestId=ids[-1]))["status"] == 200
    assert ids[1] == own
    assert ids[2].isalnum()
    assert len(set(ids)) == 3


async def test_a_socket_is_logged_and_each_of_its_messages_has_an_id(stack, player):
    game, own = await player.create(KIND), f"socket-{secrets.token_hex(4)}"
    socket = await player.socket(headers={"X-Request-Id": own})
    for number in (2, 3):
        await assert_both_log(stack, f"{own}/{number}", await socket.act(game, flag(0)))
    await socket.close()
    assert (await logged(stack, "gateway", event="socket opened", requestId=own))["address"] == "127.0.0.1"
    closed = await logged(stack, "gateway", event="socket closed", requestId=own)
    assert (closed["messages"], closed["code"]) == (3, 1000)


async def test_logs_are_json_and_hold_no_secret(stack, visitor, player, analyst):
    session, forged = secrets.token_hex(12), secrets.token_hex(12)
    (await visitor.post(f"/api{CLASSIC}/new", {"sessionId": session})).ok()
    (await visitor.post(f"/api{CLASSIC}/click", {"sessionId": session, "row": 0, "col": 0})).ok()
    assert (await visitor.holding(forged).get("/api/v1/players/me/record", token=forged)).status == 401
    assert (await visitor.get(f"/{forged}")).status == 404
    game = await player.create(KIND)
    await (await player.watch(game)).act(game, reveal(0))
    seats = await started(visitor, visitor)
    mover = seats[seats[0].state["currentPlayerIndex"]]
    await mover.act("SELECT_CARD", cardId=mover.hand[0]["id"])
    created = [(await analyst.feed(each["kind"], stream=each["id"]))[0] for each in (game, mover.game)]
    # Each process writes in order, so its last line shows that the others are out.
    for url in stack.gateway_urls:
        last = (await player.at(url).attempt(game, flag(99))).headers["X-Request-Id"]
        await logged(stack, "gateway", requestId=last)
    await logged(stack, KIND, requestId=last)
    await logged(stack, "jackaroo", game=mover.code, operation="Act")

    hidden = [session, forged, player.token, stack.analyst_token, stack.admin_token, "cardId", '"rank"']
    hidden += [line["data"]["seed"] for line in created]
    hidden += [seat.token for seat in seats] + [f'"{card["id"]}"' for seat in seats for card in seat.hand]
    everything = stack.logs()
    assert [secret for secret in hidden if secret in everything] == []
    for name in ("gateway", *BUILT_IN):
        written = lines(stack, name)
        assert {line["process"] for line in written} == {name}
        assert all({"event", "level", "timestamp", "requestId"} <= line.keys() for line in written)
