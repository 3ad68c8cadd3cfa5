"""What a moderator can do to a game."""

from typing import Any

from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.match_events import ChatRemovedByModerator, GameEndedByModerator
from parlour_engine.core.rules import Rules


def end(rules: Rules[Any, Any], match: Match[Any]) -> list[Event]:
    """A game that is over keeps its result, unless it could be played on."""
    is_closed = match.abandoned or (match.ending is not None and not rules.plays_on)
    return [] if is_closed else [GameEndedByModerator()]


def remove_chat(match: Match[Any], line: int) -> list[Event]:
    """`line` must be the version of a `ChatSaid`, which the state alone cannot tell."""
    return [] if line in match.removed_chat else [ChatRemovedByModerator(line)]
