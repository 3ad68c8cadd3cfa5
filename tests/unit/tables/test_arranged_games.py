"""Games that a backend arranges, and what moderators do to games, for any rules."""

import json
from functools import partial

import pytest

from parlour_engine.core import arranging, lobby, moderating, views
from parlour_engine.core.match_events import ChatRemovedByModerator, GameEndedByModerator
from parlour_minesweeper.game import Minesweeper
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.matches import BACKEND, Entrant
from tests.harness.tables import Party, Table


def arranged(rules, seats, /, **options):
    table, people = Table(rules), [who and Entrant(who, who.title()) for who in seats]
    fill = partial(arranging.seat_all, seats=people, metadata={"prize": "goat"})
    chosen = rules.options_type.model_validate(options)
    table.commit(lobby.open_game(rules, "game", chosen, table.inputs(), (), fill))
    return table


def refusal(action, *arguments, **named):
    with pytest.raises(Refusal) as raised:
        action(*arguments, **named)
    return raised.value.code, raised.value.message


@pytest.mark.parametrize("starts", ["host", "full", "open"])
def test_play_begins_at_once_and_nobody_else_can_ever_sit(starts):
    table = arranged(Party(), [None, "ann", "bob"], seats=3, starts=starts, public=True)
    assert (table.match.status, table.names) == ("playing", {0: "Bot 1", 1: "Ann", 2: "Bob"})

    table.command("bob", "LEAVE")

    for who in ("eve", "bob"):
        assert refusal(table.join, who)[0] is Code.ROOM_FULL
    assert (table.snapshot(None)["legal"], table.summary.match_key) == ([], None)
    assert table.match.metadata == {"prize": "goat"}
    assert "goat" not in json.dumps([table.snapshot(1), table.events(1)]) + str(table.summary)
    assert table.faults() == []


@pytest.mark.parametrize(
    ("rules", "seats", "options", "cause"),
    [
        (Party(), ["ann"], {}, "must list 2 to 4, not 1"),
        (Party(), ["ann", "bob"], {"starts": "full"}, "must list 4, not 2"),
        (Minesweeper(), ["ann", "bob"], {}, "must list 1, not 2"),
        (Minesweeper(), ["ann", None], {"coop": True}, "has no bots"),
    ],
)
def test_seats_that_do_not_fit_the_game_are_refused(rules, seats, options, cause):
    code, message = refusal(arranged, rules, seats, **options)
    assert code is Code.VALIDATION_ERROR
    assert cause in message


def test_the_backend_watches_a_game_with_no_spectators_only_if_it_arranged_it():
    own = arranged(Party(), ["ann", "bob"], allowSpectators=False).match
    other = Table(Party()).open("ann", allowSpectators=False).match
    assert views.admit(own, BACKEND) is None
    assert refusal(views.admit, own, "eve")[0] is refusal(views.admit, other, BACKEND)[0] is Code.FORBIDDEN


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_moderated_game_has_no_winner_and_nothing_due(has_begun):
    table = Table(Party()).open("ann", seats=2, starts="full", turnSeconds=30, public=True)
    if has_begun:
        table.join("bob")

    table.commit(moderating.end(table.rules, table.match))

    assert table.snapshot(0)["result"] == {"winners": [], "reason": "moderated"}
    row = table.summary
    assert (row.status, row.wake_at, row.deadline_at, row.match_key) == ("finished", None, None, None)
    assert refusal(table.command, "ann", "ADD")[0] is refusal(table.join, "eve")[0] is Code.GAME_OVER
    assert (moderating.end(table.rules, table.match), table.faults()) == ([], [])


def test_removing_a_line_makes_nobodys_move_conflict():
    table = arranged(Party(), ["ann", "bob"])
    table.command("bob", "CHAT", text="rude")
    said = table.match.version
    table.commit(moderating.remove_chat(table.match, said))

    assert table.command("ann", "ADD", expected=said)
    assert (moderating.remove_chat(table.match, said), table.faults()) == ([], [])


@pytest.mark.parametrize(
    ("event", "actor"),
    [(GameEndedByModerator(), "ann"), (ChatRemovedByModerator(1), "ann"), (ChatRemovedByModerator(99), None)],
)
def test_a_takedown_that_no_moderator_could_have_made_does_not_verify(event, actor):
    table = arranged(Party(), ["ann", "bob"])
    table.commit([event], actor)
    assert table.faults()
