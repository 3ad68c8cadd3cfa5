"""A service's settings."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr, field_validator

from parlour_process import postgres
from parlour_process.settings import ProcessSettings


class ServiceSettings(ProcessSettings):
    database_url: SecretStr
    # One connection is for appends, and the rest for reads.
    database_connections: PositiveInt = 5
    cached_games: PositiveInt = 10_000
    # Processes for solvers, imports and analyses. They start when first needed.
    workers: PositiveInt = 1
    # Events between checkpoints.
    snapshot_every: PositiveInt = 100
    # Requests under way in one replica. Beyond it, more are answered UNAVAILABLE at once.
    max_pending: PositiveInt = 4_000
    max_chat_length: PositiveInt = 500
    # What one player, and all at one address, may cost this replica. See `quotas`.
    player_games: PositiveInt = 50
    address_games: PositiveInt = 500
    player_bulk_bytes: PositiveInt = 12 * 2**20
    address_bulk_bytes: PositiveInt = 24 * 2**20
    address_bytes: PositiveInt = 512 * 2**20
    # A player's bots' moves a second, and those of all the bots that have gone beyond that. See `pacing`.
    player_bot_moves: PositiveFloat = 20
    spare_bot_moves: PositiveFloat = 20
    # For JetStream's copy of the events. Unset, the stream's own limits are left as they are.
    stream_max_bytes: PositiveInt | None = None
    stream_max_age_seconds: PositiveInt | None = None
    # By default 3 in a cluster, and otherwise 1.
    stream_replicas: Annotated[int, Field(ge=1, le=5)] | None = None
    # How often a stream that is set aside is tried again.
    set_aside_seconds: PositiveFloat = 30
    # How long players' deadlines are held after an outage.
    hold_seconds: NonNegativeFloat = 10
    # How long a gateway may be silent before its players count as dropped.
    gateway_lost_seconds: PositiveFloat = 15

    @field_validator("database_url")
    @classmethod
    def _check_url(cls, url: SecretStr) -> SecretStr:
        postgres.Servers(url.get_secret_value())
        return url
