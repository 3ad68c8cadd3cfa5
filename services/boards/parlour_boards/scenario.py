"""How `parlour bench` plays: at random, but a player in debt raises money before going bankrupt."""

import random

import msgspec

from parlour_engine.scenario import RawSnapshot, Scenario

_PENALTIES = {"MORTGAGE": 1, "SELL_HOUSE": 1, "DECLARE_BANKRUPTCY": 2}


class _View(msgspec.Struct, rename="camel"):
    waiting_for: int | None


class _Command(msgspec.Struct):
    type: str


def _choose(snapshot: RawSnapshot) -> object | None:
    if not snapshot.legal or msgspec.json.decode(snapshot.view, type=_View).waiting_for != snapshot.seat:
        return None
    return min(snapshot.legal, key=lambda move: _penalty(move) + random.random())


def _penalty(move: msgspec.Raw) -> int:
    return _PENALTIES.get(msgspec.json.decode(move, type=_Command).type, 0)


SCENARIO = Scenario({"maxPlayers": 2, "maxRounds": 100}, _choose)
