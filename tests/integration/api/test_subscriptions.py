"""What SUBSCRIBE's `patches` and `after` change, and for whom updates are rendered."""

import json

import jsonpatch
import msgspec
import pytest

from parlour_protocol import rpc, subjects
from tests.harness.moves import KIND, RESTART, flag, reveal
from tests.harness.nats import overheard
from tests.harness.playing import duel, next_turn
from tests.harness.waiting import until


async def take_turns(game, players, count):
    for _ in range(count):
        mover, snapshot = await next_turn(game, players)
        game = await mover.act(game, snapshot["legal"][0])
    return game


async def test_patches_give_each_viewer_just_what_whole_updates_do(player, stranger, visitor):
    game = await player.create("jackaroo", turnSeconds=0)
    viewers = (player, stranger, await visitor.guest())
    pairs = [(await viewer.watch(game), await viewer.watch(game, patches=True)) for viewer in viewers]
    joined = await stranger.act(game, {"type": "JOIN"})
    last = await take_turns(game, (player, stranger), 12)

    for (whole, patched), seat in zip(pairs, (0, 1, None), strict=True):
        assert await patched.reaches(last) == await whole.reaches(last)
        theirs, ours = (
            [update for update in socket.updates(game) if update["snapshot"]["version"] >= joined["version"]]
            for socket in (whole, patched)
        )
        assert all(update.keys() == {"type", "snapshot", "events"} for update in theirs)
        assert all(
            (update["kind"], update["id"], "patch" in update) == ("jackaroo", game["id"], True)
            for update in ours
        )
        assert [(it["snapshot"], it["events"]) for it in ours] == [
            (it["snapshot"], it["events"]) for it in theirs
        ]
        assert (len(ours) >= 12, ours[-1]["snapshot"]["seat"]) == (True, seat)


async def test_a_patch_is_sent_in_place_of_the_snapshot_and_answers_stay_whole(player, game):
    socket = await player.socket()
    subscribe = {"type": "SUBSCRIBE", "ref": "s", "kind": KIND, "id": game["id"], "patches": True}
    async with player.session.ws_connect(f"{player.url}/api/v1/ws") as raw:
        await raw.send_json({"type": "HELLO", "token": player.token})
        await raw.send_json(subscribe)
        await raw.send_json(
            {"type": "COMMAND", "ref": "c", "kind": KIND, "id": game["id"], "command": flag(3)}
        )
        _, subscribed, update, result = [await raw.receive_json() for _ in range(4)]

    assert subscribed == {"type": "RESULT", "ref": "s", "snapshot": game}
    assert update.keys() == {"type", "kind", "id", "from", "version", "patch", "events"}
    assert jsonpatch.apply_patch(game, update["patch"]) == result["snapshot"]
    assert result["snapshot"] == await socket.subscribe(game)


async def test_a_socket_with_many_large_snapshots_gets_whole_updates_of_those(player, game):
    large = await player.create(KIND, rows=100, cols=100, mines=2_000, firstClick="any")
    large = await player.act(large, {"type": "HINT"})
    socket = await player.socket()
    for _ in range(2**20 // len(json.dumps(large, separators=(",", ":")))):
        await socket.subscribe(await player.create(KIND))
    for each in (game, large):
        await socket.subscribe(each, patches=True)
        moved = await player.act(each, flag(0))
        assert await socket.reaches(moved) == moved
    assert ["patch" in socket.updates(each)[0] for each in (game, large)] == [True, False]


async def test_after_gives_the_events_since_any_version_and_updates_go_on_from_there(player, game):
    for move in (flag(0), reveal(55), RESTART, flag(1)):
        latest = await player.act(game, move)
    events = (await player.events(game))["events"]
    assert not all(event["last"] for event in events)

    socket = await player.socket()
    for after in range(latest["version"] + 1):
        answer = await socket.ask("SUBSCRIBE", game, after=after, patches=True)
        assert (answer["snapshot"], answer["events"]) == (latest, events[after:])

    newest = await player.act(game, flag(2))
    assert await socket.reaches(newest) == newest
    assert socket.event_versions(game) == [newest["version"]]


async def test_from_far_behind_the_answer_has_a_page_of_events_and_updates_bring_the_rest(player, game):
    writer = await player.socket()
    refs = [await writer.send("COMMAND", game, command=RESTART) for _ in range(520)]
    latest = (await writer.answer(refs[-1]))["snapshot"]

    socket = await player.socket()
    answer = await socket.ask("SUBSCRIBE", game, after=1, patches=True)

    assert answer["events"][-1]["version"] == answer["snapshot"]["version"] < latest["version"]
    assert await socket.reaches(latest) == latest
    versions = [event["version"] for event in answer["events"]] + socket.event_versions(game)
    assert versions == list(range(2, latest["version"] + 1))


async def test_missed_events_are_cut_down_to_what_the_viewer_may_know(player, stranger, visitor):
    game = await take_turns(await duel(player, stranger), (player, stranger), 3)
    for viewer, seat in ((player, 0), (stranger, 1), (await visitor.guest(), None)):
        events = (await (await viewer.socket()).ask("SUBSCRIBE", game, after=0))["events"]
        (dealt,) = (event["data"]["hands"] for event in events if event["type"] == "CardsDealt")
        assert [hand[0]["rank"] != "hidden" for hand in dealt] == [seat == 0, seat == 1]
        assert events == (await viewer.events(game))["events"][: len(events)]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"after": 1_000}, "VERSION_NOT_FOUND"),
        ({"after": -1}, "VALIDATION_ERROR"),
        ({"after": "3"}, "VALIDATION_ERROR"),
        ({"patches": "yes"}, "VALIDATION_ERROR"),
    ],
)
async def test_a_bad_field_is_refused_and_an_earlier_subscription_goes_on(player, game, fields, code):
    socket = await player.watch(game)
    assert (await socket.ask("SUBSCRIBE", game, **fields))["code"] == code
    moved = await player.act(game, flag(0))
    assert await socket.reaches(moved) == moved


async def test_after_shows_nothing_to_one_who_may_not_watch(stranger, game):
    assert (await (await stranger.socket()).ask("SUBSCRIBE", game, after=0))["code"] == "FORBIDDEN"


async def test_a_spectators_view_is_rendered_only_once_there_is_one(stack, player, stranger, visitor):
    game = await player.create("jackaroo", turnSeconds=0)
    for viewer in (player, stranger):
        await viewer.watch(game)
    await stranger.act(game, {"type": "JOIN"})

    async def published_move():
        async with overheard(stack.nats_url) as messages:
            moved = await take_turns(game, (player, stranger), 1)

            def published():
                theirs = [it for it in messages if it.subject == subjects.updates("jackaroo", game["id"])]
                updates = [msgspec.msgpack.decode(it.data, type=rpc.Update) for it in theirs]
                return next((update for update in updates if update.version == moved["version"]), None)

            return await until(published)

    assert (await published_move()).spectators is None
    await (await visitor.guest()).watch(game)
    assert (await published_move()).spectators is not None
