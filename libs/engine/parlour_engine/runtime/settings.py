"""A service's settings."""

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr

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
    # How long players' deadlines are held after an outage.
    hold_seconds: NonNegativeFloat = 10
    # How long a gateway may be silent before its players count as dropped.
    gateway_lost_seconds: PositiveFloat = 15
