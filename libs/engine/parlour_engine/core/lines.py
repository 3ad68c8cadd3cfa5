"""A line of the event feed, read back."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from parlour_engine.core.events import Codec, Recorded
from parlour_protocol.wire import MAX_VERSION

_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Line(Struct, frozen=True, rename="camel", forbid_unknown_fields=True, gc=False):
    """`data` is still the JSON text that was stored."""

    position: Annotated[int, Meta(ge=1, lt=2**53)]
    service: str
    stream: str
    version: Annotated[int, Meta(ge=1, le=MAX_VERSION)]
    type: str
    schema: int
    at: Annotated[datetime, Meta(tz=True)]
    actor: str | None
    command_id: str
    last: bool
    data: Raw

    def recorded(self, codec: Codec) -> Recorded:
        event = codec.decode(self.type, self.schema, self.data)
        return Recorded(event, self.version, (self.at - _EPOCH) // _MILLISECOND, self.actor, self.last)


read_line = msgspec.json.Decoder(Line).decode
