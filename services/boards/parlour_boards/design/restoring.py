"""Making a board as it was at an earlier version, with new events."""

from collections.abc import Iterator, Mapping

from parlour_boards.design import events as e
from parlour_boards.design.editor import Editor
from parlour_boards.design.state import Design


def restore(editor: Editor, then: Design) -> None:
    """Tiles and cities get their old ids back."""
    for event in _differences(editor.design, then):
        editor.emit(event)


def _differences(now: Design, then: Design) -> Iterator[e.DesignEvent]:
    """For readers of the log, no event names a tile or city before it is added or after it is deleted."""
    for place, filled in now.positions.items():
        if place not in then.positions or (filled.city_id and filled != then.positions[place]):
            yield e.PositionCleared(place)
    yield from map(e.CityDeleted, sorted(now.cities.keys() - then.cities.keys()))
    if now.header != then.header:
        yield e.BoardChanged(then.header)

    groups, decks = _kept(now.groups, then.groups), _kept(now.decks, then.decks)
    yield from (e.GroupDeleted(key) for key in now.groups if key not in groups)
    yield from (e.DeckDeleted(name) for name in now.decks if name not in decks)
    for key, group in then.groups.items():
        if groups.get(key) != group:
            yield e.GroupDeclared(key, group["name"], group["color"])
    for name, cards in then.decks.items():
        if decks.get(name) != cards:
            yield e.DeckWritten(name, cards)

    for number, tile in then.tiles.items():
        if now.tiles.get(number) != tile:
            yield e.TileChanged(tile) if number in now.tiles else e.TileAdded(tile)
    for number, city in then.cities.items():
        if now.cities.get(number) != city:
            yield e.CityChanged(city) if number in now.cities else e.CityAdded(city)
    yield from (filled for place, filled in then.positions.items() if now.positions.get(place) != filled)
    yield from map(e.TileDeleted, sorted(now.tiles.keys() - then.tiles.keys()))


def _kept(now: Mapping[str, object], then: Mapping[str, object]) -> dict[str, object]:
    """The entries that can stay where they are. The rest are written again, which restores their order."""
    kept: dict[str, object] = {}
    waiting = iter(now)
    for key in then:
        if key not in waiting:
            break
        kept[key] = now[key]
    return kept
