"""The JSON bodies of a gateway's calls to the players service about moderation."""

from typing import Self

from parlour_protocol import rpc
from parlour_protocol.moderation import Action, Outcome, Subject
from parlour_protocol.wire import Wire


class CallBody(Wire):
    @classmethod
    def of(cls, call: rpc.Call) -> Self:
        """A newer gateway may have sent it."""
        return cls.model_validate_json(call.body, extra="ignore")


class Deed(CallBody):
    """What a moderator is about to do. `key` is unique to it, so a repeated call records it once."""

    key: str
    actor: str
    action: Action
    # Holds only ids, so that erasure need not change it.
    target: str
    player: str | None = None
    reason: str = ""
    until: int | None = None


class DeedOutcome(CallBody):
    """`player` is whoever the deed turned out to concern."""

    key: str
    outcome: Outcome
    player: str | None = None


class Evidence(CallBody):
    """What is reported, as the game's service holds it, and whose words they are."""

    subject: Subject
    player: str | None
    name: str
    text: str
