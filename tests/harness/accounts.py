"""Signing up and in, for tests. Each account has a username that no other test has."""

import secrets
from dataclasses import replace

import jwt

from tests.harness.waiting import until

PASSWORD = "correct horse battery staple"
ACCOUNTS, SESSIONS, ME = "/api/v1/accounts", "/api/v1/sessions", "/api/v1/me"
# A route that needs a token, and no players service.
MY_GAMES = "/api/v1/games/minesweeper?mine=true"


def new_login():
    return {"username": f"user-{secrets.token_hex(6)}", "password": PASSWORD}


def acting_as(client, session):
    return replace(client, token=session["token"], player_id=session["playerId"])


async def signed_up(client, login=None):
    """The client with a new account's session. A guest is upgraded."""
    return acting_as(client, (await client.post(ACCOUNTS, login or new_login())).ok(201))


async def signed_in(client, login):
    return acting_as(client, (await client.holding(None).post(SESSIONS, login)).ok(201))


def claims_of(token):
    return jwt.decode(token, options={"verify_signature": False})


async def verdict(client):
    """What a gateway makes of a token, with no help from the players service: "OK", or an error's code."""
    answer = await client.request("GET", MY_GAMES)
    return "OK" if answer.status == 200 else answer.refusal[1]


async def judged(stack, client, expected):
    """Wait until every gateway gives this verdict."""
    for url in stack.gateway_urls:

        async def agrees(url=url):
            return await verdict(client.at(url)) == expected

        await until(agrees)


async def turned_away(socket):
    """The code of the error with which a socket of `/api/v1/ws` is closed."""
    await until(lambda: socket.is_closed)
    assert socket.connection.close_code == 1008
    return socket.received[-1]["code"]
