"""The database's `append` has a shorter way for a command that comes alone. It must end the same."""

import json
import secrets

import pytest

from parlour_process.clock import local_ms

FIRST_ROW = {
    "category": "game",
    "status": "waiting",
    "listed": True,
    "players": ["ann"],
    "gateways": ["g1"],
    "match_key": "open",
    "wake_at": 2**50,
    "deadline_at": 2**51,
    "summary": {"seats": 1},
}
EMPTIED_ROW = {
    "category": "game",
    "status": "ended",
    "listed": False,
    "players": [],
    "gateways": [],
    "summary": {"é": [None]},
}
EVENTS = [["One", 1, '{"b":1, "a":"é"}'], ["Two", 3, "{}"]]


async def outcome(database, changes, company, upset):
    """Begins a stream and sends it a second command. Gives all that is left of them, then takes it back."""
    name, at = secrets.token_hex(8), local_ms()
    first = {"item": 0, "stream": name, "expected": 0, "version": 2, "command_id": "first.", "actor": "ann"}
    first |= {"events": EVENTS, "at": at, "expires": at + 60_000}
    second = first | {"expected": 2, "head": "first.", "version": 4, "command_id": "second.", "at": at + 7}

    async def append(*commands):
        answer = "SELECT item, verdict, made_version, made_by FROM append($1::text::jsonb, true, false)"
        return [tuple(row) for row in await database.fetch(answer, json.dumps(commands))]

    await database.execute("BEGIN")
    try:
        assert await append(first | FIRST_ROW) == []
        await database.execute(upset)
        verdicts = await append(second | changes, *company)
        row = await database.fetchrow("SELECT * FROM streams WHERE stream = $1", name)
        events = await database.fetch(
            "SELECT position - $2 = version - 1 AS follows, at - $3 AS after, version, schema, last, type,"
            " actor, command_id, data::text FROM events WHERE stream = $1 ORDER BY position",
            *(name, row["first_position"], row["created_at"]),
        )
    finally:
        await database.execute("ROLLBACK")
    index = {key: row[key] for key in (*FIRST_ROW, "version", "head")}
    return verdicts, [tuple(each) for each in events], index, row["last_activity_at"] - row["created_at"]


@pytest.mark.parametrize(
    ("changes", "upset", "verdict"),
    [
        ({}, "", None),
        ({"actor": None}, "", None),
        (EMPTIED_ROW, "", None),
        (FIRST_ROW | {"players": ["ann", "bob"], "match_key": "other", "wake_at": 1}, "", None),
        ({}, "UPDATE log_home SET filenode = 0", None),
        ({"version": None, "events": []}, "", None),
        ({"head": "lost."}, "", "stale"),
        ({"expected": 1, "version": 3}, "", "stale"),
        ({"command_id": "first.other"}, "", "repeated"),
        ({"expires": 1}, "", "expired"),
        (FIRST_ROW | {"sole_match": True}, "", "raced"),
        ({}, "INSERT INTO importing VALUES ('any')", "importing"),
    ],
)
async def test_a_command_ends_the_same_alone_as_in_company(replicas, changes, upset, verdict):
    bystander = {"item": 1, "stream": "nothing", "expected": 0}
    alone = await outcome(replicas.database, changes, [], upset or "SELECT")
    verdicts, *stored = await outcome(replicas.database, changes, [bystander], upset or "SELECT")

    assert alone == ([each for each in verdicts if each[0] == 0], *stored)
    assert [why for _, why, *_ in alone[0]] == ([verdict] if verdict else [])
