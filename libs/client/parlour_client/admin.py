"""What moderators may do."""

from parlour_client.transport import Transport


class Admin:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
