"""This service's part of a player's export."""

from collections.abc import Iterable
from typing import Any, TypeVar

from sqlalchemy import Column, select

from parlour_players.moderation import allowances
from parlour_players.moderation.reports import report_of
from parlour_players.moderation.tables import audit, reports
from parlour_players.registry import PlayerRecord
from parlour_players.service import PlayersService
from parlour_protocol import rpc
from parlour_protocol.moderation import (
    ExportedAccount,
    ExportedAction,
    OwnReport,
    PersonalData,
    ReportAboutMe,
)
from parlour_protocol.wire import Wire, timestamp

W = TypeVar("W", bound=Wire)


async def export_player(service: PlayersService, call: rpc.Call) -> PersonalData:
    """The gateway fills in `games`. Nothing here says who reported the player, or which moderator acted."""
    player, now = call.params["player"], service.database.clock.now()
    await allowances.EXPORTS.take(service, player)
    async with service.database.transaction() as connection:
        record = await service.registry.find(connection, player)

    async def rows_by(column: Column[str]) -> Iterable[Any]:
        return await service.database.run(select(column.table).where(column == player).order_by("id"))

    return PersonalData(
        player_id=player,
        exported_at=timestamp(now),
        account=_account(record, call.params["token_name"]),
        reports_made=_cut_down(OwnReport, await rows_by(reports.c.reporter_id)),
        reports_about_me=_cut_down(ReportAboutMe, await rows_by(reports.c.player_id)),
        actions_on_me=[*map(_action, await rows_by(audit.c.player_id))],
        actions_by_me=[*map(_action, await rows_by(audit.c.actor))],
        games={},
    )


def _account(record: PlayerRecord | None, name: str) -> ExportedAccount:
    if record is None:
        return ExportedAccount(name=name)
    return ExportedAccount(
        name=record.name or name,
        username=record.username,
        external_id=record.external_id,
        created_at=timestamp(record.created_at),
        moderator=record.is_moderator,
        sessions=[*map(timestamp, record.sessions)],
    )


def _cut_down(model: type[W], rows: Iterable[Any]) -> list[W]:
    return [model.model_validate(dict(report_of(row)), extra="ignore") for row in rows]


def _action(row: Any) -> ExportedAction:
    until = row.until and timestamp(row.until)
    return ExportedAction(
        at=timestamp(row.at),
        action=row.action,
        target=row.target,
        reason=row.reason,
        until=until,
        outcome=row.outcome,
    )
