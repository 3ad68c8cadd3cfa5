"""`parlour admin`, against the shared stack."""

import asyncio
import json
import unicodedata

import pytest
from typer.testing import CliRunner

from parlour_cli.errors import CommandError
from parlour_cli.main import app
from tests.harness.accounts import PASSWORD
from tests.harness.cli import parlour
from tests.harness.moderating import answers, private_game, report, say, sign_up, unique
from tests.harness.waiting import until

HOSTILE = "\x1b[2J\x1b]0;title\x07\x9b1m\r\nforged\u2028\u202e\u2066[bold red]x[/]:smile:"
SHOWN = r"\x1b[2J\x1b]0;title\x07\x9b1m\r\nforged\u2028\u202e\u2066[bold red]x[/]:smile:"


@pytest.fixture
def admin(stack):
    """Runs a command in this process, which saves a second on each, and gives what it printed."""

    async def run(*arguments, token=stack.admin_token, typed=None):
        words = ["admin", *map(str, arguments)]
        env = {"PARLOUR_URL": stack.gateway_urls[0], "PARLOUR_TOKEN": token}
        done = await asyncio.to_thread(CliRunner().invoke, app, words, typed, env, catch_exceptions=False)
        # As bytes, in which line ends are not translated.
        return done.output_bytes.decode()

    return run


async def test_players_text_shows_as_text(stack, admin, visitor, player):
    stem = unique("Eve")
    eve = await visitor.guest(name=f"{stem}\u202e\u2029[red]")
    game = await private_game(player, eve)
    number = (await report(player, await say(eve, game, HOSTILE), HOSTILE)).ok(201)["id"]
    await admin("close", number, "--note", HOSTILE)
    await admin("ban", eve.player_id, "--reason", HOSTILE)
    about, name = ("--player", eve.player_id), rf"{stem}\u202e\u2029[red]"
    real = await asyncio.to_thread(parlour, "admin", "reports", "--status=all", *about, "--data", stack.data)

    for printed, names, texts in (
        (real.stdout, 1, 3),
        (await admin("chat", "jackaroo", game["id"]), 2, 1),
        (await admin("players", stem), 1, 1),
        (await admin("games", "jackaroo", *about), 1, 0),
        (await admin("audit", *about), 0, 1),
    ):
        assert (printed.count(name), printed.count(SHOWN)) == (names, texts), printed
        assert not {"Cc", "Cf", "Zl", "Zp"} & {*map(unicodedata.category, printed.replace("\n", ""))}
    as_json = await admin("chat", "jackaroo", game["id"], "--json")
    assert as_json.isascii()
    assert json.loads(as_json)["lines"][0]["text"] == HOSTILE


async def test_a_moderator_does_it_all_from_a_terminal(stack, admin, connect, player, stranger):
    username = unique("mod")
    account = await sign_up(connect(stack.gateway_urls[0]), username)
    await admin("make-moderator", account.player_id)
    await answers(account, "/api/v1/admin/audit", 200)
    token = (await admin("sign-in", username, typed=f"{PASSWORD}\n")).split()[-1]
    game, them = await private_game(player, stranger), stranger.player_id
    line = await say(stranger, game, "rude")
    board = (await stranger.post("/api/v1/boards", {"name": "Rude", "size": 3})).ok(201)["board"]["id"]

    await admin("remove-chat", "jackaroo", game["id"], line["version"], token=token)
    await admin("end", "jackaroo", game["id"], token=token)
    await admin("remove-board", board, token=token)
    assert "banned until" in await admin("ban", them, "--reason=Rude", "--days=3", token=token)
    await admin("unban", them, token=token)
    assert "Aborted" in await admin("erase", them, token=token, typed="n\n")
    assert f"The erasure of {them} is" in await admin("erase", them, "--yes", token=token)

    async def is_erased():
        return json.loads(await admin("erasure", them, "--json", token=token))["status"] == "finished"

    await until(is_erased, timeout=60)
    for arguments, complaint in (
        (("unmake-moderator", account.player_id), "needs the admin token"),
        (("ban", player.player_id, "--reason= "), "reason: must not be blank"),
        (("ban", player.player_id, "--reason=x", "--until=soon"), "--until takes a date"),
    ):
        with pytest.raises(CommandError, match=complaint):
            await admin(*arguments, token=token)
    await admin("unmake-moderator", account.player_id)

    assert "There is more: add --cursor" in await admin("audit", "--player", account.player_id, "--limit=1")
    log = json.loads(await admin("audit", "--player", account.player_id, "--json"))
    assert [entry["action"] for entry in reversed(log["entries"])] == [
        *("make_moderator", "remove_chat", "end_game", "remove_board"),
        *("ban", "unban", "erase", "unmake_moderator"),
    ]
