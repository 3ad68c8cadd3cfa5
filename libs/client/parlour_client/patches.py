"""Following a subscription whose updates are patches."""

from typing import Any

import jsonpatch
from msgspec import Raw, json


class PatchedSnapshot:
    """The last snapshot that a subscription gave. A command's answer is no part of that chain."""

    def __init__(self, whole: bytes | Raw) -> None:
        self._fields: Any = json.decode(whole)

    def apply(self, patch: bytes | Raw) -> bytes:
        """The JSON of the next snapshot."""
        self._fields = jsonpatch.apply_patch(self._fields, json.decode(patch), in_place=True)
        return json.encode(self._fields)
