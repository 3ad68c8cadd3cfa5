"""JSON logs on standard error, for our own code and for libraries alike."""

import asyncio
import logging
import sys
from contextvars import ContextVar

import msgspec
import structlog

from parlour_process import metrics
from parlour_process.clock import local_ms
from parlour_protocol.wire import timestamp

_FLUSH_SECONDS = 0.05

# Given by a gateway to each request and socket message, and carried with it to the service.
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class AccessLog:
    """The `info` lines that come with every request. They have structlog's shape, and are written in batches.

    docs/performance.md gives what that gains.
    """

    def __init__(self) -> None:
        # None while the log level leaves these lines out.
        self.process: str | None = None
        self._buffer: list[dict[str, object]] = []

    def write(self, event: str, **fields: object) -> None:
        if self.process:
            if not self._buffer:
                asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
            fields |= {"event": event, "requestId": request_id.get(), "timestamp": timestamp(local_ms())}
            self._buffer.append(fields | {"level": "info", "process": self.process})

    def flush(self) -> None:
        lines, self._buffer = self._buffer, []
        sys.stderr.write(msgspec.json.Encoder().encode_lines(lines).decode())


access_log = AccessLog()


def configure(process: str, level: str) -> None:
    def stamp(_logger: object, method: str, line: structlog.typing.EventDict) -> structlog.typing.EventDict:
        if method in ("error", "exception", "critical"):
            metrics.ERRORS.inc()
        return {**line, "requestId": request_id.get(), "process": process}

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
