"""What a backend with its own users may do."""

from parlour_client.transport import Transport


class Backend:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
