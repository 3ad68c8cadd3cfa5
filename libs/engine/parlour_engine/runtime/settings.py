"""A service's settings."""

import base64
from typing import Annotated

from pydantic import (
    AnyHttpUrl,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationInfo,
    field_validator,
)

from parlour_process import postgres
from parlour_process.settings import ProcessSettings

# Standard Webhooks' least.
_WEBHOOK_KEY_BYTES = 24
_WebhookSeconds = Annotated[float, Field(gt=0, le=365 * 86_400)]


class ServiceSettings(ProcessSettings):
    database_url: postgres.Url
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
    # With no URL, no webhooks are sent. It is a secret too, as receivers often put a key in theirs.
    webhook_url: SecretStr | None = None
    webhook_secret: SecretStr | None = None
    webhook_timeout_seconds: _WebhookSeconds = 15
    # The pause before a message is tried again doubles from the first of these to the second.
    webhook_first_retry_seconds: _WebhookSeconds = 1
    webhook_longest_retry_seconds: _WebhookSeconds = 300
    # Nothing is sent about what happened longer ago than this.
    webhook_give_up_seconds: _WebhookSeconds = 3 * 86_400

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            return None if url is None else SecretStr(str(AnyHttpUrl(url.get_secret_value())))
        except ValueError:
            raise ValueError("must be http:// or https://, a host, and perhaps a port and a path") from None

    @field_validator("webhook_secret")
    @classmethod
    def _check_webhook_secret(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if secret is not None:
            webhook_key(secret)
        elif info.data.get("webhook_url"):
            raise ValueError("must be set, since PARLOUR_WEBHOOK_URL is")
        return secret


def webhook_key(secret: SecretStr) -> bytes:
    """The signing key in a secret of Standard Webhooks' form."""
    written = secret.get_secret_value().removeprefix("whsec_").rstrip("=")
    try:
        key = base64.b64decode(written + "=" * (-len(written) % 4), validate=True)
    except ValueError:
        key = b""
    if len(key) < _WEBHOOK_KEY_BYTES:
        raise ValueError(
            f"must be whsec_ and then at least {_WEBHOOK_KEY_BYTES} random bytes in base64, "
            "as `echo whsec_$(openssl rand -base64 32)` gives"
        )
    return key
