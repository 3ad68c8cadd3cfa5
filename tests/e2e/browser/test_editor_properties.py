"""After any edits, what the editor shows is what was meant and what a game plays; and Undo takes all back.

The real page is driven by seeded random edits, beside a model in which an action holds the very square that
it leads to, and a city the name of its group.
"""

import copy
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

from parlour_boards.design.playable_board import PlayableBoard
from parlour_protocol.boards import actions as a
from parlour_protocol.boards.documents import Layout
from tests.e2e.browser.editor_page import EditorPage, new_group
from tests.e2e.browser.table_page import signed_in

pytestmark = pytest.mark.asyncio(loop_scope="session")

SEED = 2
DRIVER = Path(__file__).with_name("editor_driver.js").read_text()
# A tile's type, by what it does in a game.
TYPES = {
    "pay": "Tax",
    "ownable": "Utility",
    "chance": "Chance",
    "treasure": "Treasure",
    "rest": "Vacation",
    "send_to_jail": "Go to jail",
}
# Without these a game could not start.
ESSENTIAL = {"Start", "Prison/Visiting", "West Ferry", "Tide Mill"}
# These begin with an action of their own, which a new type must replace.
ACTING = {"South Ferry", "Harbour Dues", "Mooring Fee"}


@dataclass(eq=False)
class Piece:
    title: str
    kind: str
    is_city: bool


@dataclass(eq=False)
class Square:
    piece: Piece | None
    leads_to: "Square | None" = None


class Model:
    """Each edit changes the model and returns the driver's steps, or None if it cannot be made now."""

    def __init__(self, squares, cards):
        types = {*TYPES.values(), "Start", "Jail"}
        self.track = [Square(Piece(title, kind, is_city=kind not in types)) for title, kind, _ in squares]
        self.cards = [self.track[int(label.split()[0])] for label in cards]
        self.groups = sorted({square.piece.kind for square in self.track if square.piece.is_city})
        self.old_names = []
        self.spare = []

    def label(self, square):
        return f"{self.track.index(square)} · {square.piece.title if square.piece else 'Empty'}"

    def shown(self):
        squares = [
            s.piece and [s.piece.title, s.piece.kind, [self.label(s.leads_to)] if s.leads_to else []]
            for s in self.track
        ]
        return [squares, [self.label(square) for square in self.cards]]

    def pick(self, random, is_city=None):
        """A position that may be changed freely, and its square."""
        free = [(at, s) for at, s in enumerate(self.track) if s.piece and s.piece.title not in ESSENTIAL]
        return random.choice([(at, s) for at, s in free if is_city in (None, s.piece.is_city)])

    def move(self, random, _name):
        aimed_at = [*self.cards, *(square.leads_to for square in self.track)]
        one = random.choice(
            [at for at, s in enumerate(self.track) if at and s.piece and s in aimed_at] or [0]
        )
        other = random.choice([at for at in range(1, len(self.track)) if at != one])
        if not one:
            return None
        self.track[one], self.track[other] = self.track[other], self.track[one]
        return [one, "Move", other]

    def rename_group(self, random, name):
        old = random.choice(self.groups)
        self.groups[self.groups.index(old)] = name
        self.old_names.append(old)
        for piece in (*self.spare, *(square.piece for square in self.track)):
            if piece and piece.is_city and piece.kind == old:
                piece.kind = name
        return ["Groups", f"Edit {old}", {"Name": name}, "Save"]

    def choose_group(self, random, _name):
        at, square = self.pick(random, is_city=True)
        square.piece.kind = random.choice([name for name in self.groups if name != square.piece.kind])
        return [at, "Edit", {"Group": square.piece.kind}, "Save"]

    def type_a_known_group(self, random, name):
        at, square = self.pick(random, is_city=True)
        square.piece.title, square.piece.kind = name, random.choice(self.groups)
        return [at, "Edit", {"Title": name} | new_group(square.piece.kind.swapcase()), "Save"]

    def reuse_an_old_name(self, random, _name):
        if not self.old_names:
            return None
        at, square = self.pick(random, is_city=True)
        square.piece.kind = self.old_names.pop()
        self.groups.append(square.piece.kind)
        return [at, "Edit", new_group(square.piece.kind), "Save"]

    def change_type(self, random, _name):
        acting = [(at, s) for at, s in enumerate(self.track) if s.piece and s.piece.title in ACTING]
        at, square = random.choice([*acting, self.pick(random, is_city=False)])
        square.piece.kind = random.choice([kind for kind in TYPES.values() if kind != square.piece.kind])
        return [at, "Edit", {"Type": square.piece.kind}, "Save"]

    def aim_card(self, random, _name):
        self.cards[0] = random.choice([square for square in self.track if square is not self.cards[0]])
        return ["Decks", "Edit chance", {"Square": self.label(self.cards[0])}, "Save"]

    def aim_square(self, random, _name):
        at, square = self.pick(random, is_city=True)
        square.leads_to = random.choice([other for other in self.track if other is not square.leads_to])
        nested = {"Action": "One thing or another", "Then": "Move to a square"}
        return [at, "Action", nested | {"Square": self.label(square.leads_to)}, "Save"]

    def remove_city(self, random, _name):
        at, square = self.pick(random, is_city=True)
        self.spare.append(square.piece)
        square.piece = square.leads_to = None
        return [at, "Remove"]

    def place_city(self, random, _name):
        if not self.spare:
            return None
        (at, square), city = self.pick(random, is_city=True), self.spare.pop()
        self.spare.append(square.piece)
        square.piece, square.leads_to = city, None
        return ["Palette", f"Place {city.title}", at]

    def delete_city(self, _random, _name):
        return ["Palette", f"Edit {self.spare.pop().title}", "Delete"] if self.spare else None

    def add_city(self, random, name):
        if not (gaps := [at for at, square in enumerate(self.track) if not square.piece]):
            return None
        self.track[at := random.choice(gaps)].piece = Piece(name, name, is_city=True)
        self.groups.append(name)
        return [at, "New city here", {"Title": name} | new_group(name), "Save"]

    def rename_board(self, _random, name):
        return ["Settings", {"Name": name}, "Save"]


EDITS = [
    *["move"] * 3,
    *(
        "rename_group",
        "choose_group",
        "type_a_known_group",
        "reuse_an_old_name",
        "change_type",
        "change_type",
    ),
    *(
        "aim_card",
        "aim_square",
        "remove_city",
        "place_city",
        "delete_city",
        "add_city",
        "rename_board",
        "undo",
    ),
]


async def played(owner, board_id):
    """What a new game does on the board, in the form of `Model.shown`."""
    game = await owner.create("boards", boardId=board_id, allowGaps=True)
    answer = (await owner.get(f"/api/games/{game['id']}/board")).ok()
    board = PlayableBoard(Layout.model_validate({name: answer[name] for name in Layout.model_fields}))

    def destinations(*actions):
        moves = [part for action in actions for part in a.parts(action) if isinstance(part, a.MoveTo)]
        return [f"{move.position} · {board.squares[move.position].title or 'Empty'}" for move in moves]

    def kind(at, square):
        if square.deed and square.deed.kind == "street":
            return board.layout.groups[square.deed.group].name
        if at in (0, *board.jails):
            return "Jail" if at else "Start"
        return TYPES["ownable" if square.deed else getattr(square.action, "deck", square.action.type)]

    streets = [at for at, deed in board.deeds.items() if deed.kind == "street"]
    for at in streets:
        namesakes = [it for it in streets if kind(it, board.squares[it]) == kind(at, board.squares[at])]
        assert list(board.sets[at]) == namesakes
    squares = [
        [square.title, kind(at, square), destinations(square.action)] if square.title else None
        for at, square in enumerate(board.squares)
    ]
    return [squares, destinations(*(card.action for card in board.decks["chance"]))]


async def test_the_editor_shows_what_a_game_plays_and_undo_restores_the_board(open_page, new_guest):
    owner, random = await new_guest("Ada"), Random(SEED)
    first = (await owner.post("/api/v1/boards", {"template": "quick"})).ok(201)
    editor = EditorPage(await open_page(f"/editor?board={first['board']['id']}", **signed_in(owner, "Ada")))
    await editor.holds({1: "Net Lane"})
    driver = await editor.page.evaluate_handle(DRIVER)
    model, history, done = Model(*await driver.evaluate("driver => driver.shown()")), [], []

    async def perform(steps):
        done.append(steps)
        assert await driver.evaluate("(driver, steps) => driver.perform(steps)", steps) == "", done

    untried = set(EDITS)
    for _ in range(2):
        for edit in random.sample(EDITS, len(EDITS)):
            before = copy.deepcopy(model)
            if edit == "undo" and history:
                model, steps = history.pop(), ["Undo"]
            elif edit != "undo" and (steps := getattr(model, edit)(random, f"Name {len(done)}")):
                history.append(before)
            else:
                continue
            await perform(steps)
            untried.discard(edit)
        shown = await driver.evaluate("driver => driver.shown()")
        assert shown == model.shown(), done
        assert await played(owner, editor.board_id) == shown, done

    assert untried == set()
    for _ in history:
        await perform(["Undo"])
    await expect(editor.button("Undo")).to_be_disabled()
    assert await editor.document() | {"version": first["version"]} == first
