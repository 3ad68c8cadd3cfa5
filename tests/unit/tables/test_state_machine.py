"""Whatever people do at a table and at its rematches, in any order."""

from contextlib import suppress
from copy import copy

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from parlour_engine.core import rematch
from parlour_protocol.errors import Refusal
from tests.harness.tables import DAY, MINUTE, SECOND, Party, Table

PEOPLE = ("ann", "bob", "cat", "dan", "eve")
people, seats = st.sampled_from(PEOPLE), st.integers(0, 3)


class Tables(RuleBasedStateMachine):
    """`promised` and `banned` follow from the accepted commands, and not from the game's state."""

    @initialize(
        size=st.integers(2, 4),
        starts=st.sampled_from(["full", "host"]),
        clock=st.sampled_from([0, 30, 86_400]),
        quick=st.booleans(),
        joiners=st.integers(0, 3),
        is_rematch=st.booleans(),
    )
    def open(self, size, starts, clock, quick, joiners, is_rematch):
        options = {"seats": size, "starts": starts, "turnSeconds": clock, "goal": 4}
        self.game, self.last = Table(Party()).open("ann", quick=quick, **options), None
        self.games, self.promised, self.banned = [self.game], {}, set()
        for who in PEOPLE[1 : 1 + joiners]:
            self.join(who, None)
        if is_rematch:
            self.play_out()
            if self.game.match.ending:
                self.ask_for_a_rematch(joiners)

    def sent(self, who, command, **fields):
        with suppress(Refusal):
            self.game.command(who, command, **fields)
            return True
        return False

    def someone(self, seat):
        """The person in that seat or near it, so that most commands come from someone who may send them."""
        seated = [each.player for each in self.game.match.people.values()] or ["ann"]
        return seated[seat % len(seated)]

    @property
    def host(self):
        return getattr(self.game.match.seats.get(self.game.match.host), "player", None) or "ann"

    @rule(who=people, seat=st.none() | seats)
    def join(self, who, seat):
        own = self.promised.get(who) if self.game.match.status == "waiting" else None
        is_accepted = self.sent(who, "JOIN", seat=seat)
        if own is not None and seat is None:
            assert is_accepted
            assert self.game.match.seat_of(who) == own
        if is_accepted:
            self.promised.pop(who, None)

    @precondition(lambda self: self.promised or self.banned)
    @rule(which=seats, seat=st.none() | seats)
    def join_as_one_who_is_known(self, which, seat):
        known = sorted({*self.promised, *self.banned})
        self.join(known[which % len(known)], seat)

    @rule(seat=st.none() | seats)
    def add_bot(self, seat):
        self.sent(self.host, "ADD_BOT", seat=seat)

    @rule(seat=seats, by=st.none() | people)
    def kick(self, seat, by):
        sitting, host = self.game.match.people.get(seat), self.host
        if self.sent(by or host, "KICK", seat=seat):
            assert by in (None, host)
            self.banned |= {sitting.player} if sitting else set()
            self.promised = {who: held for who, held in self.promised.items() if held != seat}

    @rule(seat=seats, command=st.sampled_from(["READY", "START", "RESIGN"]))
    def seat_command(self, seat, command):
        self.sent(self.someone(seat), command)

    @rule(who=people)
    def leave(self, who):
        if self.sent(who, "LEAVE"):
            self.promised.pop(who, None)

    @rule(seat=seats, stays=st.booleans())
    def connect_or_drop(self, seat, stays):
        self.game.connect(who := self.someone(seat))
        if not stays:
            self.game.drop(who)

    @rule(ms=st.sampled_from([SECOND, 25 * SECOND, 2 * MINUTE, DAY]))
    def wait(self, ms):
        self.game.pass_time(ms)

    @rule()
    def play_out(self):
        for seat in range(4):
            self.seat_command(seat, "READY")
        for _ in range(self.game.match.settings.seating.least - len(self.game.match.seats)):
            self.add_bot(None)
        self.sent(self.host, "START")
        for seat in (0, 1, 0, 1):
            self.sent(self.someone(seat), "ADD", amount=2)
            self.game.pass_time(SECOND)

    @precondition(lambda self: self.game.match.ending)
    @rule(seat=seats)
    def ask_for_a_rematch(self, seat):
        last = self.last if self.last and rematch.has_closed(self.game.match) else self.game
        sat = {each.player: number for number, each in last.match.people.items()}
        if sat:
            who, last.now = [*sat][seat % len(sat)], self.game.now
            self.last, self.game = last, last.open_rematch(who)
            assert self.game.match.seat_of(who) == sat.pop(who)
            self.promised, self.banned = sat, set()
            self.games.append(self.game)

    @invariant()
    def nobody_holds_two_seats(self):
        match = self.game.match
        holders = [each.player for each in (*match.people.values(), *match.holds.values())]
        assert len(holders) == len(set(holders))
        assert match.holds.keys().isdisjoint(match.seats)

    @invariant()
    def no_held_seat_goes_to_a_stranger(self):
        match = self.game.match
        if match.status == "waiting":
            assert match.seats.keys().isdisjoint(self.promised.values())
        elif match.started and match.settings.seating.starts == "full":
            assert not self.promised

    @invariant()
    def nobody_who_was_kicked_sits(self):
        assert self.banned.isdisjoint(each.player for each in self.game.match.people.values())

    @invariant()
    def a_waiting_game_can_be_started_by_its_host_alone(self):
        if self.game.match.status == "waiting":
            game, host = self.twin(), self.host
            for seat in range(game.match.settings.seating.most):
                if seat != game.match.host and not game.match.is_free(seat):
                    game.command(host, "KICK", seat=seat)
            while game.match.status == "waiting":
                game.command(host, **game.snapshot(game.match.host)["legal"][0])
            assert game.match.status == "playing"

    @invariant()
    def a_game_that_everyone_walks_away_from_ends(self):
        game = self.twin()
        for seat in game.match.people.values():
            game.drop(seat.player)
        game.pass_time(31 * DAY)
        assert game.match.status == "finished"

    def twin(self):
        game = copy(self.game)
        game.records = [*game.records]
        return game

    def teardown(self):
        assert [fault for game in getattr(self, "games", ()) for fault in game.faults()] == []


TestTables = Tables.TestCase
TestTables.settings = settings(max_examples=120, stateful_step_count=30)
