"""Finding, banning and appointing players, and a player's export, through a gateway."""

from datetime import UTC, datetime, timedelta

from tests.harness.moderating import (
    ADMIN,
    answers,
    ban,
    deeds,
    new_moderator,
    pages,
    private_game,
    report,
    say,
    sign_up,
    unique,
)
from tests.harness.moves import reveal


async def test_a_search_pages_through_accounts_and_the_guests_of_every_game(moderator, visitor):
    stem = unique("Zoë")
    people = [await sign_up(visitor, f"{stem} account")]
    for kind in ("minesweeper", "jackaroo", "boards", "minesweeper"):
        people.append(await visitor.guest(name=f"{stem} {kind}"))
        await people[-1].create(kind)
    await people[0].create("jackaroo")

    found = await pages(moderator, f"{ADMIN}/players", "players", q=stem.lower(), limit=2)
    assert [*map(len, found)] == [2, 2, 1]
    assert [each["playerId"] for page in found for each in page] == sorted(it.player_id for it in people)
    by_id = (await moderator.get(f"{ADMIN}/players", q=people[1].player_id)).ok()
    assert ([each["name"] for each in by_id["players"]], by_id["missing"]) == ([f"{stem} minesweeper"], [])
    assert (await moderator.get(f"{ADMIN}/players", q=f"%{stem[1:]}")).ok()["players"] == []
    log = await moderator.get(f"{ADMIN}/audit", player=moderator.player_id, lookups="true")
    assert [entry["action"] for entry in log.ok()["entries"]].count("find_players") == 5
    assert stem[4:] not in log.text


async def test_a_ban_is_listed_audited_and_lifted(moderator, player):
    async def listed():
        found = await pages(moderator, f"{ADMIN}/players", "players", only="banned")
        return [each["ban"] for page in found for each in page if each["playerId"] == player.player_id]

    for body in ({"until": "2001-01-01"}, {"until": "9999-12-31T23:59:59-23:00"}, {"reason": " "}):
        assert (await ban(moderator, player, **body)).refusal == (400, "VALIDATION_ERROR")
    day = (datetime.now(UTC) + timedelta(days=2)).date()
    expected = {"reason": "Spam", "until": f"{day}T10:00:00.000Z"}
    assert (await ban(moderator, player, reason="Spam", until=f"{day}T12:00+02:00")).ok()["ban"] == expected
    assert await listed() == [expected]
    await answers(player.at(moderator.url), "/api/v1/me/games", 403)

    assert (await moderator.request("DELETE", f"{ADMIN}/players/{player.player_id}/ban")).status == 204
    assert await listed() == []
    await answers(player.at(moderator.url), "/api/v1/me/games", 200)
    log = await pages(moderator, f"{ADMIN}/audit", "entries", player=player.player_id, limit=1)
    assert [entry["action"] for [entry] in log] == ["unban", "ban"]
    assert log[1][0].items() >= (expected | {"actor": moderator.player_id, "outcome": "done"}).items()


async def test_only_the_admin_appoints_or_bans_a_moderator(admin, moderator, player):
    other = await new_moderator(admin)
    at = f"{ADMIN}/players/{other.player_id}"
    assert (await ban(moderator, other)).refusal == (403, "FORBIDDEN")
    assert (await ban(admin, other)).ok()["moderator"]
    for method, path in (("DELETE", "ban"), ("PUT", "moderator"), ("DELETE", "moderator")):
        assert (await moderator.request(method, f"{at}/{path}")).refusal == (403, "FORBIDDEN")
    guest = await admin.request("PUT", f"{ADMIN}/players/{player.player_id}/moderator")
    assert guest.refusal == (404, "NOT_FOUND")

    for path in ("moderator", "ban"):
        assert (await admin.request("DELETE", f"{at}/{path}")).status == 204
    await answers(other, "/api/v1/me/games", 200)
    assert (await other.get(f"{ADMIN}/audit")).refusal == (403, "FORBIDDEN")
    found = await pages(admin, f"{ADMIN}/players", "players", only="moderators")
    moderators = {each["playerId"] for page in found for each in page}
    assert moderators & {moderator.player_id, other.player_id} == {moderator.player_id}
    assert await deeds(admin, other) == [
        *(("make_moderator", "done"), ("ban", "refused"), ("ban", "done")),
        *(("unban", "refused"), ("unmake_moderator", "done"), ("unban", "done")),
    ]


async def test_an_export_has_all_of_ones_own_and_nothing_of_anothers(moderator, visitor, analyst):
    username, other = unique("ada"), await visitor.guest(name=unique("other"))
    player = await sign_up(visitor, username)
    game = await private_game(player, other)
    mine, theirs = await say(player, game, "my line"), await say(other, game, "their line")
    (await report(player, theirs, "my reason")).ok(201)
    filed = (await report(other, mine, "their reason")).ok(201)
    (await moderator.post(f"{ADMIN}/reports/{filed['id']}/close", {"note": "their note"})).ok()
    for number in range(6):
        (await player.post("/api/v1/boards", {"name": f"Board {number}", "size": 3})).ok(201)
    sweeping = await player.create("minesweeper", level="expert")
    await player.act(sweeping, reveal(0))

    answer = await player.get("/api/v1/me/export")
    held = answer.ok()
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert (held["account"]["username"], len(held["account"]["sessions"])) == (username, 1)
    assert [line["text"] for line in held["games"]["jackaroo"]["chat"]] == ["my line"]
    assert [each["id"] for each in held["games"]["minesweeper"]["games"]] == [sweeping["id"]]
    assert len(held["games"]["boards"]["boards"]) == 6
    assert [each["reason"] for each in held["reportsMade"]] == ["my reason"]
    assert [each["text"] for each in held["reportsAboutMe"]] == ["my line"]
    assert [each["action"] for each in held["actionsOnMe"]] == ["close_report"]
    seeds = [
        line["data"]["seed"]
        for each in (game, sweeping)
        for line in await analyst.feed(each["kind"], stream=each["id"])
        if "seed" in line["data"]
    ]
    assert len(seeds) == 2
    for hidden in ("their ", "other-", other.player_id, moderator.player_id, "argon2", *seeds):
        assert hidden not in answer.text
