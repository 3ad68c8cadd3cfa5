"""JSON logs on standard error, for our own code and for libraries alike."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextvars import ContextVar

import msgspec
import structlog

from parlour_process import log_stream, metrics
from parlour_process.clock import local_ms
from parlour_protocol.wire import timestamp

_FLUSH_SECONDS = 0.05

# Given by a gateway to each request and socket message, and carried with it to the service.
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


Fields = dict[str, object]


class AccessLog:
    """The `info` lines that come with every request. They have structlog's shape.

    They are made and written in batches, for the gain that docs/design/performance.md gives.
    """

    def __init__(self) -> None:
        # None while the log level leaves these lines out.
        self.process: str | None = None
        self._waiting: list[tuple[Callable[[], Fields | None], str | None, int]] = []

    def write(self, event: str, **fields: object) -> None:
        self.write_later(lambda: fields | {"event": event})

    def write_later(self, make_line: Callable[[], Fields | None]) -> None:
        """`make_line` is called with the next batch, whatever the log level."""
        if not self._waiting:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        self._waiting.append((make_line, request_id.get(), local_ms()))

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        lines = [
            line
            | {"requestId": request, "timestamp": timestamp(at), "level": "info", "process": self.process}
            for make_line, request, at in waiting
            if (line := make_line()) and self.process
        ]
        sys.stderr.write(msgspec.json.Encoder().encode_lines(lines).decode())


access_log = AccessLog()


def configure(process: str, level: str) -> None:
    def stamp(_logger: object, method: str, line: structlog.typing.EventDict) -> structlog.typing.EventDict:
        if method in ("error", "exception", "critical"):
            metrics.ERRORS.inc()
        return {**line, "requestId": request_id.get(), "process": process}

    log_stream.replace_stderr(metrics.DROPPED.labels("log_line").inc)
    access_log.process = process if level in ("debug", "info") else None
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
