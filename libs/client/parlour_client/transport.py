"""HTTP requests to one gateway, retried with an idempotency key so that no change happens twice."""

import io
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import quote

import aiohttp
from aiohttp import hdrs
from pydantic import ValidationError
from yarl import URL

from parlour_client.errors import BAD_ANSWER, UNREACHABLE, ParlourError
from parlour_client.retries import Retries
from parlour_protocol.games import ErrorBody
from parlour_protocol.wire import Wire

W = TypeVar("W", bound=Wire)
Query = Mapping[str, str | int | list[str] | None]


class Transport:
    def __init__(self, url: str, token: str | None, retries: Retries) -> None:
        self.url = _gateway_url(url)
        if token and not (token.isascii() and token.isprintable()):
            raise ValueError("The token holds a character that no token has.")
        self.token = token
        self.retries = retries
        self._session: aiohttp.ClientSession | None = None

    @property
    def session(self) -> aiohttp.ClientSession:
        if self._session is None:
            raise RuntimeError("Use the client inside `async with`.")
        return self._session

    def open(self) -> None:
        self._session = aiohttp.ClientSession(
            # Sockets and feeds keep their connections, and must not leave requests waiting for one.
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=self.retries.timeout),
        )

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
        """As `send`, with the answer read as a model."""
        received = await self.send(method, path, body, query=query, key=key, content_type=content_type)
        return self.read(answer, received)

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
        """Sends a request with retries, and returns the response's body.

        `path` is already percent-encoded. Every attempt at a change carries the same key.
        """
        headers = {}
        if method != hdrs.METH_GET:
            key = secrets.token_hex(16) if key is None else key
            headers = {"Idempotency-Key": key, "Content-Type": content_type}

        async def attempt() -> bytes:
            data = None if body is None else io.BytesIO(body)
            async with self.request(method, path, query, data=data, headers=headers) as response:
                return await response.read()

        return await self.retries.run(attempt, key)

    @asynccontextmanager
    async def request(
        self,
        method: str,
        path: str,
        query: Query | None = None,
        *,
        data: object = None,
        headers: Mapping[str, str] | None = None,
        timeout: aiohttp.ClientTimeout | None = None,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """One attempt. A refusal, or a connection that is lost inside the block, is a ParlourError."""
        given = {name: value for name, value in (query or {}).items() if value is not None}
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            # A gateway never redirects, and the token is for this address alone.
            async with self.session.request(
                method,
                URL(self.url + path, encoded=True).with_query(given),
                data=data,
                headers={**bearer, **(headers or {})},
                timeout=timeout or self.session.timeout,
                allow_redirects=False,
            ) as response:
                if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                    refusal = self._refusal(response.status, await response.read())
                    if (wait := response.headers.get(hdrs.RETRY_AFTER, "")).isdecimal():
                        refusal.retry_after = float(wait)
                    raise refusal
                yield response
        except aiohttp.ClientPayloadError:
            raise ParlourError(UNREACHABLE, f"The answer from {self.url} broke off.") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise self.unreachable(error) from None

    def unreachable(self, error: Exception) -> ParlourError:
        return ParlourError(UNREACHABLE, f"No answer from {self.url}: {str(error) or 'it took too long'}")

    def read(self, answer: type[W], received: bytes | str) -> W:
        """Parses a response. Fields that a newer server has added are ignored."""
        try:
            return answer.model_validate_json(received, extra="ignore")
        except ValidationError as error:
            raise ParlourError(BAD_ANSWER, f"{self.url} did not answer as Parlour does.") from error

    def _refusal(self, status: int, received: bytes) -> ParlourError:
        try:
            body = ErrorBody.model_validate_json(received, extra="ignore")
        except ValidationError:
            return ParlourError(BAD_ANSWER, f"{self.url} answered {status}, not as Parlour does.", status)
        return ParlourError(body.code, body.error, status)


def route(prefix: str, *parts: str | int) -> str:
    # Dots are encoded too, or a part named ".." would be a step up.
    return "/".join([prefix, *(quote(str(part), safe="").replace(".", "%2E") for part in parts)])


def _gateway_url(text: str) -> str:
    try:
        url = URL(text)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.user or url.query or url.fragment:
        raise ValueError("A gateway's URL is http:// or https://, a host, and perhaps a port and a path.")
    return str(url).rstrip("/")
