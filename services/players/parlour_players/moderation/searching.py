"""Finding players, among those whom this service knows and those whom the games' services found."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, and_, or_, select

from parlour_players.registry import PlayerRecord
from parlour_players.service import PlayersService
from parlour_players.tables import accounts, players
from parlour_protocol import rpc
from parlour_protocol.moderation import ActiveBan, FoundPlayer, FoundPlayers, PlayerSearch
from parlour_protocol.players import fold_username
from parlour_protocol.wire import timestamp


async def find_players(service: PlayersService, call: rpc.Call) -> FoundPlayers:
    """`named` has the names, by id, in each game's page. Every source is in order of id, so pages merge."""
    search = PlayerSearch.model_validate(call.params)
    named: dict[str, list[str]] = call.params["named"]
    async with service.database.transaction() as connection:
        known = await connection.scalars(_matching(search, service.database.clock.now()))
        ids = sorted({*known, *named})
        records = await service.registry.find_all(connection, ids[: search.limit])
    found = (found_player(each, records.get(each), named.get(each, ())) for each in ids[: search.limit])
    return FoundPlayers(
        players=[player for player in found if _is_wanted(player, search)],
        next_cursor=ids[search.limit - 1] if len(ids) > search.limit else None,
        missing=call.params["missing"],
    )


def found_player(player: str, record: PlayerRecord | None, names: Sequence[str] = ()) -> FoundPlayer:
    if record is None:
        return FoundPlayer(player_id=player, name=names[0] if names else None, names=[*names])
    if record.is_erased:
        # A game's service may not have finished erasing their names.
        return FoundPlayer(player_id=player, erased=True)
    ban = record.ban
    until = timestamp(ban.until) if ban and ban.until else None
    return FoundPlayer(
        player_id=player,
        name=record.name or (names[0] if names else None),
        names=[*names],
        username=record.username,
        external_id=record.external_id,
        moderator=record.is_moderator,
        ban=ActiveBan(reason=ban.reason, until=until) if ban else None,
    )


def _matching(search: PlayerSearch, now: int) -> Select[tuple[str]]:
    in_order = players.c.id.collate("C")
    conditions: list[ColumnElement[bool]] = [in_order > (search.cursor or "")]
    if search.only == "moderators":
        conditions.append(players.c.is_moderator)
    elif search.only == "banned":
        is_running = or_(players.c.banned_until.is_(None), players.c.banned_until > now)
        conditions.append(and_(players.c.banned_at.is_not(None), is_running))
    if text := search.q:
        conditions.append(
            or_(
                players.c.id == text,
                players.c.external_id == text,
                players.c.name.icontains(text, autoescape=True),
                accounts.c.folded_username.contains(fold_username(text), autoescape=True),
            )
        )
    elif not search.only:
        conditions.append(or_(accounts.c.username.is_not(None), players.c.external_id.is_not(None)))
    both = players.outerjoin(accounts, accounts.c.player_id == players.c.id)
    return (
        select(players.c.id).select_from(both).where(*conditions).order_by(in_order).limit(search.limit + 1)
    )


def _is_wanted(player: FoundPlayer, search: PlayerSearch) -> bool:
    if search.only:
        return player.moderator if search.only == "moderators" else player.ban is not None
    return not player.erased or player.player_id == search.q
