"""Settings come from `PARLOUR_*` environment variables."""

from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

T = TypeVar("T")


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


# A variable that lists its values with commas between.
Listed = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_split)]


class ProcessSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PARLOUR_", env_ignore_empty=True, frozen=True)

    nats_url: SecretStr
    # With no port, no metrics are served.
    metrics_host: str = "127.0.0.1"
    metrics_port: Annotated[int, Field(ge=1, le=65_535)] | None = None
    # `off` lifts every limit on one caller's rate and cost, for load tests.
    rate_limit: Literal["on", "off"] = "on"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"


SettingsT = TypeVar("SettingsT", bound=ProcessSettings)


def load(kind: type[SettingsT]) -> SettingsT:
    """Read the environment, or exit naming each variable at fault but never its value."""
    try:
        return kind.model_validate({})
    except ValidationError as error:
        faults = (
            f"PARLOUR_{str(fault['loc'][0]).upper()}: "
            + ("must be set" if fault["type"] == "missing" else fault["msg"].removeprefix("Value error, "))
            for fault in error.errors(include_input=False)
        )
        raise SystemExit("\n".join(faults)) from None
