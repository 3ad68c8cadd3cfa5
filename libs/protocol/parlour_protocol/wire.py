"""The base of every public JSON model, and the text types that they share."""

from datetime import UTC, datetime
from functools import lru_cache, partial
from operator import is_
from typing import Annotated, TypeVar

from msgspec import Raw
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)
from pydantic.alias_generators import to_camel

from parlour_protocol.errors import malformed

T = TypeVar("T")

# Versions are Postgres integers.
MAX_VERSION = 2**31 - 1
MAX_KEY_LENGTH = 200

Version = Annotated[int, Field(ge=0, le=MAX_VERSION)]
Timestamp = Annotated[str, Field(json_schema_extra={"format": "date-time"})]
Key = Annotated[str, StringConstraints(min_length=1, max_length=MAX_KEY_LENGTH)]
# A field that is left out when it has no value.
Omittable = Annotated[T | None, Field(exclude_if=partial(is_, None))]


def _whole(value: object) -> object:
    if type(value) is not int:
        raise ValueError("Input should be a valid integer")
    return value


# For a Literal of integers, which would otherwise take 2.0 for 2.
Exact = BeforeValidator(_whole)


class Wire(BaseModel):
    """camelCase on the wire. Unknown fields and loose types are errors, so a typo is never ignored."""

    # Not a field, so no copy or comparison of the model has it.
    __slots__ = ("_kept_json",)

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="forbid",
        frozen=True,
        strict=True,
    )

    def to_json(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self)

    def kept_json(self) -> Raw:
        """As `to_json`, but encoded only once, for a model that is cached and sent again and again."""
        try:
            kept: Raw = _KEPT_JSON.__get__(self)
        except AttributeError:
            _KEPT_JSON.__set__(self, kept := Raw(self.to_json()))
        return kept


# The slot itself, since pydantic's own attribute hooks are slow to miss, and refuse to set it.
_KEPT_JSON = vars(Wire)["_kept_json"]


def parse(model: TypeAdapter[T], body: bytes, what: str) -> T:
    """Read a client's JSON as `model`, or raise a Refusal that names the field at fault."""
    try:
        return model.validate_json(body, by_name=False)
    except ValidationError as error:
        raise malformed(error, what) from None


def check(model: TypeAdapter[T], value: object, what: str) -> T:
    """As `parse`, for JSON that has been decoded already."""
    try:
        return model.validate_python(value, by_name=False)
    except ValidationError as error:
        raise malformed(error, what) from None


@lru_cache(maxsize=4096)
def timestamp(epoch_ms: int) -> str:
    """ISO 8601 in UTC, to the millisecond."""
    seconds, ms = divmod(epoch_ms, 1000)
    return f"{_whole_seconds(seconds)}.{ms:03}Z"


@lru_cache(maxsize=4096)
def _whole_seconds(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S")
