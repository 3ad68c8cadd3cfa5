"""The two things that change games, as every surface asks for them."""

from typing import Any

from parlour_gateway.bus import Bus
from parlour_gateway.claims import claim
from parlour_gateway.strict_json import canonical
from parlour_protocol import rpc


class Games:
    """`kind` and `game` must have been checked. Options and commands are checked by the service."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(
        self, kind: str, player: rpc.Player, options: dict[str, Any], key: str | None, *, match: bool = False
    ) -> rpc.Reply:
        body = canonical(options)
        claimed = claim(player.id, key, b"match" if match else b"create", body)
        # Those who want the same match queue at one replica, and do not race each other.
        affinity = body.decode() if match else claimed.key
        return await self._bus.ask(kind, rpc.Create(player, claimed, body, match), affinity)

    async def act(
        self,
        kind: str,
        game: str,
        player: rpc.Player,
        command: dict[str, Any],
        key: str | None = None,
        expected_version: int | None = None,
    ) -> rpc.Reply:
        body = canonical(command)
        claimed = claim(player.id, key, b"act", game.encode(), body)
        return await self._bus.ask(kind, rpc.Act(game, player, claimed, body, expected_version), game)
