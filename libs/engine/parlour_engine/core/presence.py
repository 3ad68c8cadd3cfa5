"""Connects and drops. A player is connected while any gateway has a socket of theirs."""

from collections.abc import Container
from typing import Any

from parlour_engine.core.events import Event
from parlour_engine.core.table import Table
from parlour_engine.core.table_events import PlayerConnected, PlayerDropped


def connect(table: Table[Any], player: str, gateway: str, announce: bool = False) -> list[Event]:
    number = table.seat_of(player)
    if number is None or not table.keeps_presence:
        return []
    seat = table.seats[number]
    if gateway in seat.gateways and not announce:
        return []
    return [PlayerConnected(number, gateway, returned=announce or not seat.connected)]


def drop(table: Table[Any], player: str, gateway: str) -> list[Event]:
    number = table.seat_of(player)
    if number is None or not table.keeps_presence or gateway not in table.seats[number].gateways:
        return []
    return [PlayerDropped(number, gateway, gone=len(table.seats[number].gateways) == 1)]


def drop_dead_gateways(table: Table[Any], alive: Container[str]) -> list[Event]:
    events: list[Event] = []
    for number, seat in table.seats.items() if table.keeps_presence else ():
        dead = [gateway for gateway in seat.gateways if gateway not in alive]
        for count, gateway in enumerate(dead, 1):
            events.append(PlayerDropped(number, gateway, gone=count == len(seat.gateways)))
    return events


def gateways(table: Table[Any]) -> dict[str, tuple[str, ...]]:
    """Where each person is on record as connected."""
    if not table.keeps_presence:
        return {}
    return {seat.player: seat.gateways for seat in table.seats.values() if seat.player is not None}
