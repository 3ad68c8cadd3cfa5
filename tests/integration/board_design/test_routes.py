import asyncio
from urllib.parse import quote

import pytest
from yarl import URL

from parlour_client import Client, ParlourError
from parlour_protocol.boards.definition import Card
from parlour_protocol.boards.routes import EDITS, PREFIX
from tests.harness.sketches import PAY, as_file, sequence

CARDS = [Card.model_validate({"text": "Pay", "action": PAY})]


async def refusal(call):
    with pytest.raises(ParlourError) as refused:
        await call
    return refused.value.status, refused.value.code


async def test_every_part_can_be_added_changed_and_deleted(boards, board):
    before = await boards.get(board)
    tile = await boards.add_tile(board, title="Toll", action=PAY)
    city = await boards.add_city(board, title="Quay", color_group="Red")
    await boards.add_position(board, 1, tile_id=tile.id)
    await boards.add_position(board, 2, tile_id=tile.id)
    await boards.set_position(board, 2, city_id=city.id, override_action=PAY)
    await boards.change_tile(board, tile.id, tile_type="TAX")
    await boards.change_city(board, city.id, title="New Quay", base_price=7)
    await boards.set_group(board, "Red", name="Reds", color="#ff0000")
    assert await boards.set_deck(board, "fines", CARDS) == CARDS

    built = await boards.change(board, theme="cyber")
    toll, quay = built.positions[1:3]
    assert (toll.tile.title, toll.tile.tile_type, toll.tile.action.amount) == ("Toll", "TAX", 1)
    assert (quay.city.title, quay.city.base_price, quay.override_action.type) == ("New Quay", 7, "pay")
    assert (built.groups["Red"].name, built.decks["fines"], built.theme.name) == ("Reds", CARDS, "cyber")

    await boards.clear_position(board, 1)
    await boards.clear_position(board, 2)
    await boards.delete_tile(board, tile.id)
    await boards.delete_city(board, city.id)
    await boards.delete_group(board, "Red")
    await boards.delete_deck(board, "fines")
    after = await boards.change(board, theme="classic")
    assert after.model_dump(exclude={"version"}) == before.model_dump(exclude={"version"})


async def test_the_document_and_the_statuses_are_as_outside_programs_expect(player):
    document = (await player.post(PREFIX, {"name": "Wire", "size": 10})).ok(201)
    path = f"{PREFIX}/{document['board']['id']}"
    tile = (await player.post(f"{path}/tiles", {"title": "T"})).ok(201)["id"]
    city = (await player.post(f"{path}/cities", {"title": "C"})).ok(201)["id"]

    assert document["special_positions"] == {"start": 0, "prison": 9, "vacation": 19, "go_to_prison": 29}
    for body, status in [
        ({"position": 1}, 400),
        ({"position": 1, "tile_id": tile, "city_id": city}, 400),
        ({"position": 100, "tile_id": tile}, 400),
        ({"position": 1, "city_id": city}, 201),
        ({"position": 1, "tile_id": tile}, 409),
    ]:
        assert (await player.post(f"{path}/positions", body)).status == status, body


@pytest.mark.parametrize("name", ["a/b", "..", "{x}", "50%25", "Île\u00a0de", "12"])
async def test_any_name_that_a_deck_can_have_reaches_it(boards, board, name):
    await boards.set_deck(board, name, CARDS)
    assert name in (await boards.get(board)).decks

    await boards.delete_deck(board, name)
    assert list((await boards.get(board)).decks) == ["chance", "treasure"]


async def test_only_the_creator_and_the_admin_change_a_board(
    stack, boards, board, visitor, stranger, analyst
):
    before = await boards.get(board)
    tile = before.tiles[0].id
    bodies = {
        "add_position": {"position": 1, "tile_id": tile},
        "set_position": {"tile_id": tile},
        "swap": {"one": 9, "other": 1},
        "restore": {"version": before.version},
        "set_group": {"name": "G", "color": "#000000"},
        "set_deck": {"cards": [CARDS[0].model_dump()]},
    }
    for edit in (edit for edit in EDITS if edit.path):
        path = PREFIX + edit.path.format(id=board, tile_id=tile, city_id=1, position=9, name="chance")
        for caller, status in ((visitor, 401), (stranger, 403), (analyst, 403)):
            answer = await caller.request(edit.method, path, json=bodies.get(edit.call, {}))
            assert answer.refusal[0] == status, edit

    async with Client(stack.url) as anyone, Client(stack.url, stack.admin_token) as admin:
        assert await anyone.boards.get(board) == before
        changed = await admin.boards.change(board, name="Seized")
    assert (changed.board.name, changed.board.owner_id) == ("Seized", before.board.owner_id)


async def test_anyone_may_copy_a_board_a_tile_or_a_city_but_not_place_anothers(stack, boards, board):
    tile = await boards.add_tile(board, title="Toll", action=PAY)
    city = await boards.add_city(board, title="Quay", base_price=7)
    async with Client(stack.url) as other:
        guest = await other.guest("Grace")
        copy = (await other.boards.create(copy_of=board)).board
        assert await other.boards.export(copy.id) == await boards.export(board)
        new_tile = await other.boards.add_tile(copy.id, copy_of=tile.id, title="Mine now")
        new_city = await other.boards.add_city(copy.id, copy_of=city.id)
        assert await refusal(other.boards.add_position(copy.id, 1, tile_id=tile.id)) == (404, "NOT_FOUND")

    assert copy.owner_id == guest.player_id
    assert (new_tile.title, new_tile.action) == ("Mine now", tile.action)
    assert (new_city.title, new_city.base_price) == ("Quay", 7)
    assert new_city.tile_id != city.tile_id


async def test_earlier_versions_can_be_read_even_after_deletion(boards, board):
    first = await boards.get(board)
    second = await boards.change(board, name="Renamed", expected_version=first.version)
    assert await refusal(boards.delete(board, expected_version=first.version)) == (409, "VERSION_CONFLICT")
    await boards.delete(board)

    assert [await boards.get(board, version=then.version) for then in (first, second)] == [first, second]
    assert await refusal(boards.get(board)) == (404, "BOARD_NOT_FOUND")
    assert await refusal(boards.get(board, version=999)) == (404, "VERSION_NOT_FOUND")
    assert (await boards.page(mine=True)).boards == []


async def test_a_swap_and_a_restore_are_each_one_change_and_keep_the_history(boards):
    first = await boards.create(template="quick")
    board = first.board.id
    swapped, again = [await boards.swap(board, 22, 23, key="swap") for _ in range(2)]
    assert swapped == again
    assert swapped.positions[23].city.title == "Lighthouse Point"
    assert [card.action.position for card in swapped.decks["chance"] if "Lighthouse" in card.text] == [23]

    late = boards.restore(board, first.version, expected_version=first.version)
    assert await refusal(late) == (409, "VERSION_CONFLICT")
    assert await refusal(boards.restore(board, 999)) == (404, "VERSION_NOT_FOUND")
    restored = await boards.restore(board, first.version)
    assert restored.model_dump(exclude={"version"}) == first.model_dump(exclude={"version"})
    assert await boards.get(board, version=swapped.version) == swapped
    assert await boards.restore(board, 1) == restored


async def test_every_template_is_listed_playable_and_analysed(boards):
    catalogue = await boards.catalogue()
    made = [(await boards.create(name=name, template=name)).board for name in catalogue.templates]

    assert len(made) == len(catalogue.themes) == 3
    assert [each.id async for each in boards.all(mine=True, page_size=2)] == [b.id for b in made[::-1]]
    for each in made:
        assert (await boards.validate(each.id)).playable
        short, long = await boards.analyse(each.id), await boards.analyse(each.id, "long")
        assert len(short.landing) == each.track_length
        assert long.in_jail > 2 * short.in_jail


async def test_a_key_makes_a_change_once(boards, board):
    made = [await boards.create(name="Once", size=3, key="board") for _ in range(2)]
    tiles = await asyncio.gather(*(boards.add_tile(board, title="Once", key="tile") for _ in range(4)))
    for _ in range(2):
        await boards.clear_position(board, 9, key="clear")

    assert made[0] == made[1]
    assert tiles == (await boards.get(board)).tiles[4:] * 4
    assert await refusal(boards.add_tile(board, title="Other", key="tile")) == (409, "KEY_REUSED")


async def test_a_repeated_copy_is_answered_although_its_source_has_gone(boards, board):
    source = (await boards.create(name="Source", template="quick")).board.id
    parts = await boards.get(source)

    async def copies():
        return [
            await boards.create(copy_of=source, key="board"),
            await boards.add_tile(board, copy_of=parts.tiles[0].id, key="tile"),
            await boards.add_city(board, copy_of=parts.cities[0].id, key="city"),
        ]

    first = await copies()
    await boards.delete(source)

    assert await copies() == first
    assert await refusal(boards.create(copy_of=source)) == (404, "BOARD_NOT_FOUND")
    assert await refusal(boards.add_tile(board, copy_of=parts.tiles[0].id)) == (404, "NOT_FOUND")


async def test_two_editors_through_two_gateways_lose_no_edit(stack, player, boards, board):
    async def build(client, place):
        city = await client.boards.add_city(board, title=f"City {place}")
        await client.boards.add_position(board, place, city_id=city.id)

    one, two = stack.gateway_urls
    async with Client(one, player.token) as owner, Client(two, stack.admin_token) as admin:
        await asyncio.gather(*(build((owner, admin)[place % 2], place) for place in range(40, 70)))
        tile = (await boards.get(board)).tiles[1].id
        rivals = [client.boards.add_position(board, 1, tile_id=tile) for client in (owner, admin) * 3]
        results = await asyncio.gather(*rivals, return_exceptions=True)

    cities = {s.position: s.city.title for s in (await boards.get(board)).positions if s.city}
    assert cities == {place: f"City {place}" for place in range(40, 70)}
    assert sorted(getattr(result, "status", 201) for result in results) == [201, *[409] * 5]


async def test_ids_count_from_one_under_concurrent_creation(new_stack):
    stack = new_stack(games=["boards"], scale={"gateway": 2, "boards": 2})
    one, two = (Client(url, stack.admin_token) for url in stack.gateway_urls)

    async with one, two:
        made = await asyncio.gather(*(each.boards.create(name="B", size=3) for each in (one, two) * 10))

    assert sorted(each.board.id for each in made) == list(range(1, 21))


ODD_PARTS = ["0", "-1", "9" * 15, "9" * 40, "1.5", "١", "\0", "a b", "*.>", "x" * 500]  # noqa: RUF001
ODD_VALUES = [None, True, -1, 2**53 - 1, 10**30, 1.5, "", " ", "x" * 5000, [], {}, {"type": []}, [[1]]]


async def test_no_path_gives_a_500(player, boards, board):
    before = await boards.get(board)
    reads = [("GET", f"/{{id}}{tail}") for tail in ("", "/validation", "/analysis", "/playtest", "/export")]
    for method, pattern in [*reads, *((edit.method, edit.path) for edit in EDITS if edit.path)]:
        for odd in [*(quote(part, safe="") for part in ODD_PARTS), "%ff", "%ed%a0%80"]:
            ids = dict.fromkeys(("tile_id", "city_id", "position", "name"), odd)
            path = pattern.format(id=board if pattern.count("{") == 2 else odd, **ids)
            url = URL(player.url + PREFIX + path, encoded=True)
            headers = {"Authorization": f"Bearer {player.token}"}
            async with player.session.request(method, url, headers=headers, json={}) as answer:
                assert 400 <= answer.status < 500, (method, path)
    for query in ({"version": 0}, {"version": 2**31}, {"version": "x"}, {"jail": "never"}):
        assert (await player.get(f"{PREFIX}/{board}/analysis", **query)).refusal[0] == 400
    assert await boards.get(board) == before


async def test_no_body_gives_a_500_or_leaves_a_board_that_cannot_be_read(player, boards, board):
    tile, city = await boards.add_tile(board, title="T"), await boards.add_city(board, title="C")
    deep = PAY
    for _ in range(14):
        deep = sequence(deep)
    sound = {"create_board": {"name": "B", "size": 3}, "add_tile": {"title": "T"}, "add_city": {"title": "C"}}
    sound |= {"add_position": {"position": 1, "tile_id": tile.id}, "set_position": {"tile_id": tile.id}}
    for edit in (edit for edit in EDITS if edit.body):
        path = PREFIX + edit.path.format(id=board, tile_id=tile.id, city_id=city.id, position=2, name="n")
        fields = [name for name in edit.body.model_fields if not name.startswith("rent_h")]
        values = [*ODD_VALUES, deep, {"n": 10**30}]
        bodies = [as_file(sound.get(edit.call, {}) | {name: value}) for name in fields for value in values]
        bodies += [b"[", b"[]", b"\xff", b'{"title":"\\u0000"}', b'{"title":"T","metadata":{"n":1e999}}']
        answers = await asyncio.gather(*(player.request(edit.method, path, data=body) for body in bodies))
        assert [body[:200] for body, got in zip(bodies, answers, strict=True) if got.status >= 500] == []

    for file_format in ("json", "csv"):
        [again] = (await boards.import_file(await boards.export(board, file_format))).boards
        assert len(again.tiles) == len((await boards.get(board)).tiles)
