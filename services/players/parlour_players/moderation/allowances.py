"""Limits on what is costly, counted across gateways. `PARLOUR_RATE_LIMIT=off` lifts them."""

from dataclasses import dataclass

from parlour_players.service import PlayersService
from parlour_players.throttle import Throttle
from parlour_process.caller import charged_address
from parlour_protocol.errors import Code, Refusal


@dataclass(frozen=True)
class Allowance:
    """For one of the throttle's windows. New guests are free, so an address has a limit as a player has."""

    what: str
    for_player: int
    for_address: int

    async def take(self, service: PlayersService, player: str) -> None:
        if (address := charged_address.get()) is None:
            return
        limits = {f"{self.what} {player}": self.for_player, f"{self.what} {address}": self.for_address}
        try:
            await Throttle(service.database, service.settings).count(limits)
        except Refusal as refusal:
            if refusal.code is not Code.RATE_LIMITED:
                raise
            message = (
                f"Too many {self.what}: in {service.settings.throttle_seconds:g} seconds a player may make "
                f"{self.for_player}, and an address {self.for_address}."
            )
            raise Refusal(Code.RATE_LIMITED, message, refusal.retry_after) from None


REPORTS = Allowance("reports", for_player=60, for_address=120)
EXPORTS = Allowance("exports", for_player=6, for_address=30)
