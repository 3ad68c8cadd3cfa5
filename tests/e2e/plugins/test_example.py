"""Parlour's wheel and the example's, installed in a new environment outside the checkout."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.async_api import async_playwright, expect

from tests.e2e.browser.conftest import SWITCHES, find_chromium
from tests.e2e.browser.table_page import button, game_at, take_a_seat
from tests.harness import BUILT_IN, ROOT
from tests.harness.cli import Player, fetch
from tests.harness.documents import served
from tests.harness.stack import Stack, environment
from tests.harness.tutorial import EXAMPLE, steps

NO_CHECKOUT = {"PYTHONPATH": ""}


@pytest.fixture(scope="module")
def parlour(tmp_path_factory):
    """The path of the new environment's `parlour` command."""
    folder = tmp_path_factory.mktemp("installed")
    python = folder / "venv/bin/python"
    # The system's own Python is what most users have, and often an older patch release than this one.
    system = shutil.which("python{}.{}".format(*sys.version_info), path="/usr/bin") or sys.executable

    def run(*arguments, using=sys.executable, cwd=folder):
        subprocess.run([using, "-m", *arguments], check=True, cwd=cwd)

    for project in (ROOT, EXAMPLE):
        run("hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=project)
    run("venv", "--without-pip", "venv", using=system)
    run("pip", "--python", python, "install", "--no-deps", "--no-index", *folder.glob("*.whl"))
    # This lends the dependencies but not the checkout: .pth files in a borrowed folder are not read.
    [packages] = folder.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(str(Path(psutil.__file__).parents[1]))
    return python.with_name("parlour")


def shell(parlour, folder):
    """Runs a `parlour` command line in a folder, whose `data` is the data folder."""

    def run(line, status=0):
        env = environment(NO_CHECKOUT | {"PARLOUR_DATA": str(folder / "data")})
        del env["PARLOUR_GAMES"]
        command = [parlour, *shlex.split(line)[1:]]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=90)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


async def play_in_two_browsers(url):
    """Plays a game to its end through the example's own drawing, and gives its id."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=SWITCHES)
        pages = host, guest = [await browser.new_page(base_url=url) for _ in range(2)]
        errors = []
        for page in pages:
            page.on("console", lambda line: line.type in ("error", "warning") and errors.append(line.text))
            page.on("pageerror", lambda error: errors.append(str(error)))

        await host.goto("/play/liars_dice")
        await host.get_by_label("Dice each").fill("2")
        await button(host, "Invite friends").click()
        await guest.goto(await host.get_by_label("Invitation link").input_value())
        await take_a_seat(guest)
        await button(guest, "I am ready").click()
        await button(host, "Start game").click()
        for page in pages:
            await expect(page.get_by_role("img", name="Hidden die")).to_have_count(2)
        await expect(host.locator(".dice-turn")).to_have_css("border-top-width", "3px")

        # The opener bids that every die is a six. That is sometimes true, so either player may lose.
        held, opener = [2, 2], 0
        while all(held):
            await button(pages[opener], f"Bid {sum(held)} of face 6").click()
            await button(pages[1 - opener], "Liar!").click()
            shown = pages[1 - opener].locator(".dice-showdown").get_by_role("img")
            await expect(shown).to_have_count(1 + sum(held))
            faces = await shown.evaluate_all("dice => dice.map((die) => die.ariaLabel)")
            opener = 1 - opener if set(faces) <= {"Face 1", "Face 6"} else opener
            held[opener] -= 1

        await expect(pages[1 - opener].get_by_role("heading", name="You win")).to_be_visible()
        await expect(pages[opener].get_by_role("heading", name=" wins")).to_be_visible()
        assert errors == []
        return game_at(host)["id"]


def forge_a_die(log):
    """Changes a die of the first roll, and gives that event's version."""
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    roll = next(line for line in lines if line["type"] == "DiceRolled")
    cup = roll["data"]["cups"][0]
    cup[0] = cup[0] % 6 + 1
    log.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return roll["version"]


async def test_the_example_is_played_exported_replayed_verified_and_benched(parlour, tmp_path):
    run = shell(parlour, tmp_path)
    # These are the tutorial's own commands.
    up, commands = (block.code for block in steps()["10. Export, replay, verify and bench"])
    settings = dict(word.split("=") for word in up.split() if "=" in word)

    with Stack(tmp_path / "data", command=[parlour], env=NO_CHECKOUT | settings) as stack:
        assert stack.kinds == ["liars_dice"]
        game = await play_in_two_browsers(stack.url)
        export, replay, verify, bench = commands.replace(" ID ", f" {game} ").splitlines()
        run(export)
        name, players, *_, errors = run(bench).splitlines()[-1].split()
        assert (name, players, errors) == ("liars_dice", "4", "none")

    assert "last_with_dice" in run(replay)
    assert run(verify).startswith(f"Verified liars_dice {game}")
    version = forge_a_die(tmp_path / "games.ndjson")
    assert run(verify, status=1).startswith(f"FAILED liars_dice {game} at version {version} (DiceRolled")


def test_the_wheel_has_the_templates_of_a_new_game(parlour, tmp_path):
    shell(parlour, tmp_path)("parlour new hex")

    assert "class Hex(" in (tmp_path / "hex/hex/rules.py").read_text()


def test_the_wheel_serves_the_built_in_games(parlour, tmp_path):
    with Stack(tmp_path / "data", command=[parlour], env=NO_CHECKOUT) as stack:
        assert Player(stack.url).play_to_the_end() in ("WON", "LOST")
        assert b"<html" in fetch(f"{stack.url}/")
        assert (
            fetch(f"{stack.url}/static/client/socket.js")
            == (ROOT / "libs/client-js/src/socket.js").read_bytes()
        )
        assert served(stack.url, "openapi")["paths"]["/healthz"]["get"]["security"] == []
        assert served(stack.url, "asyncapi")["channels"]
        pythons = {psutil.Process(stack.pids(name)[0]).cmdline()[0] for name in BUILT_IN}
        assert pythons == {str(parlour.with_name("python"))}
