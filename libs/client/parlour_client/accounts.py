"""Accounts, their sessions, and what is held about the caller."""

from parlour_client.transport import Transport


class Accounts:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
