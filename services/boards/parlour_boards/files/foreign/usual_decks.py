"""Decks for a board whose file has no cards."""

from collections.abc import Collection, Mapping

from parlour_boards.design.decks import default_decks
from parlour_protocol.boards.definition import Card

# Where the usual chance deck sends a player, on 40 squares.
_TRIPS = (5, 11, 24, 39)


def usual_decks(properties: Mapping[int, str], length: int, kinds: Collection[str]) -> dict[str, list[Card]]:
    """`properties` gives titles by position. No card names a place or a group that the board lacks."""
    places = (trip * length // 40 for trip in _TRIPS)
    trips = {place: properties[place] for place in places if place in properties}
    return default_decks(trips, groups="station" in kinds and "utility" in kinds)
