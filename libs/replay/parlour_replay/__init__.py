"""Replaying and verifying games from lines of the event feed, with no server. See docs/how-to/replay.md."""

from parlour_replay.errors import ReplayError
from parlour_replay.replaying import RenderedView, Replayed, Sight, history, replay, replay_all
from parlour_replay.verifying import Flaw, Verdict, verify, verify_all

__all__ = [
    "Flaw",
    "RenderedView",
    "ReplayError",
    "Replayed",
    "Sight",
    "Verdict",
    "history",
    "replay",
    "replay_all",
    "verify",
    "verify_all",
]
