"""A gateway's settings."""

from typing import Annotated

from pydantic import Field, IPvAnyNetwork, PositiveFloat, PositiveInt, SecretStr

from parlour_process.settings import Listed, ProcessSettings
from parlour_protocol.boards.definition import MAX_FILE_BYTES

Port = Annotated[int, Field(ge=1, le=65_535)]
_Secret = Annotated[SecretStr, Field(min_length=32)]


class GatewaySettings(ProcessSettings):
    secret: _Secret
    # Signing secrets that are still accepted, so that changing `secret` signs nobody out.
    old_secrets: Annotated[Listed[_Secret], Field(max_length=16)] = ()
    # Where one is unset, nobody has that role.
    analyst_token: SecretStr | None = None
    admin_token: SecretStr | None = None
    backend_token: SecretStr | None = None

    host: str = "127.0.0.1"
    port: Port = 8080
    # Lets several gateways listen on one port. Each may then have a second one to itself.
    share_port: bool = False
    own_port: Port | None = None
    origins: Listed[str] = ("*",)
    # Both are trusted alike. The first is the operator's to set, and the second the compose file's.
    trusted_proxies: Listed[IPvAnyNetwork] = ()
    edge_proxies: Listed[IPvAnyNetwork] = ()

    rate_window_seconds: PositiveFloat = 10
    player_requests: PositiveInt = 300
    address_requests: PositiveInt = 3_000
    room_requests: PositiveInt = 100
    # How long the room protocol keeps a dropped player's seat.
    room_grace_seconds: PositiveFloat = 60
    max_body_bytes: PositiveInt = 64 * 1024
    max_board_file_bytes: PositiveInt = MAX_FILE_BYTES
    max_json_depth: Annotated[int, Field(ge=4, le=100)] = 32
    max_name_length: PositiveInt = 80
    max_sockets: PositiveInt = 10_000
    max_subscriptions: PositiveInt = 64
    # What may wait for a socket's reader, beyond the kernel's buffer, before the socket is cut.
    max_backlog_bytes: PositiveInt = 1024 * 1024
    # Requests that wait for one service. Beyond it, more are answered UNAVAILABLE at once.
    max_pending: PositiveInt = 4_000
