"""What a designer must fix before a board can be played, and where."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from parlour_boards.design import mismatches
from parlour_boards.design.outcomes import Budget, Outcomes
from parlour_boards.design.playable_board import MAX_CARD_DEPTH, PlayableBoard
from parlour_boards.design.themes import THEMES
from parlour_boards.design.wording import numbered, quoted
from parlour_protocol.boards import actions as a
from parlour_protocol.boards.documents import Problem, Validation
from parlour_protocol.errors import Refusal

# The most steps that one landing may set off, which bounds the events of one roll.
_LONGEST_CHAIN = 64


def validate(board: PlayableBoard) -> Validation:
    problems = [*_layout(board), *_references(board), *_chains(board), *_warnings(board)]
    return Validation(playable=all(problem.severity != "error" for problem in problems), problems=problems)


def _layout(board: PlayableBoard) -> Iterator[Problem]:
    if board.gaps:
        advice = "Fill them, shorten the track, or choose “Allow gaps” when you set up the game."
        text = f"The track has gaps: nothing stands at {numbered('position', board.gaps)}. {advice}"
        yield _error("gaps", text, board.gaps)
    if board.layout.special_positions["start"] != 0:
        yield _error("no_start", "Square 0 must hold a tile of the type Start.", [0])
    if not board.jails:
        yield _error(
            "no_jail", "There is no jail, which a third double needs. Place a tile of the type Jail."
        )


def _references(board: PlayableBoard) -> Iterator[Problem]:
    places: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, square in enumerate(board.squares):
        for fault in dict.fromkeys(_faults(board, square.action)):
            places[fault].append(place)
    for (code, text), where in places.items():
        yield _problem(code, f"The action on {_squares(board, where)} {text}", where)
    used = _decks_in_use(board)
    for name, cards in board.decks.items():
        for number, card in enumerate(cards if name in used else (), 1):
            faults = [*_faults(board, card.action), *mismatches.of_text(board, card.text, card.action)]
            for code, text in dict.fromkeys(faults):
                yield _problem(code, f"Card {number} of the deck {quoted(name)}, {quoted(card.text)}, {text}")


def _faults(board: PlayableBoard, action: a.Nestable | None) -> Iterator[tuple[str, str]]:
    for part in a.parts(action):
        match part:
            case a.DrawCard() if part.deck not in board.decks:
                yield "missing_deck", f"draws from the deck {quoted(part.deck)}, which does not exist."
            case a.MoveTo() if part.position >= board.length:
                yield (
                    "missing_target",
                    f"moves to square {part.position}, but the track ends at {board.length - 1}.",
                )
            case a.MoveToNearest() if part.group not in board.groups:
                name = quoted(mismatches.group_name(board, part.group))
                yield "missing_target", f"moves to the nearest {name}, but no square is in that group."
            case a.SendToJail() if board.jails and part.target_position not in (None, *board.jails):
                yield (
                    "not_a_jail",
                    f"names square {part.target_position}, which is no jail; square {board.jail()} is used.",
                )


def _decks_in_use(board: PlayableBoard) -> set[str]:
    used: set[str] = set()
    actions = [square.action for square in board.squares]
    while actions:
        for part in a.parts(actions.pop()):
            if isinstance(part, a.DrawCard) and part.deck not in used:
                used.add(part.deck)
                actions += (card.action for card in board.decks.get(part.deck, ()))
    return used


def _chains(board: PlayableBoard) -> Iterator[Problem]:
    @cache
    def longest_card(deck: str, depth: int) -> int:
        cards = board.decks.get(deck, ()) if depth < MAX_CARD_DEPTH else ()
        return max((length(card.action, depth + 1) for card in cards), default=0)

    def length(action: a.Nestable | None, depth: int) -> int:
        return sum(
            1 + (longest_card(p.deck, depth) if isinstance(p, a.DrawCard) else 0) for p in a.parts(action)
        )

    if long := [
        place for place, square in enumerate(board.squares) if length(square.action, 0) > _LONGEST_CHAIN
    ]:
        where = _squares(board, long)
        text = f"Landing on {where} can set off more than {_LONGEST_CHAIN} actions. Shorten its cards."
        yield _error("endless_chain", text, long)
        return
    for deck in _endless_decks(board):
        yield _error("endless_chain", f"Every card of the deck {quoted(deck)} draws another, without end.")
    try:
        if endless := _endless_squares(board):
            text = (
                f"Whoever lands on {_squares(board, endless)} is moved on for ever. Let a square stop them."
            )
            yield _error("endless_chain", text, endless)
    except Refusal as refusal:
        yield _error("endless_chain", refusal.message)


def _endless_decks(board: PlayableBoard) -> list[str]:
    def draws_from(action: a.Nestable, decks: set[str]) -> bool:
        return any(isinstance(part, a.DrawCard) and part.deck in decks for part in a.parts(action))

    suspects = _decks_in_use(board) & board.decks.keys()
    while cleared := {
        n for n in suspects if not all(draws_from(card.action, suspects) for card in board.decks[n])
    }:
        suspects -= cleared
    return sorted(suspects)


def _endless_squares(board: PlayableBoard) -> list[int]:
    outcomes = Outcomes(board, lambda _: 0.5, Budget())
    comes_from: dict[int, list[int]] = defaultdict(list)
    can_stop: list[int] = []
    for place in range(board.length):
        for end in outcomes.of_square(place):
            (comes_from[end.place] if end.how == "moved" else can_stop).append(place)
    endless = set(range(board.length))
    while can_stop:
        if (place := can_stop.pop()) in endless:
            endless.remove(place)
            can_stop += comes_from[place]
    return sorted(endless)


def _warnings(board: PlayableBoard) -> Iterator[Problem]:
    for finding in (*mismatches.of_groups(board), *mismatches.of_tiles(board)):
        yield _problem(*finding)
    if not board.deeds:
        yield _problem(
            "no_properties", "Nothing can be bought, so a game will hardly end. Place some cities."
        )
    if dear := [place for place, deed in board.deeds.items() if deed.mortgage > deed.price]:
        yield _problem(
            "mortgage_over_price",
            f"The mortgage value is more than the price on {_squares(board, dear)}.",
            dear,
        )
    if idle := [
        s.position for s in board.layout.positions if s.city and isinstance(s.override_action, a.Ownable)
    ]:
        yield _problem(
            "ownable_city",
            f"A city can be bought anyway, so the action on {_squares(board, idle)} is ignored.",
            idle,
        )
    if board.layout.board.theme.lower() not in THEMES:
        yield _problem("unknown_theme", f"The theme is none of {', '.join(THEMES)}, so the first is shown.")


def _problem(code: str, message: str, places: Iterable[int] = ()) -> Problem:
    if code.startswith("missing_"):
        return _error(code, message, places)
    return Problem(code=code, severity="warning", message=message, positions=list(places))


def _error(code: str, message: str, places: Iterable[int] = ()) -> Problem:
    return Problem(code=code, severity="error", message=message, positions=list(places))


def _squares(board: PlayableBoard, places: Sequence[int]) -> str:
    """The squares' numbers, and their title if they have the same one."""
    title, *others = {board.squares[place].title for place in places}
    return numbered("square", places) + ("" if others else f" ({quoted(title)})")
