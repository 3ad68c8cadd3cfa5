"""A game's state, and how events change it."""

from msgspec import Struct
from msgspec.structs import replace

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Ending
from parlour_jackaroo.game import events as e
from parlour_jackaroo.game import log
from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import Layout
from parlour_jackaroo.game.rulesets import RULESETS, Ruleset
from parlour_jackaroo.game.track import BASE, MARBLES, seat_colors
from parlour_protocol.jackaroo import Color, JackarooOptions, Phase, RulesetName

LOG_LINES = 50


class Turn(Struct, frozen=True):
    seat: int = 0
    started_at: int = 0
    phase: Phase = "TURN_START"
    # The selection, which is secret until the card takes effect, at `played_at`.
    card_id: str | None = None
    steps: int | None = None
    marble_id: str | None = None
    played_at: int | None = None
    first_leg: e.SevenSplit | None = None
    repeats: bool = False
    attacker: int | None = None


class JackarooState(Struct, frozen=True):
    """The state of a Jackaroo game. `deck` and `hands` are secret."""

    ruleset_name: RulesetName
    marbles: dict[str, str]
    hands: tuple[tuple[Card, ...], ...]
    deck: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    shuffles: int = 0
    round: int = 0
    turn: Turn = Turn()
    ending: Ending | None = None
    log: tuple[str, ...] = ()

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.ruleset_name]

    @property
    def layout(self) -> Layout:
        return Layout(self.ruleset, self.marbles)

    @property
    def colors(self) -> tuple[Color, ...]:
        return seat_colors(len(self.hands))

    @property
    def selected(self) -> Card | None:
        return next((card for card in self.hands[self.turn.seat] if card.id == self.turn.card_id), None)

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)


def initial(options: JackarooOptions) -> JackarooState:
    marbles = {marble: BASE for color in seat_colors(options.player_count) for marble in MARBLES[color]}
    return JackarooState(options.ruleset, marbles, ((),) * options.player_count)


def evolve(state: JackarooState, event: Event, at: int) -> JackarooState:
    after = _changed(state, event, at)
    line = log.line(event, state.colors)
    return replace(after, log=(*after.log[1 - LOG_LINES :], line)) if line else after


def _changed(state: JackarooState, event: Event, at: int) -> JackarooState:
    match event:
        case e.TurnStarted():
            return replace(state, turn=Turn(event.seat, at))
        case e.CardPlayed() | e.CardBurnt():
            return _in_turn(state, phase="RESOLVING_MOVE", card_id=event.card.id, steps=None, played_at=at)
        case e.CardDiscarded():
            hand = tuple(card for card in state.hands[event.seat] if card.id != event.card.id)
            return replace(_holding(state, event.seat, hand), discards=(*state.discards, event.card))
        case e.MarbleMoved():
            moved = replace(state, marbles={**state.marbles, event.marble: event.to})
            return _in_turn(moved, phase="RESOLVING_MOVE", first_leg=None, played_at=at)
        case e.SelectionMade():
            return _in_turn(
                state, phase=event.phase, card_id=event.card_id, steps=event.steps, marble_id=event.marble_id
            )
        case e.MarbleCaptured():
            return replace(state, marbles={**state.marbles, event.marble: BASE})
        case e.MarblesSwapped():
            return replace(
                state, marbles={**state.marbles, event.marble: event.to, event.other: event.origin}
            )
        case e.SevenSplit():
            return _in_turn(state, phase="HANDLING_SPLIT_7", first_leg=event, marble_id=None)
        case e.BonusEarned():
            if event.card:
                state = _holding(
                    replace(state, deck=state.deck[1:]), event.seat, (*state.hands[event.seat], event.card)
                )
            return _in_turn(state, repeats=True)
        case e.PlayerAttacked():
            return replace(state, turn=Turn(event.victim, at, "OPPONENT_DISCARD", attacker=event.attacker))
        case e.CardsDealt():
            dealt = sum(map(len, event.hands))
            return replace(state, round=event.round, hands=event.hands, deck=state.deck[dealt:])
        case e.DeckShuffled():
            return replace(state, shuffles=event.number, deck=event.cards, discards=())
        case e.MarblesSet():
            return replace(state, marbles=event.marbles)
        case e.GameWon():
            over = Turn(state.turn.seat, state.turn.started_at, "GAME_OVER")
            return replace(state, ending=Ending(event.winners, event.reason), turn=over)
        case e.PlayerResigned():
            return state
    raise ValueError(f"{type(event).__name__} is not a Jackaroo event")


def _in_turn(state: JackarooState, **changes: object) -> JackarooState:
    return replace(state, turn=replace(state.turn, **changes))


def _holding(state: JackarooState, seat: int, hand: tuple[Card, ...]) -> JackarooState:
    return replace(state, hands=(*state.hands[:seat], hand, *state.hands[seat + 1 :]))
