"""A roll, from the dice to wherever the squares and cards leave the player."""

from parlour_boards.design.playable_board import MAX_CARD_DEPTH, MAX_LANDINGS
from parlour_boards.game import events as e
from parlour_boards.game.ledger import Play, charge, fine_collector, pay
from parlour_boards.game.state import BoardsState, Pile, Token
from parlour_protocol.boards import actions as a
from parlour_protocol.boards.game import Reason

JAIL_FINE = 50
JAIL_TRIES = 3
_DOUBLES_TO_JAIL = 3

Move = a.MoveTo | a.MoveBy | a.MoveToNearest


def roll(play: Play) -> None:
    state = play.state
    seat, number = state.seat, state.rolls_made + 1
    chance = play.context.chance(f"roll/{number}")
    dice = (chance.below(6) + 1, chance.below(6) + 1)
    is_double, tries = dice[0] == dice[1], state.tokens[seat].jail_tries
    is_third_double = is_double and tries is None and state.doubles + 1 == _DOUBLES_TO_JAIL
    play.emit(e.DiceRolled(seat, number, dice, again=is_double and tries is None and not is_third_double))

    movement = _Movement(play)
    if is_third_double:
        movement.jail(None)
    elif tries is not None and is_double:
        play.emit(e.PlayerFreed(seat, "doubles"))
    elif tries is not None:
        play.emit(e.JailTryFailed(seat))
        if tries + 1 == JAIL_TRIES:
            pay_fine(play)
    if movement.token.jail_tries is None:
        movement.go(sum(dice))
    play.emit(e.RollEnded(seat, movement.token.position, movement.token.jail_tries is not None))


def pay_fine(play: Play) -> None:
    seat = play.state.seat
    charge(play, seat, fine_collector(play.state), JAIL_FINE, "jail_fine")
    play.emit(e.PlayerFreed(seat, "fine"))


def rent(state: BoardsState, place: int, by: Move | None = None) -> int:
    """What landing on an owned property costs, having been sent there `by` a card or a square."""
    deed, held = state.playable_board.deeds[place], state.holdings[place]
    if held.is_mortgaged or (
        state.settings.no_rent_in_jail and state.tokens[held.owner].jail_tries is not None
    ):
        return 0
    if deed.kind == "street":
        is_doubled = not held.houses and state.settings.double_rent and state.has_set(held.owner, place)
        usual = deed.rents[held.houses] * (2 if is_doubled else 1)
    else:
        usual = deed.rent_for(sum(other.owner == held.owner for other in state.in_set(place)))
        usual *= sum(state.dice) if deed.kind == "utility" else 1
    if not isinstance(by, a.MoveToNearest):
        return usual
    return usual * by.rent_multiplier if by.dice_multiplier is None else by.dice_multiplier * sum(state.dice)


class _Movement:
    """Moves a token and resolves where it lands.

    A square's whole action runs first. If that moved the player, they then land where it left them.
    """

    def __init__(self, play: Play) -> None:
        self._play = play
        self._board = play.state.playable_board
        self._seat = play.state.seat
        self._moved_by: Move | None = None

    @property
    def token(self) -> Token:
        return self._play.state.tokens[self._seat]

    def go(self, steps: int) -> None:
        self._step(steps)
        for _ in range(MAX_LANDINGS):
            place, by, self._moved_by = self.token.position, self._moved_by, None
            if place in self._board.deeds:
                self._visit_property(place, by)
            self._act(self._board.squares[place].action, None, 0)
            if self._moved_by is None or self.token.jail_tries is not None:
                return

    def jail(self, order: a.SendToJail | None) -> None:
        if (place := self._board.jail(order)) is not None:
            self._play.emit(e.PlayerJailed(self._seat, place))

    def _step(self, steps: int) -> None:
        origin = self.token.position
        laps, place = divmod(origin + steps, self._board.length)
        self._play.emit(e.TokenMoved(self._seat, origin, place, steps))
        pay(self._play, "bank", self._seat, max(0, laps) * self._board.salary, "salary")

    def _visit_property(self, place: int, by: Move | None) -> None:
        state = self._play.state
        owner = state.owner(place)
        if owner is None and place not in state.offers:
            self._play.emit(e.PropertyOffered(self._seat, place))
        elif owner is not None and owner != self._seat:
            charge(self._play, self._seat, owner, rent(state, place, by), "rent", place)

    def _act(self, action: a.Nestable | None, card: e.CardDrawn | None, depth: int) -> None:
        play, seat, state = self._play, self._seat, self._play.state
        match action if self.token.jail_tries is None else None:
            case a.DrawCard(deck=deck) if depth < MAX_CARD_DEPTH and (drawn := self._draw(deck)):
                self._act(self._board.decks[deck][drawn.card].action, drawn, depth + 1)
            case (a.MoveTo() | a.MoveBy() | a.MoveToNearest()) as move:
                if steps := self._board.steps(self.token.position, move):
                    self._moved_by = move
                    self._step(steps)
            case a.Transfer() as transfer:
                self._transfer(transfer, "card" if card else "square")
            case a.SendToJail() as order:
                self.jail(order)
            case a.Repairs(per_house=per_house, per_hotel=per_hotel):
                houses, hotels = state.buildings(state.owned_by(seat))
                charge(play, seat, fine_collector(state), houses * per_house + hotels * per_hotel, "repairs")
            case a.Plain(type="rest"):
                pay(play, "pot", seat, state.pot, "vacation")
            case a.Plain(type="jail_card"):
                play.emit(e.JailCardKept(seat, card.deck if card else None, card.card if card else None))
            case a.Sequence(actions=actions):
                for part in actions:
                    self._act(part, card, depth)
            case a.If() as fork:
                self._act(fork.then if self._holds(fork.condition) else fork.otherwise, card, depth)

    def _transfer(self, transfer: a.Transfer, reason: Reason) -> None:
        play, seat, amount, place = self._play, self._seat, transfer.amount, self.token.position
        if transfer.type == "collect":
            pay(play, "bank", seat, amount, reason, place)
        elif transfer.type == "pay":
            charge(play, seat, fine_collector(play.state), amount, reason, place)
        else:
            for other in play.state.solvent_from(seat)[1:]:
                payer, payee = (seat, other) if transfer.type == "pay_each" else (other, seat)
                charge(play, payer, payee, amount, reason, place)

    def _draw(self, deck: str) -> e.CardDrawn | None:
        play, cards = self._play, self._board.decks.get(deck, ())
        pile = play.state.piles.get(deck, Pile())
        if not pile.order:
            held = {
                kept.card for token in play.state.tokens for kept in token.jail_cards if kept.deck == deck
            }
            if not (loose := [index for index in range(len(cards)) if index not in held]):
                return None
            order = play.context.chance(f"deck/{pile.shuffles + 1}/{deck}").shuffled(loose)
            play.emit(e.DeckShuffled(deck, pile.shuffles + 1, tuple(order)))
        top = play.state.piles[deck].order[0]
        play.emit(drawn := e.CardDrawn(self._seat, deck, top, cards[top].text))
        return drawn

    def _holds(self, condition: a.Condition) -> bool:
        state = self._play.state
        if condition.type == "rolled_doubles":
            return state.dice[0] == state.dice[1]
        has = {
            "cash_at_least": self.token.cash,
            "owns_at_least": len(state.owned_by(self._seat)),
            "roll_at_least": sum(state.dice),
        }
        return has[condition.type] >= condition.value
