"""Filing, listing and closing reports."""

from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.moderation import allowances
from parlour_players.moderation.forgetting import erased_among
from parlour_players.moderation.tables import newest_first, reports
from parlour_players.service import PlayersService
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.moderation import (
    MAX_OPEN_REPORTS,
    ChatSubject,
    Report,
    ReportList,
    ReportReceipt,
    ReportSearch,
    Subject,
)
from parlour_protocol.moderation_calls import Evidence
from parlour_protocol.wire import timestamp

_SUBJECT: TypeAdapter[Subject] = TypeAdapter(Subject)
_IS_OPEN = reports.c.closed_at.is_(None)


async def file_report(service: PlayersService, call: rpc.Call) -> ReportReceipt:
    """A repeat gets the earlier report: one of the same thing that is open, or that had the same text."""
    evidence, reporter, reason = Evidence.of(call), call.params["reporter"], call.params["reason"]
    is_theirs, topic = reports.c.reporter_id == reporter, _topic(evidence)
    await allowances.REPORTS.take(service, reporter)
    async with service.database.transaction() as connection:
        # The reporter's lock also makes their reports come one at a time.
        if await erased_among(connection, service.registry, reporter, evidence.player):
            raise Refusal(Code.NOT_FOUND, "That player has been erased, so there is nothing to report.")
        is_repeat = (is_theirs, reports.c.topic == topic, or_(_IS_OPEN, reports.c.text == evidence.text))
        if earlier := (await connection.execute(select(reports).where(*is_repeat).limit(1))).first():
            return ReportReceipt(id=earlier.id, status=report_of(earlier).status, repeat=True)
        still_open = await connection.execute(select(func.count()).where(is_theirs, _IS_OPEN))
        if still_open.scalar_one() >= MAX_OPEN_REPORTS:
            raise Refusal(
                Code.RATE_LIMITED,
                f"A player may have {MAX_OPEN_REPORTS} open reports; wait for a moderator to close some.",
                retry_after=3600,
            )
        filed = insert(reports).values(
            created_at=service.database.clock.now(),
            reporter_id=reporter,
            reason=reason,
            subject=evidence.subject.model_dump_json(),
            topic=topic,
            player_id=evidence.player,
            name=evidence.name,
            text=evidence.text,
        )
        number = (await connection.execute(filed.returning(reports.c.id))).scalar_one()
        return ReportReceipt(id=number, status="open", repeat=False)


async def read_reports(service: PlayersService, call: rpc.Call) -> ReportList:
    search = ReportSearch.model_validate(call.params)
    conditions: list[ColumnElement[bool]] = []
    if search.status != "all":
        conditions.append(_IS_OPEN if search.status == "open" else ~_IS_OPEN)
    if search.player:
        conditions.append(reports.c.player_id == search.player)
    rows, cursor = await newest_first(service.database, reports, conditions, search.cursor, search.limit)
    return ReportList(reports=[*map(report_of, rows)], next_cursor=cursor)


async def close_report(service: PlayersService, call: rpc.Call) -> Report:
    """A report that is closed already stays as it is."""
    number, actor = call.params["id"], call.params["actor"]
    async with service.database.transaction() as connection:
        row = await _row(connection, number)
        erased = await erased_among(connection, service.registry, actor, row.reporter_id, row.player_id)
        closing = update(reports).where(reports.c.id == number, _IS_OPEN)
        note = "" if erased else call.params["note"]
        await connection.execute(
            closing.values(closed_at=service.database.clock.now(), closed_by=actor, note=note)
        )
        return report_of(await _row(connection, number))


def report_of(row: Any) -> Report:
    return Report(
        id=row.id,
        status="open" if row.closed_at is None else "closed",
        created_at=timestamp(row.created_at),
        # A newer replica may have written the row.
        subject=_SUBJECT.validate_json(row.subject, extra="ignore"),
        player_id=row.player_id,
        name=row.name,
        text=row.text,
        reporter_id=row.reporter_id,
        reason=row.reason,
        closed_at=row.closed_at and timestamp(row.closed_at),
        closed_by=row.closed_by,
        note=row.note,
    )


async def _row(connection: AsyncConnection, number: int) -> Any:
    if row := (await connection.execute(select(reports).where(reports.c.id == number))).first():
        return row
    raise Refusal(Code.NOT_FOUND, f"There is no report {number}.")


def _topic(evidence: Evidence) -> str:
    """A line is known by its version. A name or a board is the same thing at any version."""
    subject = evidence.subject
    ignored = set() if isinstance(subject, ChatSubject) else {"version"}
    return "/".join(map(str, (*subject.model_dump(exclude=ignored).values(), evidence.player)))
