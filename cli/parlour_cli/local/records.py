"""The JSON files that `parlour up` keeps in its data folder."""

import secrets
from typing import Self

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, alias_generator=to_camel, validate_by_name=True, hide_input_in_errors=True
    )


class Secrets(Record):
    postgres_password: str
    nats_password: str
    signing_secret: str
    analyst_token: str
    admin_token: str
    # Empty in a folder that format 1 made, until `up` next runs.
    backend_token: str = ""

    @classmethod
    def generate(cls) -> Self:
        # Hex needs no quoting in a URL, a shell or a configuration file.
        return cls.model_validate({name: secrets.token_hex(24) for name in cls.model_fields})


class Ports(Record):
    """The servers' last ports, which are used again while free so that saved URLs keep working."""

    postgres: int | None = None
    nats: int | None = None


class ProcessStatus(Record):
    name: str
    pid: int
    url: str | None = None
    metrics_url: str | None = None


class Status(Record):
    """The output of `parlour status --json`. A process that is waiting to be restarted is not listed."""

    url: str
    nats_url: str
    database_url: str
    analyst_database_url: str | None = None
    processes: tuple[ProcessStatus, ...]


class Running(Record):
    """A `parlour up` that has become ready."""

    pid: int
    status: Status
    analyst_token: str
    admin_token: str
    backend_token: str = ""

    @property
    def url(self) -> str:
        return self.status.url
