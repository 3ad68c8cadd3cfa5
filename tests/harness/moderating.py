"""What tests of moderation share: accounts, games with chat, reports and the audit log."""

import secrets

from tests.harness.accounts import PASSWORD, signed_up
from tests.harness.playing import caught_up, duel
from tests.harness.waiting import until

ADMIN = "/api/v1/admin"


def unique(word):
    """A text that no other test on a shared stack has used."""
    return f"{word}-{secrets.token_hex(6)}"


async def sign_up(visitor, username):
    return await signed_up(visitor, {"username": username, "password": PASSWORD})


async def new_moderator(admin):
    """An account whose appointment has reached the admin's gateway."""
    moderator = await sign_up(admin.holding(None), unique("mod"))
    assert (await admin.request("PUT", f"{ADMIN}/players/{moderator.player_id}/moderator")).status == 204
    await answers(moderator, f"{ADMIN}/audit", 200)
    return moderator


async def answers(caller, path, status):
    async def does():
        return (await caller.get(path)).status == status

    await until(does)


async def private_game(host, guest):
    return await duel(host, guest, allowSpectators=False)


async def say(speaker, game, text):
    """Gives the line as the subject of a report."""
    version = (await speaker.act(game, {"type": "CHAT", "text": text}))["version"]
    return {"type": "chat", "kind": game["kind"], "game": game["id"], "version": version}


def report(reporter, subject, reason="Rude"):
    return reporter.post("/api/v1/reports", {"subject": subject, "reason": reason})


def ban(moderator, player, **body):
    return moderator.request(
        "PUT", f"{ADMIN}/players/{player.player_id}/ban", json={"reason": "Abuse"} | body
    )


async def reports_about(moderator, player, **query):
    return (await moderator.get(f"{ADMIN}/reports", player=player.player_id, **query)).ok()["reports"]


async def deeds(moderator, player, **query):
    """The action and outcome of each entry by or about a player, oldest first."""
    log = (await moderator.get(f"{ADMIN}/audit", player=player.player_id, **query)).ok()
    return [(entry["action"], entry["outcome"]) for entry in reversed(log["entries"])]


async def pages(caller, path, field, **query):
    """Every page of a list."""
    found, cursor = [], {}
    while True:
        page = (await caller.get(path, **query, **cursor)).ok()
        found.append(page[field])
        if page["nextCursor"] is None:
            return found
        cursor = {"cursor": page["nextCursor"]}


async def is_ranked(analyst, player):
    await caught_up(analyst, "minesweeper")
    entries = (await analyst.get("/api/v1/leaderboards/minesweeper/beginner", limit=100)).ok()["entries"]
    return player.player_id in {entry["playerId"] for entry in entries}
