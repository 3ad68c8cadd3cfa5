"""A game service's part in erasing a player's text."""

from functools import partial

from parlour_engine.core.personal import PersonalText
from parlour_engine.game import Game
from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.erasure.eraser import Eraser
from parlour_engine.runtime.service import GameService
from parlour_protocol.erasure import ERASE_PLAYER


def install(service: GameService, game: Game, relay: Relay) -> None:
    """Adds the call that erases a player, and tells the repositories which text is personal."""
    personal = PersonalText(game.personal)
    for repository in service.replica.repositories:
        repository.personal = personal
    delete_owned = partial(game.resolve(game.on_erasure), service) if game.on_erasure else None
    service.calls[ERASE_PLAYER] = Eraser(service, personal, relay, delete_owned).advance
