"""Posting the webhooks in the outbox, signed as Standard Webhooks specifies."""

import asyncio
import base64
import hmac
import random
from typing import NamedTuple

import aiohttp
import msgspec
import structlog
from sqlalchemy import text

from parlour_engine.runtime import metrics
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.results.external_ids import ExternalIds
from parlour_engine.runtime.results.follower import Follower
from parlour_engine.runtime.settings import webhook_key
from parlour_engine.runtime.store.leases import Lease
from parlour_process.tasks import Tasks
from parlour_protocol.errors import Refusal
from parlour_protocol.results import GAME_FINISHED, ResultLine, WaitingTurn
from parlour_protocol.wire import timestamp

log = structlog.get_logger()

_AT_ONCE = 32
# How long to wait for a whole batch, before the answers that have come make room for more.
_BATCH_SECONDS = 0.25
_PLAYERS_MS = 2_000
_MOST_DOUBLINGS = 32

_OLDEST = text("SELECT (SELECT min(at) FROM webhooks), (SELECT min(due_at) FROM webhooks)")
# A message that is taken falls due again by itself, in case this replica dies while sending it.
_TAKE = text(
    "UPDATE webhooks SET due_at = :again, attempts = attempts + 1 WHERE id = ANY(ARRAY(SELECT id"
    " FROM webhooks WHERE due_at <= :now ORDER BY due_at LIMIT :limit FOR UPDATE SKIP LOCKED))"
    " RETURNING id, type, at, data, attempts"
)
_SETTLE = text(
    "WITH delivered AS (DELETE FROM webhooks WHERE id = ANY(:delivered))"
    " UPDATE webhooks SET due_at = (CAST(:due AS bigint[]))[array_position(CAST(:failed AS text[]), id)]"
    " WHERE id = ANY(CAST(:failed AS text[]))"
)
_GIVE_UP = text(
    "WITH dropped AS (DELETE FROM webhooks WHERE id = ANY(ARRAY(SELECT id FROM webhooks WHERE at <= :oldest"
    " LIMIT 10000)) RETURNING 1) SELECT count(*) FROM dropped"
)


class _Message(NamedTuple):
    id: str
    type: str
    at: int
    data: str
    attempts: int


class _Failure(NamedTuple):
    """`cause` labels the metric. `detail` is for the log, and never holds the URL, which may be a secret."""

    cause: str
    detail: str


class Sender:
    """One replica at a time sends. Each message has its own backoff, so a refused one holds up no other."""

    def __init__(self, replica: Replica, external_ids: ExternalIds, announcing: Follower) -> None:
        self._settings = settings = replica.settings
        assert settings.webhook_url
        assert settings.webhook_secret
        self._url = settings.webhook_url.get_secret_value()
        self._key = webhook_key(settings.webhook_secret)
        self._database = replica.database
        self._clock = replica.database.clock
        self._lease = Lease(replica.database, "webhook sender", replica.nats.id)
        self._external_ids = external_ids
        self._announcing = announcing
        self._logged: set[_Failure] = set()

    async def run(self) -> None:
        """Send until nothing is due, or the receiver seems to be down."""
        [(oldest, due_at)] = await self._database.run(_OLDEST)
        if oldest is None:
            self._logged.clear()
        elif due_at <= self._clock.now() and await self._lease.hold():
            tasks = Tasks()
            async with aiohttp.ClientSession(
                timeout=aiohttp.ClientTimeout(total=self._settings.webhook_timeout_seconds),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"Content-Type": "application/json", "User-Agent": "Parlour"},
            ) as session:
                try:
                    await self._send_due(session, tasks)
                finally:
                    await tasks.finish()

    async def check_oldest(self) -> None:
        """Measure the lag, and give up the messages that are too old."""
        [(oldest, _)] = await self._database.run(_OLDEST)
        now, give_up_seconds = self._clock.now(), self._settings.webhook_give_up_seconds
        queued = 0 if oldest is None else (now - oldest) / 1000
        metrics.WEBHOOK_LAG.set(max(queued, await self._announcing.lag()))
        if queued > give_up_seconds:
            await self._give_up(now - round(give_up_seconds * 1000))

    async def _send_due(self, session: aiohttp.ClientSession, tasks: Tasks) -> None:
        sending: dict[asyncio.Task[_Failure | None], _Message] = {}
        while True:
            if len(sending) < _AT_ONCE and await self._lease.hold():
                for message in await self._take(_AT_ONCE - len(sending)):
                    sending[tasks.spawn(self._send(session, message))] = message
            if not sending:
                return
            done, _ = await asyncio.wait(sending, timeout=_BATCH_SECONDS)
            outcomes = {sending.pop(task): task.result() for task in done}
            if outcomes:
                await self._settle(outcomes)
            # However long the queue, a receiver that is down gets one batch for each poll.
            if not sending and all(failure and failure.cause != "refused" for failure in outcomes.values()):
                return

    async def _take(self, limit: int) -> list[_Message]:
        now = self._clock.now()
        again = now + _PLAYERS_MS + round(self._settings.webhook_timeout_seconds * 1000) + 1_000
        rows = await self._database.run(_TAKE, {"now": now, "again": again, "limit": limit})
        return sorted(map(_Message._make, rows), key=lambda message: message.at)

    async def _send(self, session: aiohttp.ClientSession, message: _Message) -> _Failure | None:
        try:
            body = await self._body(message)
            headers = _signed(self._key, message.id, self._clock.now() // 1000, body)
            async with session.post(self._url, data=body, headers=headers, allow_redirects=False) as response:
                status = response.status
        except Refusal as refusal:
            return _Failure("players", refusal.message)
        except TimeoutError:
            return _Failure("timeout", "no answer in time")
        except Exception as error:
            return _Failure("unreachable", type(error).__name__)
        if 200 <= status < 300:
            return None
        return _Failure("error" if status >= 500 or status == 429 else "refused", f"status {status}")

    async def _body(self, message: _Message) -> bytes:
        expires = self._clock.now() + _PLAYERS_MS
        data: ResultLine | WaitingTurn
        if message.type == GAME_FINISHED:
            result = ResultLine.model_validate_json(message.data, extra="ignore")
            [data] = await self._external_ids.add_to_results([result], expires)
        else:
            turn = WaitingTurn.model_validate_json(message.data, extra="ignore")
            data = await self._external_ids.add_to_turn(turn, expires)
        return msgspec.json.encode(
            {"type": message.type, "timestamp": timestamp(message.at), "data": msgspec.Raw(data.to_json())}
        )

    async def _settle(self, outcomes: dict[_Message, _Failure | None]) -> None:
        delivered, due = [], {}
        for message, failure in outcomes.items():
            if failure is None:
                metrics.WEBHOOKS_DELIVERED.inc()
                delivered.append(message.id)
                continue
            metrics.WEBHOOK_FAILURES.labels(failure.cause).inc()
            due[message.id] = self._clock.now() + self._backoff_ms(message.attempts)
            # Each kind of failure is logged once, until the outbox has been emptied.
            if failure not in self._logged:
                self._logged.add(failure)
                log.warning("a webhook failed, and will be retried", webhook=message.id, **failure._asdict())
        await self._database.run(_SETTLE, {"delivered": delivered, "failed": [*due], "due": [*due.values()]})

    def _backoff_ms(self, attempts: int) -> int:
        doubled = self._settings.webhook_first_retry_seconds * 2.0 ** min(attempts - 1, _MOST_DOUBLINGS)
        return round(min(doubled, self._settings.webhook_longest_retry_seconds) * random.uniform(750, 1000))

    async def _give_up(self, oldest: int) -> None:
        [(count,)] = await self._database.run(_GIVE_UP, {"oldest": oldest})
        if count:
            metrics.WEBHOOKS_GIVEN_UP.inc(count)
            log.warning("webhooks were given up; their results are still in the feed", count=count)


def _signed(key: bytes, message_id: str, seconds: int, body: bytes) -> dict[str, str]:
    signature = hmac.digest(key, f"{message_id}.{seconds}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
