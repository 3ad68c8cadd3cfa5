"""The tests that every game should pass."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, ClassVar
from unittest import SkipTest

import msgspec
from pydantic import ValidationError

from parlour_engine.core import views
from parlour_engine.core.aggregate import fold
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Rules
from parlour_engine.core.verifying.differences import differences, quoted
from parlour_engine.core.verifying.verifier import Verifier
from parlour_engine.testing.playout import Move, Playout, Step
from parlour_engine.testing.purity import forbidding_clock_and_chance
from parlour_engine.testing.secrecy import Viewer
from parlour_protocol.games import AddBot, Command

_MOST_LEGAL_TRIED = 30


class GameContract:
    """Inherit it in a class whose name begins with `Test`, set `rules`, and run pytest."""

    rules: Rules[Any, Any]
    # As on the wire. The games take each set in turn.
    options: Sequence[Mapping[str, Any]] = ({},)
    games = 12
    most_moves = 5000
    # The dearer checks look at this many positions of each game, among them the first few and the last.
    positions = 40
    # The events that make a secret known, such as a showdown.
    revealing: Sequence[type[Event]] = ()

    _played: ClassVar[dict[type, list[Playout]]] = {}

    def setup_events(self) -> Sequence[Event]:
        """What the service's `setup` would copy into a new game."""
        return ()

    def choose(self, state: Any, seat: int, random: Random) -> Command | None:
        """A player's move. Override it if `legal` is only a sample, or if random play would never end."""
        legal = self.rules.legal(state, seat)
        return random.choice(legal) if legal else None

    def vary_state(self, state: Any, seat: int | None, random: Random) -> Any:
        """The state with other values for all that is secret from this seat. None is a spectator."""
        return state

    def vary_event(self, event: Event, seat: int | None, random: Random) -> Event:
        """As `vary_state`, for one of the game's own events."""
        return event

    def test_play_ends(self) -> None:
        for playout in self._playouts():
            with playout.named():
                moves = sum(step.move is not None for step in playout.steps)
                ending, seats = playout.game.match.ending, playout.game.match.seats
                if ending is None:
                    raise AssertionError(f"Play stalls, or goes on for ever: no ending after {moves} moves.")
                _require(
                    set(ending.winners) <= set(seats), f"The winners {ending.winners} are not all seats."
                )

    def test_every_legal_command_is_accepted(self) -> None:
        for playout, step in self._positions():
            with playout.named(step):
                for seat in step.after.seats if step.after.started else ():
                    legal = views.legal(self.rules, step.after, seat)
                    for command in playout.random.sample(legal, min(len(legal), _MOST_LEGAL_TRIED)):
                        playout.attempt(step.after, Move(seat, command), step.inputs)

    def test_every_wait_has_a_move(self) -> None:
        has_bots = self._allows(AddBot())
        for playout, step in self._steps():
            match = step.after
            if match.status != "playing":
                continue
            with playout.named(step):
                waits = self.rules.waits(match.game)
                is_awaited = bool(waits) or self.rules.timer(match.game) is not None
                _require(
                    is_awaited or not has_bots, "Bots would stall: `waits` names nobody, and no timer runs."
                )
                for wait in waits:
                    has_move = wait.seat in match.seats and bool(self.rules.legal(match.game, wait.seat))
                    _require(
                        has_move, f"Play stalls: it waits for seat {wait.seat}, which has no legal command."
                    )

    def test_bots_and_defaults_move_play_on(self) -> None:
        for playout, step in self._positions():
            with playout.named(step):
                for wait in self.rules.waits(step.after.game) if step.after.status == "playing" else ():
                    defaults = [Move(wait.seat, wait.default)] if wait.default else []
                    for move in (playout.bot_move(step.after, wait.seat), *defaults):
                        has_events = bool(playout.attempt(step.after, move, step.inputs).records)
                        _require(has_events, f"Play would stall: {move.command!r} makes no event.")

    def test_every_viewer_is_shown_every_step(self) -> None:
        for playout, step in self._positions():
            with playout.named(step):
                for seat in (None, *step.after.seats):
                    views.snapshot(self.rules, step.after, seat)
        for playout in self._playouts():
            with playout.named():
                for seat in (None, *playout.game.match.seats):
                    playout.game.events(seat)

    def test_the_parts_of_a_view_make_the_whole(self) -> None:
        for playout, step in self._positions() if self.rules.view_parts else ():
            match, scene = step.after, views.scene(self.rules, step.after)
            for seat in (None, *match.seats):
                with playout.named(step):
                    whole = json.loads(self.rules.view(match.game, seat, scene).to_json())
                    shown = json.loads(views.snapshot(self.rules, match, seat), object_pairs_hook=_once_each)
                    odd = whole.keys() ^ shown["view"].keys()
                    _require(not odd, f"{sorted(odd)} must be in both `view` and `view_parts`.")
                    for path, one, other in differences("view", whole, shown["view"]):
                        raise AssertionError(f"{path} is {quoted(one)}, but {quoted(other)} in `view_parts`.")

    def test_replay_equals_live_play(self) -> None:
        for playout in self._playouts():
            replayed = None
            for step in playout.steps:
                with playout.named(step):
                    is_intact = msgspec.json.encode(step.after) == step.checkpoint
                    _require(
                        is_intact, "This state was later changed in place. Make a new one with `replace`."
                    )
                    replayed = fold(playout.game.aggregate, replayed, step.records)
                    _require(replayed == step.after, f"A replay gives another state: {replayed.game!r:.1200}")

    def test_states_survive_a_checkpoint(self) -> None:
        for playout, step in self._steps():
            with playout.named(step):
                saved = msgspec.json.encode(step.after)
                loaded = msgspec.json.decode(saved, type=playout.game.aggregate.state_type)
                _require(
                    loaded == step.after,
                    f"The state does not fit its own annotations, and loads as: {loaded.game!r:.1200}",
                )

    def test_rules_use_no_clock_or_randomness_of_their_own(self) -> None:
        for seed in range(len(self.options)):
            with forbidding_clock_and_chance():
                self._play(seed, most_moves=0)
        for playout, step in self._positions():
            with playout.named(step), forbidding_clock_and_chance():
                for seat in (None, *step.after.seats):
                    views.snapshot(self.rules, step.after, seat)
                    views.events(self.rules, step.records, seat)
                for wait in self.rules.waits(step.after.game) if step.after.status == "playing" else ():
                    playout.bot_move(step.after, wait.seat)
                if step.before and step.is_play:
                    again = playout.attempt(step.before, step.move, step.inputs).records
                else:
                    again = step.records
            with playout.named(step):
                _require(again == step.records, f"Decided again, it gives other events: {again!r:.600}")

    def test_logs_verify(self) -> None:
        for playout in self._playouts():
            verifier = Verifier(self.rules, playout.game.match.id)
            for step in playout.steps:
                with playout.named(step):
                    if fault := verifier.check(step.before, step.records):
                        failure = AssertionError if fault.certain else SkipTest
                        raise failure(f"An honest log does not verify: {fault.reason}.")

    def test_secrets_change_nothing_that_others_see(self) -> None:
        if all(getattr(type(self), it) is getattr(GameContract, it) for it in ("vary_state", "vary_event")):
            raise SkipTest("The game declares no secret: see `vary_state` and `vary_event`.")
        has_varied_state = has_varied_event = False
        for playout, step in self._positions():
            for seat in (None, *step.after.seats):
                viewer = Viewer(playout, seat, self.revealing)
                with playout.named(step):
                    state = partial(self.vary_state, seat=seat, random=playout.random)
                    event = partial(self.vary_event, seat=seat, random=playout.random)
                    has_varied_state |= viewer.check_state(step, state)
                    has_varied_event |= viewer.check_events(step, event)
        _require(has_varied_state, "`vary_state` never changed a state, so it checked nothing.")
        _require(has_varied_event, "`vary_event` never changed an event, yet every secret comes from one.")

    def _play(self, seed: int, most_moves: int) -> Playout:
        playout = Playout(self.rules, self.options[seed % len(self.options)], seed, self.choose)
        playout.play(self.setup_events(), most_moves)
        return playout

    def _playouts(self) -> list[Playout]:
        """They are played once for all the tests of a class."""
        if type(self) not in self._played:
            self._played[type(self)] = [self._play(seed, self.most_moves) for seed in range(self.games)]
        for seed, playout in enumerate(self._played[type(self)]):
            playout.random.seed(seed)  # A test draws alike whether it runs alone or after the others.
        return self._played[type(self)]

    def _steps(self) -> Iterator[tuple[Playout, Step]]:
        return ((playout, step) for playout in self._playouts() for step in playout.steps)

    def _positions(self) -> Iterator[tuple[Playout, Step]]:
        for playout in self._playouts():
            steps, count = playout.steps, len(playout.steps)
            first_move = next((number for number, step in enumerate(steps) if step.move), count - 1)
            sample = playout.random.sample(range(count), min(count, self.positions))
            yield from ((playout, steps[n]) for n in sorted({*range(first_move + 1), *sample, count - 1}))

    def _allows(self, command: Command) -> bool:
        try:
            self.rules.commands.validate_json(command.to_json())
        except ValidationError:
            return False
        return True


def _once_each(members: list[tuple[str, Any]]) -> dict[str, Any]:
    names = [name for name, _ in members]
    _require(len(set(names)) == len(names), f"A field is in two of `view_parts`, among {names}.")
    return dict(members)


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise AssertionError(message)
