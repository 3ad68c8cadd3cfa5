"""The contract passes a sound game, and catches each fault that is planted in it."""

import gc
import random as stdlib_random
import secrets
from datetime import UTC, datetime
from random import Random, randint
from time import time
from typing import Annotated, Literal
from unittest import SkipTest

import pytest
from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, TypeAdapter

from parlour_engine.core.events import Event, pick
from parlour_engine.core.rules import Ending, Rules, ViewParts, Wait
from parlour_engine.core.seats import Seating
from parlour_engine.testing import GameContract
from parlour_engine.testing.purity import forbidding_clock_and_chance
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Command, SeatCommand, TableOptions
from parlour_protocol.wire import Wire


class Call(Command):
    type: Literal["CALL"] = "CALL"
    number: int


class Dealt(Event, frozen=True):
    cards: tuple[int, ...]


class Called(Event, frozen=True):
    number: int
    remark: int = 0


class Shown(Event, frozen=True):
    winner: int


class State(Struct, frozen=True):
    cards: tuple[int, ...] = ()
    calls: tuple[int, ...] = ()
    winner: int | None = None
    remark: int = 0
    notes: list[int] = []


class View(Wire):
    card: int | None
    calls: list[int]
    remark: int


class HighCard(Rules[State, TableOptions]):
    """Each player has a secret card. After six calls, the higher card wins."""

    kind = "high_card"
    state_type = State
    options_type = TableOptions
    commands = TypeAdapter(Annotated[Call | SeatCommand, Field(discriminator="type")])
    events = (Dealt, Called, Shown)

    def seating(self, options):
        return Seating(2, 2)

    def initial(self, options):
        return State()

    def start(self, state, seats, context):
        return [Dealt(tuple(context.chance("deal").sample(range(50), 2)))]

    def decide(self, state, seat, command, context):
        if seat != len(state.calls) % 2:
            raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
        called = Called(command.number, self.remark(state))
        return [called, Shown(state.cards.index(max(state.cards)))] if len(state.calls) == 5 else [called]

    def remark(self, state):
        return 0

    def evolve(self, state, event, at):
        if isinstance(event, Called):
            return replace(state, calls=(*state.calls, event.number))
        return replace(state, **pick(event, *event.__struct_fields__))

    def ending(self, state):
        return None if state.winner is None else Ending((state.winner,), "high card")

    def view(self, state, seat, scene):
        card = state.cards[seat] if state.cards and seat is not None else None
        return View(card=card, calls=[*state.calls], remark=state.remark)

    def show(self, event, seat):
        return pick(event, "number", "remark") if isinstance(event, Called) else {}

    def legal(self, state, seat):
        return [Call(number=number) for number in (1, 2, 3)] if seat == len(state.calls) % 2 else []

    def waits(self, state):
        return [Wait(len(state.calls) % 2, 0)]


def varied(value, seat, random):
    cards = (card if holder == seat else random.randrange(50) for holder, card in enumerate(value.cards))
    return replace(value, cards=tuple(cards))


class TestHighCard(GameContract):
    rules = HighCard()
    games = 3
    most_moves = 50
    revealing = (Shown,)

    def vary_state(self, state, seat, random):
        return varied(state, seat, random)

    def vary_event(self, event, seat, random):
        return varied(event, seat, random) if isinstance(event, Dealt) else event


SOUND = TestHighCard.rules
SECRETS = "secrets_change_nothing_that_others_see"
PARTS = "the_parts_of_a_view_make_the_whole"
PURITY = "rules_use_no_clock_or_randomness_of_their_own"


def changing_in_place(state, event, at):
    state.notes.append(1)
    return SOUND.evolve(state, event, at)


def keeping_the_total(state, event, at):
    state = SOUND.evolve(state, event, at)
    return replace(state, remark=sum(event.cards)) if isinstance(event, Dealt) else state


PLANTED = {
    "a card in the view": (
        {"view": lambda state, seat, scene: SOUND.view(state, 0, scene)},
        SECRETS,
        "A secret reaches a spectator: when it is varied, snapshot.view.card goes from",
    ),
    "the deal in an event": (
        {"show": lambda event, seat: pick(event, *event.__struct_fields__)},
        SECRETS,
        r"events\[\d\].data.cards\[0\] goes from",
    ),
    "a card copied into a public event": (
        {"remark": lambda state: state.cards[0]},
        SECRETS,
        "data.remark goes from .* list its event in `revealing`",
    ),
    "a card shown by a timer": (
        {
            "timer": lambda state: None if state.calls else 0,
            "on_timer": lambda state, context: [Called(1, state.cards[0])],
        },
        SECRETS,
        "data.remark goes from",
    ),
    "a public total of the cards": ({"evolve": keeping_the_total}, SECRETS, "snapshot.view.remark goes from"),
    "legal commands that depend on the other's card": (
        {
            "legal": lambda state, seat: (
                [Call(number=state.cards[1 - seat])] if SOUND.legal(state, seat) else []
            )
        },
        SECRETS,
        r"reaches seat 0: when it is varied, snapshot.legal\[0\].number",
    ),
    "a wait with no move": (
        {"legal": lambda state, seat: [] if len(state.calls) == 3 else SOUND.legal(state, seat)},
        "every_wait_has_a_move",
        "it waits for seat 1, which has no legal command",
    ),
    "no waits": ({"waits": lambda state: []}, "every_wait_has_a_move", "Bots would stall"),
    "no end": ({"ending": lambda state: None}, "play_ends", "no ending after 50 moves"),
    "a move that does nothing": (
        {"decide": lambda *_: []},
        "bots_and_defaults_move_play_on",
        r"Call\(.*\) makes no event",
    ),
    "legal out of turn": (
        {"legal": lambda state, seat: [Call(number=1)]},
        "every_legal_command_is_accepted",
        "not your turn(.|\n)*Seat 1 sent Call",
    ),
    "time.time": (
        {"remark": lambda state: int(time()) * 0},
        PURITY,
        r"test_contract.py, line \d+, uses the real",
    ),
    "datetime.now": ({"remark": lambda state: datetime.now(UTC).year}, PURITY, "uses the real clock"),
    "random": (
        {"remark": lambda state: randint(0, 0)},
        PURITY,
        r"test_contract.py, line \d+, uses randomness",
    ),
    "random in the deal": (
        {"start": lambda *_: [Dealt(tuple(stdlib_random.sample(range(50), 2)))]},
        PURITY,
        "uses randomness",
    ),
    "random in the bot": (
        {"bot": lambda _v, _s, legal, _r: secrets.choice(legal)},
        PURITY,
        "uses randomness",
    ),
    "a generator of its own": ({"remark": lambda state: Random().getrandbits(60)}, PURITY, "Decided again"),
    "an unrepeatable deal": (
        {"start": lambda *_: [Dealt((Random().getrandbits(60), 0))]},
        "logs_verify",
        "An honest log does not verify: data.cards",
    ),
    "a state changed in place": (
        {"evolve": changing_in_place},
        "replay_equals_live_play",
        "changed in place",
    ),
    "an evolve that draws": (
        {"evolve": lambda *given: replace(SOUND.evolve(*given), remark=Random().getrandbits(60))},
        "replay_equals_live_play",
        "A replay gives another state",
    ),
    "a list for a tuple": (
        {"initial": lambda options: State(calls=[])},
        "states_survive_a_checkpoint",
        "does not fit its own annotations",
    ),
    "a view that needs a seat": (
        {"view": lambda state, seat, scene: SOUND.view(state, seat + 0, scene)},
        "every_viewer_is_shown_every_step",
        "NoneType(.|\n)*In the game of seed 0",
    ),
    "a card in the part that all are shown": (
        {"view_parts": ViewParts(lambda state, scene: dict(SOUND.view(state, 0, scene)))},
        SECRETS,
        "A secret reaches a spectator: when it is varied, snapshot.view.card goes from",
    ),
    "parts that lack a field": (
        {"view_parts": ViewParts(lambda state, scene: {"calls": state.calls, "remark": state.remark})},
        PARTS,
        r"\['card'\] must be in both",
    ),
    "parts that differ from the view": (
        {"view_parts": ViewParts(lambda state, scene: dict(SOUND.view(state, None, scene)))},
        PARTS,
        r"view.card is \d+, but null in `view_parts`",
    ),
    "a field in two parts": (
        {"view_parts": ViewParts(lambda *_: {"remark": 0}, lambda *given: dict(SOUND.view(*given)))},
        PARTS,
        "A field is in two of `view_parts`",
    ),
    "an undeclared event": ({"events": (Dealt, Called)}, "play_ends", "Shown is not among"),
}


@pytest.mark.parametrize(("changes", "test", "saying"), PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_caught(changes, test, saying):
    faulty = HighCard()
    vars(faulty).update(changes)
    contract = type("Contract", (TestHighCard,), {"rules": faulty})()
    with pytest.raises((AssertionError, Refusal, TypeError), match=saying):
        getattr(contract, f"test_{test}")()


@pytest.mark.parametrize("hook", ["vary_state", "vary_event"])
def test_a_secret_that_never_varies_fails(hook):
    contract = type("Contract", (TestHighCard,), {hook: lambda _self, value, seat, random: value})()
    with pytest.raises(AssertionError, match=f"`{hook}` never changed"):
        contract.test_secrets_change_nothing_that_others_see()


def test_a_game_that_declares_no_secret_is_skipped_and_not_passed():
    with pytest.raises(SkipTest, match="declares no secret"):
        type("Contract", (GameContract,), {"rules": SOUND})().test_secrets_change_nothing_that_others_see()


def test_the_collectors_callbacks_are_not_taken_for_the_rules():
    gc.callbacks.append(timed := lambda *_: time())
    try:
        with forbidding_clock_and_chance():
            assert [[] for _ in range(100_000)]
    finally:
        gc.callbacks.remove(timed)
