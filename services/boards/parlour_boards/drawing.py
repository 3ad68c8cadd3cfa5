"""A board's track, bare or with a game on it."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from parlour_boards.design.playable_board import HOTEL, PlayableBoard
from parlour_protocol.boards.documents import Layout
from parlour_protocol.boards.game import BoardsPlayerView, BoardsView, Bundle, Party, PropertyView
from parlour_replay.drawing.parts import Game, name_of, occupant, table, text

_SEAT_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan", "bright_red", "bright_blue")


def definition(layout: Layout, version: int) -> RenderableType:
    summary, board = layout.board, PlayableBoard(layout)
    rows = (
        (place, _square(board, place), *((deed.group, deed.price, deed.rents[0]) if deed else ()))
        for place in (square.position for square in layout.positions)
        for deed in [board.deeds.get(place)]
    )
    decks = ", ".join(f"{name} ({len(cards)} cards)" for name, cards in layout.decks.items())
    return Group(
        text(f"board-{summary.id}, version {version}: {summary.name}", "bold"),
        text(f"A track of {board.length}, with {len(board.gaps)} empty; theme {summary.theme}", "dim"),
        "",
        table(("#", "Square", "Group", "Price", "Rent"), rows),
        "",
        text(f"Decks: {decks or 'none'}"),
    )


def draw(shown: Game, layout: Layout) -> Iterator[RenderableType]:
    view = BoardsView.model_validate(shown.view, extra="ignore")
    board, holdings = PlayableBoard(layout), {held.position: held for held in view.properties}

    def cells(place: int) -> tuple[object, ...]:
        here = (each.seat for each in view.players if each.position == place and not each.bankrupt)
        tokens = Text("").join(_seat(seat, "●") for seat in here)
        return place, _square(board, place), _holding(holdings.get(place)), tokens

    # Two columns, so that the usual forty squares fit on a screen.
    half = (board.length + 1) // 2
    rows = (
        (*cells(place), *(cells(place + half) if place + half < board.length else ()))
        for place in range(half)
    )
    yield table(("#", "Square", "Owner", "Here") * 2, rows)
    yield ""
    players = (
        (_seat(p.seat, "●"), occupant(shown, p.seat), f"{p.cash:,}", f"{p.net_worth:,}", _standing(view, p))
        for p in view.players
    )
    yield table(("Seat", "Player", "Cash", "Worth", ""), players)
    yield ""
    yield from map(text, _status_lines(shown, view, board))


def _seat(seat: int, mark: str = "") -> Text:
    return text(f"{mark}{seat}", f"bold {_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}")


def _square(board: PlayableBoard, place: int) -> Text:
    deed = board.deeds.get(place)
    group = board.layout.groups.get(deed.group) if deed else None
    return Text.assemble(("█ ", group.color) if group else "  ", text(board.squares[place].title))


def _holding(held: PropertyView | None) -> Text:
    if held is None:
        return Text()
    built = "hotel" if held.houses == HOTEL else "⌂" * held.houses
    return Text.assemble(_seat(held.owner), f" {'mortgaged' if held.mortgaged else built}".rstrip())


def _standing(view: BoardsView, player: BoardsPlayerView) -> str:
    notes = {
        "to act": view.waiting_for == player.seat,
        "bankrupt": player.bankrupt,
        "in jail": player.in_jail,
        f"jail cards: {player.jail_cards}": player.jail_cards > 0,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _status_lines(shown: Game, view: BoardsView, board: PlayableBoard) -> Iterator[str]:
    def who(party: Party) -> str:
        return name_of(shown, party) if isinstance(party, int) else f"the {party}"

    def goods(bundle: Bundle) -> str:
        parts = [board.squares[place].title for place in bundle.properties]
        parts += [f"{bundle.cash:,} in cash"] if bundle.cash else []
        parts += ["a jail card" if bundle.jail_cards == 1 else "jail cards"] if bundle.jail_cards else []
        return ", ".join(parts) or "nothing"

    dice = f", dice {view.dice[0]} and {view.dice[1]}" if view.dice else ""
    pot = f", pot {view.pot:,}" if view.pot else ""
    yield f"{view.name}: round {view.round}, phase {view.phase}{dice}{pot}"
    if card := view.card:
        yield f"{who(card.seat)} drew from {card.deck}: {card.text}"
    if view.offer is not None:
        yield f"For sale: {board.squares[view.offer].title}, at {board.deeds[view.offer].price:,}"
    if auction := view.auction:
        lead = "no bid yet" if auction.leader is None else f"{who(auction.leader)} leads with {auction.bid:,}"
        yield f"Auction of {board.squares[auction.position].title}: {lead}"
    for debt in view.debts:
        yield f"{who(debt.payer)} owes {who(debt.payee)} {debt.amount:,} ({debt.reason})"
    for trade in view.trades:
        yield f"{who(trade.proposer)} offers {who(trade.to)} {goods(trade.give)} for {goods(trade.take)}"
