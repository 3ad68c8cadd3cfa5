"""The players service's settings."""

from typing import Annotated

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt

from parlour_process import postgres
from parlour_process.settings import Listed, ProcessSettings
from parlour_protocol.ids import check_kind


class PlayersSettings(ProcessSettings):
    database_url: postgres.Url
    database_connections: PositiveInt = 5
    max_pending: PositiveInt = 4_000
    # The kinds that are deployed. They need not be installed where this service runs.
    games: Listed[Annotated[str, AfterValidator(str.lower), AfterValidator(check_kind)]] = ()

    # Argon2id's cost. Each thread holds this much memory while it hashes.
    password_memory_kib: Annotated[int, Field(ge=8)] = 19_456
    password_passes: PositiveInt = 2
    password_threads: PositiveInt = 1
    # What one window of `throttle_seconds` allows. See `throttle`.
    throttle_seconds: PositiveFloat = 60
    account_failures: Annotated[int, Field(ge=2)] = 20
    address_failures: PositiveInt = 60
    address_sign_ups: PositiveInt = 120
