"""HTTP requests to one gateway, repeated in a way that cannot make a change happen twice."""

import asyncio
import io
import random
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar

import aiohttp
from aiohttp import hdrs
from pydantic import ValidationError
from yarl import URL

from parlour_client.errors import BAD_ANSWER, UNREACHABLE, ParlourError
from parlour_protocol.games import ErrorBody
from parlour_protocol.wire import Wire

W = TypeVar("W", bound=Wire)
Query = Mapping[str, str | int | None]

# 502 and 504 are how a proxy tells of a lost connection.
_PASSING = (
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
)


@dataclass(frozen=True)
class Retries:
    """In seconds. The pause doubles each time, unless the server says how long to wait."""

    attempts: int = 6
    first_pause: float = 0.2
    # Longer than the gateway's default rate window, so that one pause outlasts it.
    longest_pause: float = 15
    timeout: float = 30

    def pause(self, attempt: int, retry_after: str) -> float:
        if retry_after.isdecimal():
            return min(float(retry_after), self.longest_pause)
        # Jitter keeps the callers that one outage hit from all coming back at once.
        return min(self.first_pause * 2.0 ** (attempt - 1), self.longest_pause) * random.uniform(0.5, 1)


class Transport:
    def __init__(self, url: str, token: str | None, retries: Retries) -> None:
        self.url = _gateway_url(url)
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError("The token holds a character that no token has.")
        self.token = token
        self._retries = retries
        self._session: aiohttp.ClientSession | None = None

    def open(self) -> None:
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=self._retries.timeout))

    async def close(self) -> None:
        if session := self._session:
            self._session = None
            await session.close()

    async def ask(
        self,
        answer: type[W],
        method: str,
        path: str,
        body: bytes | None = None,
        *,
        query: Query | None = None,
        key: str | None = None,
        content_type: str = "application/json",
    ) -> W:
        """As `send`, with the answer read as a model. Fields that a newer server has added are ignored."""
        received = await self.send(method, path, body, query=query, key=key, content_type=content_type)
        try:
            return answer.model_validate_json(received, extra="ignore")
        except ValidationError as error:
            raise ParlourError(BAD_ANSWER, f"{self.url} did not answer as Parlour does.") from error

    async def send(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        *,
        query: Query | None = None,
        key: str | None = None,
        content_type: str = "application/json",
    ) -> bytes:
        """`path` is already percent-encoded. Every attempt at a change carries the same key."""
        if self._session is None:
            raise RuntimeError("Use the client inside `async with`.")
        given = {name: value for name, value in (query or {}).items() if value is not None}
        url = URL(self.url + path, encoded=True).with_query(given)
        headers: dict[str, str] = {hdrs.AUTHORIZATION: f"Bearer {self.token}"} if self.token else {}
        if method != hdrs.METH_GET:
            key = secrets.token_hex(16) if key is None else key
            headers |= {"Idempotency-Key": key, hdrs.CONTENT_TYPE: content_type}
        attempt = 0
        while True:
            attempt, retry_after = attempt + 1, ""
            data = None if body is None else io.BytesIO(body)
            try:
                # A gateway never redirects, and the token is for this address alone.
                async with self._session.request(
                    method, url, data=data, headers=headers, allow_redirects=False
                ) as response:
                    received = await response.read()
            except (aiohttp.ClientError, TimeoutError) as error:
                cause = str(error) or "it took too long"
                failure = ParlourError(UNREACHABLE, f"No answer from {self.url}: {cause}", key=key)
            else:
                if response.status < HTTPStatus.MULTIPLE_CHOICES:
                    return received
                failure = self._refusal(response.status, received, key)
                retry_after = response.headers.get(hdrs.RETRY_AFTER, "")
            if attempt >= self._retries.attempts or failure.status not in (None, *_PASSING):
                raise failure
            await asyncio.sleep(self._retries.pause(attempt, retry_after))

    def _refusal(self, status: int, received: bytes, key: str | None) -> ParlourError:
        try:
            said = ErrorBody.model_validate_json(received, extra="ignore")
        except ValidationError:
            return ParlourError(
                BAD_ANSWER, f"{self.url} answered {status}, not as Parlour does.", status, key
            )
        return ParlourError(said.code, said.error, status, key)


def _gateway_url(text: str) -> str:
    try:
        url = URL(text)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.user or url.query or url.fragment:
        raise ValueError("A gateway's URL is http:// or https://, a host, and perhaps a port and a path.")
    return str(url).rstrip("/")
