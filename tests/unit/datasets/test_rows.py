"""What the rows say of games that are played to order."""

import json

import pytest
from msgspec.structs import replace

from parlour_engine.core import moderating
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.game.events import CardsDealt, DeckShuffled
from parlour_minesweeper.game import Minesweeper
from tests.harness.boards_game import BoardsGame
from tests.harness.datasets import assert_every_decision_has_its_command, picked, tables_of
from tests.harness.logs import lines_of
from tests.harness.tables import Table


def duel(**options):
    game = Table(Jackaroo()).create("ann", **options)
    game.join("bob")
    return game


def move(game):
    seat = game.state.turn.seat
    game.command(("ann", "bob")[seat], **game.snapshot(seat)["legal"][-1])


def reveal(game, who, *, mine):
    cell = next(
        cell
        for cell, mark in enumerate(game.state.shown)
        if mark == "#" and (game.state.solution[cell : cell + 1] == "*") == mine
    )
    game.command(who, "REVEAL", row=cell // game.state.plan.cols, col=cell % game.state.plan.cols)


def clear(game, who):
    while not game.match.ending:
        reveal(game, who, mine=False)


def commands(tables):
    return [json.loads(row["command"]) for row in tables["decisions"]]


def test_a_move_is_a_persons_the_clocks_or_a_bots_and_chat_is_none(tmp_path):
    game = duel(turnSeconds=30, botDelayMs=900)
    game.now += 1_000
    game.command("bob", "CHAT", text="Well?")
    game.now += 3_000
    move(game)
    game.tick()
    game.now += 2_000
    move(game)
    game.tick()

    tables = tables_of(tmp_path, lines_of(game))
    assert picked(tables["decisions"], "seat", "player", "made_by", "think_ms") == [
        (0, "ann", "person", 4_000),
        (1, "bob", "clock", 30_000),
        (0, "ann", "person", 2_000),
        (1, "bob", "bot", 900),
    ]
    assert picked(tables["games"], "status", "moves", "ended_at", "seed") == [("playing", 4, None, None)]
    assert_every_decision_has_its_command(tables)


def test_a_leavers_seat_can_win_but_the_leaver_cannot(tmp_path):
    game = duel()
    move(game)
    game.now += 5_000
    game.command("ann", "LEAVE")
    game.now += 5_000
    game.command("bob", "RESIGN")
    game.now += 60_000
    game.command("bob", "CHAT", text="gg")

    tables = tables_of(tmp_path, lines_of(game))
    assert picked(
        tables["seats"], "player", "name", "bot", "won", "credited", "left", "left_after_moves"
    ) == [
        ("ann", "Ann", False, True, False, True, 1),
        ("bob", "Bob", False, False, False, True, 1),
    ]
    [row] = tables["games"]
    assert (row["reason"], row["duration_ms"], row["seed"]) == ("resigned", 10_000, game.match.seed)
    assert (row["last_activity_at"] - row["ended_at"]).seconds == 60
    assert [(seat["left_at"] - row["started_at"]).seconds for seat in tables["seats"]] == [5, 10]


def test_seats_are_those_of_the_start_and_not_of_the_lobby(tmp_path):
    game = Table(Jackaroo()).create("ann", playerCount=4)
    game.join("passer-by")
    game.command("passer-by", "LEAVE")
    game.command("ann", "JOIN", seat=2)
    waiting = tables_of(tmp_path, lines_of(game))
    for _ in range(3):
        game.command("ann", "ADD_BOT")
    game.commit(moderating.end(game.rules, game.match))

    assert picked(waiting["games"], "status", "started_at", "seats") == [("waiting", None, 1)]
    tables = tables_of(tmp_path, lines_of(game))
    assert picked(tables["games"], "reason", "seats") == [("moderated", 4)]
    bot = (None, True, False, False)
    assert picked(tables["seats"], "player", "bot", "won", "left") == [
        bot,
        bot,
        ("ann", False, False, False),
        bot,
    ]


def test_trades_and_bids_that_legal_does_not_list_have_their_commands(tmp_path):
    game = BoardsGame(seats=2, turnSeconds=60)
    sent = []

    def send(seat, type, **fields):
        game.do(seat, type, **fields)
        sent.append({"type": type, **fields})

    nothing = {"cash": 0, "properties": [], "jailCards": 0}
    while game.state.phase != "buy":
        send(game.state.awaited, **game.legal(game.state.awaited)[0])
    seat, place = game.state.awaited, game.state.offers[0]
    send(seat, "DECLINE", position=place)
    send(1 - seat, "BID", position=place, amount=7)
    for cash in (1, 2):
        send(0, "PROPOSE_TRADE", to=1, give=nothing | {"cash": cash}, take=nothing)
    send(0, "CANCEL_TRADE", tradeId=2)
    send(0, "PROPOSE_TRADE", to=1, give=nothing, take=nothing | {"cash": 3})
    game.now += 1
    send(seat, "PASS", position=place)
    game.tick()

    tables = tables_of(tmp_path, lines_of(game))
    assert commands(tables) == [*sent, {"type": "REJECT_TRADE", "tradeId": 3}]
    assert [row["chosen"] for row in tables["decisions"][-7:]] == [None] * 5 + [0, 0]
    assert picked(tables["decisions"][-1:], "seat", "made_by", "think_ms") == [(1, "clock", 60_000)]
    assert picked(tables["boards_trades"], "trade", "give_cash", "take_cash", "outcome") == [
        (1, 1, 0, "cancelled"),
        (2, 2, 0, "cancelled"),
        (3, 0, 3, "rejected"),
    ]


@pytest.mark.parametrize("reveals", [False, True])
def test_minesweeper_has_a_row_for_each_round_and_no_3bv_of_secret_mines(tmp_path, reveals):
    game = InMemoryGame(Minesweeper()).create("ann", level="beginner", revealOnEnd=reveals)
    game.command("ann", "FLAG", row=8, col=7)
    game.command("ann", "FLAG", row=8, col=7)
    reveal(game, "ann", mine=False)
    game.now += 4_000
    clear(game, "ann")
    stats = game.snapshot(0)["view"]["stats"]
    for ends_badly in (True, False, False):
        game.command("ann", "RESTART")
        reveal(game, "ann", mine=False)
        if ends_badly:
            reveal(game, "ann", mine=True)

    tables = tables_of(tmp_path, lines_of(game))
    won, *others = rounds = tables["minesweeper_rounds"]
    assert [row["outcome"] for row in rounds] == ["won", "lost", "restarted", "playing"]
    assert picked([won], "time_ms", "clicks", "bbbv", "efficiency") == [
        (4_000, stats["clicks"], stats["bbbv"], stats["efficiency"])
    ]
    assert [row["bbbv"] is not None for row in others] == [reveals, reveals, False]
    assert picked(tables["games"], "variant", "status", "reason", "seed") == [
        ("beginner", "playing", None, None)
    ]
    assert commands(tables)[:3] == [
        *[{"type": "FLAG", "row": 8, "col": 7}] * 2,
        {"type": "REVEAL", "row": 0, "col": 0},
    ]


def test_an_open_table_keeps_its_result_when_everyone_goes_home(tmp_path):
    game = InMemoryGame(Minesweeper()).create("ann", level="beginner", coop=True)
    for who in ("bob", "cy"):
        game.join(who)
    reveal(game, "cy", mine=False)
    game.command("cy", "LEAVE")
    game.command("bob", "LEAVE")
    game.join("dee")
    game.command("dee", "LEAVE")
    game.join("dee")
    clear(game, "ann")
    for who in ("ann", "dee"):
        game.command(who, "LEAVE")

    tables = tables_of(tmp_path, lines_of(game))
    assert game.match.abandoned
    assert picked(tables["games"], "reason", "seed") == [("cleared", None)]
    assert picked(tables["seats"], "player", "won", "credited", "left") == [
        ("ann", True, True, False),
        ("dee", False, False, False),
        ("cy", True, False, True),
    ]
    assert picked(tables["minesweeper_rounds"], "outcome", "counted") == [("won", False)]


def test_changing_a_hidden_card_changes_no_other_seats_rows(tmp_path):
    game = duel()
    for _ in range(6):
        move(game)
    before = tables_of(tmp_path, lines_of(game), views=True)["decisions"]
    [held] = game.state.hands[1]
    other = next(card for card in game.state.deck if card.rank != held.rank)
    faces = {held.id: other, other.id: held}

    def swapped(cards):
        return tuple(replace(faces.get(card.id, card), id=card.id) for card in cards)

    def changed(event):
        if isinstance(event, CardsDealt):
            return replace(event, hands=tuple(map(swapped, event.hands)))
        return replace(event, cards=swapped(event.cards)) if isinstance(event, DeckShuffled) else event

    game.records = [replace(record, event=changed(record.event)) for record in game.records]
    after = tables_of(tmp_path, lines_of(game), views=True)["decisions"]

    assert [(old["seat"], old == new) for old, new in zip(before, after, strict=True)] == [
        (0, True),
        (1, False),
    ] * 3
