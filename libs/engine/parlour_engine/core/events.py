"""Events, and decoding them from their stored form."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

# Raise it in a release that stores anything which the last one cannot read. See `Event.feature_level`.
FEATURE_LEVEL = 2

Data = dict[str, Any]
# Keyed by an event's type and an old schema number; gives the data of the next schema.
Upcasters = Mapping[tuple[str, int], Callable[[Data], Data]]


class Event(Struct, frozen=True, rename="camel"):
    """Something that happened in a stream. The class's name is the stored type.

    Only erasure rewrites a stored event: to change a shape, raise `schema` and add an upcaster.
    A new type or schema also takes a `feature_level` above the last release's. A command that would
    store it is then refused until no replica of a lower level is left.
    """

    schema: ClassVar[int] = 1
    feature_level: ClassVar[int] = 1


class Recorded(Struct, frozen=True):
    """An event with its version and time.

    `actor` is the player whose command made it, or None for the server.
    """

    event: Event
    version: int
    at: int
    actor: str | None
    last: bool


class UnreadableEvent(Exception):
    """A stored event is malformed, or has a type or schema that this version does not know."""


class Codec:
    """Encodes events, decodes stored ones, and upcasts those of an old schema."""

    def __init__(self, types: Iterable[type[Event]], upcasters: Upcasters) -> None:
        self.types: dict[str, type[Event]] = {}
        for kind in types:
            if self.types.setdefault(kind.__name__, kind) is not kind:
                raise TypeError(f"two events are named {kind.__name__}")
            for old in range(1, kind.schema):
                if (kind.__name__, old) not in upcasters:
                    raise TypeError(f"{kind.__name__} has no upcaster from schema {old}")
        self._decoders = {name: msgspec.json.Decoder(kind) for name, kind in self.types.items()}
        self._upcasters = upcasters

    def encode(self, event: Event) -> tuple[bytes, Event]:
        """An event's JSON, and what that reads back as. Raises TypeError if a log could not give it back."""
        kind = type(event)
        if self.types.get(kind.__name__) is not kind:
            raise TypeError(f"{kind.__module__}.{kind.__name__} is not among the rules' declared events")
        data = msgspec.json.encode(event)
        try:
            return data, self._decoders[kind.__name__].decode(data)
        except msgspec.ValidationError as error:
            raise TypeError(
                f"{kind.__module__}.{kind.__name__} does not fit its own fields: {error}"
            ) from None

    def decode(self, name: str, schema: int, text: str | bytes | msgspec.Raw) -> Event:
        kind = self.types.get(name)
        if kind is None or not 1 <= schema <= kind.schema:
            raise UnreadableEvent(f"this version of Parlour does not know {name}, schema {schema}")
        try:
            if schema == kind.schema:
                return self._decoders[name].decode(text)
            data = msgspec.json.decode(text)
            for old in range(schema, kind.schema):
                data = self._upcasters[name, old](data)
            return msgspec.convert(data, kind)
        except msgspec.DecodeError as error:
            raise UnreadableEvent(f"{name} is malformed: {error}") from None
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            # An upcaster's own message may quote the data, and so a secret.
            cause = f"{type(error).__name__} while upcasting from schema {schema}"
            raise UnreadableEvent(f"{name} is malformed: {cause}") from None


def pick(event: Event, *fields: str) -> Data:
    """The named fields alone, spelled as on the wire: the allow-list of what a viewer is shown."""
    spelled = _spellings(type(event))
    return {spelled[field]: getattr(event, field) for field in fields}


@cache
def _spellings(kind: type[Event]) -> dict[str, str]:
    return dict(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True))
