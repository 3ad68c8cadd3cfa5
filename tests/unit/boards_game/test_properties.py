"""Whatever the board, the house rules and the commands, these hold."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
from hypothesis import HealthCheck, assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from parlour_boards.game import events as e
from parlour_protocol.boards.game import HouseRules
from parlour_protocol.errors import Refusal
from tests.harness.boards_game import BoardsGame, board_of

sums = st.sampled_from([0, 1, 30, 100, 400])


def kind(type, **fields):
    return st.fixed_dictionaries({"type": st.just(type), **fields})


_steps = st.one_of(
    *(kind(type, amount=sums) for type in ("collect", "pay", "collect_from_each", "pay_each")),
    *map(kind, ("send_to_jail", "rest", "jail_card", "jail_check")),
    kind("repairs", per_house=sums, per_hotel=sums),
    kind("draw_card", deck=st.just("chance")),
    kind("move_to", position=st.integers(0, 3)),
    kind("move_by", steps=st.integers(-5, 5)),
)
_conditions = st.sampled_from(["cash_at_least", "owns_at_least", "roll_at_least", "rolled_doubles"])
_fork = kind("if", condition=_conditions.map(lambda name: {"type": name, "value": 5}), then=_steps)
actions = st.one_of(
    _steps.map(dict), _fork, kind("sequence", actions=st.lists(_steps, min_size=2, max_size=3))
)
_cities = st.fixed_dictionaries(
    {"color_group": st.sampled_from(["", "a", "b"])}
    | dict.fromkeys(("base_price", "mortgage_value", "rent_base", "house_cost", "hotel_cost"), sums)
)
_ownables = kind("ownable", kind=st.sampled_from(["station", "utility"]), price=sums)
_squares = st.sampled_from([_cities, _cities, _cities, _ownables, actions, actions]).flatmap(
    lambda each: each
)


@st.composite
def boards(draw):
    length = draw(st.integers(4, 16))
    squares = {place: draw(_squares) for place in range(1, length - 1)}
    cards = draw(st.lists(actions, min_size=1, max_size=3))
    if groups := sorted(
        {square.get("color_group") or square.get("kind") for square in squares.values()} - {None}
    ):
        cards.append({"type": "move_to_nearest", "group": draw(st.sampled_from(groups))})
    return board_of(squares, length, {"chance": cards})


options = st.fixed_dictionaries(
    {field.alias: st.booleans() for field in HouseRules.model_fields.values()}
    | {"startingCash": st.sampled_from([0, 150, 600, 1500]), "maxRounds": st.sampled_from([None, None, 4])}
)
seats, places = st.integers(0, 3), st.integers(0, 16)
any_command = st.one_of(
    *map(
        kind,
        ("ROLL", "END_TURN", "PAY_FINE", "USE_JAIL_CARD", "DECLARE_BANKRUPTCY", "BUY", "DECLINE", "PASS"),
    ),
    *(kind(type, position=places) for type in ("BUILD", "SELL_HOUSE", "MORTGAGE", "UNMORTGAGE")),
    *(kind(f"{answer}_TRADE", tradeId=st.integers(0, 4)) for answer in ("ACCEPT", "REJECT", "CANCEL")),
    kind("BID", position=places, amount=sums),
    *map(kind, ("RESIGN", "LEAVE", "RESUME")),
)


class AnyGame(RuleBasedStateMachine):
    game = None

    @initialize(board=boards(), options=options, count=st.integers(2, 4), seed=st.integers(0, 999))
    def start(self, board, options, count, seed):
        with suppress(Refusal):
            self.game = BoardsGame(count, board, seed, **options)
        assume(self.game)
        self.books, self.houses, self.owners, self.read = Counter(), Counter(), {}, 0

    @rule(picks=st.lists(st.integers(0, 30), min_size=5, max_size=15))
    def play_from_legal(self, picks):
        for pick in picks:
            if self.game.match.ending:
                return
            seat = self.game.rules.waits(self.game.state)[0].seat
            if self.game.match.seats[seat].is_bot:
                self.game.tick()
            else:
                legal = self.game.legal(seat)
                self.game.do(seat, **legal[pick % len(legal)])
            self.all_is_in_order()

    @rule(steps=st.integers(1, 20))
    def let_clocks_run_out(self, steps):
        for _ in range(steps):
            if not self.game.match.ending:
                assert self.game.tick()
                self.all_is_in_order()

    @rule(seat=seats, command=any_command)
    def send_anything(self, seat, command):
        game = self.game
        listed = game.legal(seat) if game.match.seat_of(str(seat)) is not None else []
        try:
            game.do(seat, **command)
        except Refusal:
            assert command not in listed
        else:
            if command["type"] not in ("BID", "CANCEL_TRADE", "RESIGN", "LEAVE", "RESUME"):
                assert any(command.items() <= each.items() for each in listed)

    @rule(seat=seats, to=seats, cash=st.tuples(sums, sums), random=st.integers().map(Random))
    def propose(self, seat, to, cash, random):
        give, take = (
            {
                "cash": random.choice([0, amount]),
                "properties": [place for place in self.game.state.owned_by(side) if random.random() < 0.4],
                "jailCards": int(random.random() < 0.1),
            }
            for side, amount in zip((seat, to), cash, strict=True)
        )
        with suppress(Refusal):
            self.game.do(seat, "PROPOSE_TRADE", to=to, give=give, take=take)

    @invariant()
    def all_is_in_order(self):
        self.the_books_balance_and_nobody_is_ever_overdrawn()
        self.property_and_houses_are_accounted_for()
        if not self.game.match.ending:
            state, rules = self.game.state, self.game.rules
            assert rules.waits(state)
            assert all(rules.legal(state, wait.seat) for wait in rules.waits(state))
            assert not any(state.tokens[wait.seat].is_bankrupt for wait in rules.waits(state))

    def the_books_balance_and_nobody_is_ever_overdrawn(self):
        game = self.game
        for event in (record.event for record in game.records[self.read :]):
            if isinstance(event, e.CashPaid):
                assert event.amount > 0
                assert event.payer != event.payee
                self.books[event.payer] -= event.amount
                self.books[event.payee] += event.amount
                assert event.payer == "bank" or self.books[event.payer] >= 0
            if isinstance(event, e.HouseBuilt | e.HousesSold):
                added = event.houses - self.houses[event.position]
                assert added == 1 if isinstance(event, e.HouseBuilt) else added < 0
                self.houses[event.position] = event.houses
            if isinstance(event, e.DeedPassed):
                assert not self.houses[event.position]
                self.owners[event.position] = event.owner
            if isinstance(event, e.PropertyOffered | e.AuctionOpened):
                assert self.owners.get(event.position) is None
        self.read = len(game.records)
        held = dict(enumerate(game.cash)) | {"bank": game.state.bank, "pot": game.state.pot}
        assert held == {party: self.books[party] for party in held}
        assert sum(held.values()) == 0

    def property_and_houses_are_accounted_for(self):
        state, view = self.game.state, self.game.view
        listed = [(held["position"], held["owner"]) for held in view["properties"]]
        assert listed == sorted((place, owner) for place, owner in self.owners.items() if owner is not None)
        for place, held in state.holdings.items():
            assert not state.tokens[held.owner].is_bankrupt
            assert 0 <= held.houses == self.houses[place] <= 5
            if held.houses:
                assert state.playable_board.deeds[place].kind == "street"
                assert state.has_set(held.owner, place)
                assert not any(other.is_mortgaged for other in state.in_set(place))
        assert all(token.cash == 0 for token in state.tokens if token.is_bankrupt)
        if view["rules"]["limitedHouses"]:
            levels = [held["houses"] for held in view["properties"]]
            assert 0 <= view["housesLeft"] == 32 - sum(level for level in levels if level < 5)
            assert 0 <= view["hotelsLeft"] == 12 - levels.count(5)

    def teardown(self):
        if game := self.game:
            assert game.fold() == game.match
            assert (
                msgspec.json.decode(msgspec.json.encode(game.match), type=game.aggregate.state_type)
                == game.match
            )


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(
    max_examples=200, stateful_step_count=25, suppress_health_check=list(HealthCheck)
)
