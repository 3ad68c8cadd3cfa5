"""JSON logs on standard error, for our own code and for libraries alike."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import msgspec
import structlog

from parlour_process import metrics
from parlour_process.clock import local_ms
from parlour_protocol.wire import timestamp

# Given by a gateway to each request and socket message, and carried with it to the service.
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_FLUSH_SECONDS = 0.05


Line = dict[str, Any]


class Journal:
    """The `info` lines that come with every request. They are written in bunches, at a tenth of the cost."""

    def __init__(self) -> None:
        self.process: str | None = None
        self._waiting: list[tuple[Callable[..., Line | None], tuple[object, ...], str | None, int]] = []
        self._encoder = msgspec.json.Encoder()

    def note(self, event: str, **fields: Any) -> None:
        self.defer(dict, fields | {"event": event})

    def defer(self, describe: Callable[..., Line | None], *arguments: object) -> None:
        """Calls `describe` later, when no answer waits for it, even if its line is not to be written."""
        if not self._waiting:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        self._waiting.append((describe, arguments, request_id.get(), local_ms()))

    def flush(self) -> None:
        waiting, self._waiting, lines = self._waiting, [], []
        for describe, arguments, request, at in waiting:
            if (line := describe(*arguments)) and self.process:
                line["requestId"], line["timestamp"] = request, timestamp(at)
                line["level"], line["process"] = "info", self.process
                lines.append(line)
        if lines:
            sys.stderr.write(self._encoder.encode_lines(lines).decode())
            sys.stderr.flush()


journal = Journal()


def configure(process: str, level: str) -> None:
    def stamp(_logger: object, method: str, line: structlog.typing.EventDict) -> structlog.typing.EventDict:
        if method in ("error", "exception", "critical"):
            metrics.ERRORS.inc()
        return {**line, "requestId": request_id.get(), "process": process}

    journal.process = process if level in ("debug", "info") else None
    # Tracebacks are plain text: structlog's richer forms print local variables, which hold secrets.
    shared: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        stamp,
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*shared, structlog.processors.JSONRenderer()],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.addFilter(_without_raw_requests)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared, processor=structlog.processors.JSONRenderer()
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _without_raw_requests(record: logging.LogRecord) -> bool:
    """aiohttp quotes the line that it could not parse, which may hold a token. The client has its 400."""
    error = record.exc_info[0] if record.exc_info else None
    if error and error.__module__ == "aiohttp.http_exceptions":
        metrics.DROPPED.labels("malformed_http").inc()
        return False
    return True
