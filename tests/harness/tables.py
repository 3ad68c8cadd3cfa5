"""Games in memory that are opened as quick matches or rematches, with sockets that come and go."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from parlour_engine.core import commands, lobby, presence, rematch
from parlour_engine.core.match_events import RematchOpened
from parlour_engine.core.seats import Seating
from parlour_engine.core.verifying.verifier import Verifier
from parlour_engine.testing import InMemoryGame
from parlour_protocol.games import Ready, SeatCommand, Start
from parlour_protocol.rpc import Player
from tests.harness.games.race import Add, Race, RaceOptions

SECOND, MINUTE, DAY = 1_000, 60_000, 86_400_000


class PartyOptions(RaceOptions):
    seats: int = 4
    starts: str = "host"


class Party(Race):
    """A race that more may sit at. Only the first two seats ever move."""

    options_type = PartyOptions
    commands = TypeAdapter(Annotated[Add | SeatCommand | Ready | Start, Field(discriminator="type")])

    def seating(self, options):
        return Seating(2 if options.starts == "host" else options.seats, options.seats, options.starts)


class Table(InMemoryGame):
    def open(self, who, *, quick=False, reunion=None, **options):
        chosen = self.rules.options_type.model_validate(options | ({"public": True} if quick else {}))
        name = f"{reunion.of}+{self.now}" if reunion else "game"
        events = lobby.create(
            self.rules,
            name,
            chosen,
            Player(who, who.title()),
            self.inputs(),
            reunion=reunion,
            is_quick_match=quick,
        )
        self.commit(events, who)
        return self

    @property
    def names(self):
        return {seat["seat"]: seat["name"] for seat in self.snapshot(None)["seats"]}

    @property
    def summary(self):
        return self.aggregate.summarise(self.match)

    def connect(self, who):
        return self.commit(presence.connect(self.match, who, "g1"), who)

    def drop(self, who):
        return self.commit(presence.drop(self.match, who, "g1"), who)

    def pass_time(self, ms):
        """Takes every step that falls due meanwhile, each at its own time."""
        end = self.now + ms
        while (
            due := min(filter(None, (self.summary.wake_at, self.summary.deadline_at)), default=None)
        ) and due <= end:
            assert self.tick(), "something was due, and nothing happened"
        self.now = end

    def open_rematch(self, who):
        """What the service does for the first REMATCH. Gives the new game."""
        seat, opened = commands.rematch_seat(self.match, who, None), Table(self.rules)
        opened.now = self.now = self.now + 1
        opened.open(who, reunion=rematch.reunion(self.match, seat), **self.match.settings.options)
        self.commit([RematchOpened(seat, opened.match.id)], who)
        return opened

    def faults(self):
        """What the verifier finds wrong with the log."""
        verifier, match, command, found = Verifier(self.rules, self.match.id), None, [], []
        for record in self.records:
            command.append(record)
            if record.last:
                found += filter(None, [verifier.check(match, command)])
                for each in command:
                    match = self.aggregate.evolve(match, each)
                command = []
        return found
