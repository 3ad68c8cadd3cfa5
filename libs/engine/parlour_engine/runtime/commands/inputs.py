"""The randomness that a command takes from the operating system."""

import secrets
from collections.abc import Mapping
from typing import Any

from parlour_engine.core.pending import CommandInputs
from parlour_engine.core.rules import Job


def fresh_inputs(now: int, results: Mapping[Job, Any] | None = None) -> CommandInputs:
    fresh = secrets.token_bytes(40)
    return CommandInputs(now, fresh[:32].hex(), int.from_bytes(fresh[32:]), results)
