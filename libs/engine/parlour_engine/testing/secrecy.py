"""Checking that two games which differ only in their secrets look alike to a viewer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from parlour_engine.core import views
from parlour_engine.core.aggregate import fold
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.match_events import MatchEvent
from parlour_engine.core.verifying.differences import differences, quoted
from parlour_engine.testing.playout import Playout, Step
from parlour_protocol.errors import Refusal


class Viewer:
    """One seat of a playout, or with None a spectator."""

    def __init__(self, playout: Playout, seat: int | None, revealing: Sequence[type[Event]]) -> None:
        self._playout = playout
        self._seat = seat
        self._revealing = tuple(revealing)

    def check_state(self, step: Step, vary: Callable[[Any], Any]) -> bool:
        """The view, and what the step would show from the other state. Says whether a secret varied."""
        self._compare_views(step.after, twin := replace(step.after, game=vary(step.after.game)))
        if step.before and step.is_play:
            other = replace(step.before, game=vary(step.before.game))
            with suppress(Refusal):  # The move may need the very secret that was varied.
                played = self._playout.attempt(other, step.move, step.inputs)
                if not self._reveals([*step.records, *played.records]):
                    hint = " If the step is meant to make it known, list its event in `revealing`."
                    self._compare_events(step.records, played.records, hint)
                    self._compare_views(step.after, played.after, hint)
        return bool(twin != step.after)

    def check_events(self, step: Step, vary: Callable[[Event], Event]) -> bool:
        """The step's events, and the view that they lead to. Says whether any secret varied."""
        twins = [
            each if isinstance(each.event, MatchEvent) else replace(each, event=vary(each.event))
            for each in step.records
        ]
        self._compare_events(step.records, twins)
        if not self._reveals(step.records):
            self._compare_views(step.after, fold(self._playout.game.aggregate, step.before, twins))
        return twins != [*step.records]

    def _reveals(self, records: Sequence[Recorded]) -> bool:
        return any(isinstance(each.event, self._revealing) for each in records)

    def _compare_views(self, real: Match[Any], twin: Match[Any], hint: str = "") -> None:
        shown = (views.snapshot(self._playout.rules, each, self._seat) for each in (real, twin))
        self._compare("snapshot", *shown, hint=hint)

    def _compare_events(self, real: Sequence[Recorded], twin: Sequence[Recorded], hint: str = "") -> None:
        shown = (views.events(self._playout.rules, each, self._seat) for each in (real, twin))
        self._compare("events", *map(msgspec.json.encode, shown), hint=hint)

    def _compare(self, what: str, *shown: bytes, hint: str) -> None:
        real, twin = shown
        if real == twin:
            return
        path, one, other = next(
            differences(what, *map(msgspec.json.decode, shown)), (f"the order of keys in {what}", "", "")
        )
        viewer = "a spectator" if self._seat is None else f"seat {self._seat}"
        change = f"{path} goes from {quoted(one)} to {quoted(other)}"
        raise AssertionError(f"A secret reaches {viewer}: when it is varied, {change}.{hint}")
