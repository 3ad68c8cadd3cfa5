"""Connects and drops. A player is connected while any gateway has a socket of theirs."""

from collections.abc import Container
from typing import Any

from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.match_events import PlayerConnected, PlayerDropped


def connect(match: Match[Any], player: str, gateway: str, announce: bool = False) -> list[Event]:
    number = match.seat_of(player)
    if number is None or not match.keeps_presence:
        return []
    seat = match.seats[number]
    if gateway in seat.gateways and not announce:
        return []
    return [PlayerConnected(number, gateway, returned=announce or not seat.connected)]


def drop(match: Match[Any], player: str, gateway: str) -> list[Event]:
    number = match.seat_of(player)
    if number is None or not match.keeps_presence or gateway not in match.seats[number].gateways:
        return []
    return [PlayerDropped(number, gateway, gone=len(match.seats[number].gateways) == 1)]


def drop_dead_gateways(match: Match[Any], alive: Container[str]) -> list[Event]:
    events: list[Event] = []
    for number, seat in match.seats.items() if match.keeps_presence else ():
        dead = [gateway for gateway in seat.gateways if gateway not in alive]
        for count, gateway in enumerate(dead, 1):
            events.append(PlayerDropped(number, gateway, gone=count == len(seat.gateways)))
    return events


def gateways(match: Match[Any]) -> dict[str, tuple[str, ...]]:
    """The gateways at which each person is recorded as connected."""
    if not match.keeps_presence:
        return {}
    return {seat.player: seat.gateways for seat in match.seats.values() if seat.player is not None}
