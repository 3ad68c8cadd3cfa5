"""Erasing a player: the calls that do it, and its progress as a moderator sees it."""

from enum import Enum
from typing import Literal

from parlour_protocol.wire import Wire

# To a game's service, with the parameter `player`. It is answered with a Step.
ERASE_PLAYER = "erase_player"
# To the players service, with the player as the stream, and answered with an Erasure. If a moderator begins
# one, the body is their Deed.
BEGIN_ERASURE = "begin_erasure"
READ_ERASURE = "read_erasure"


class Step(bytes, Enum):
    """What the players service must do before it calls a game's service again."""

    # Call that schema's `erase_marked_text`, which the game's own login may not.
    OVERWRITE = b"overwrite"
    WAIT = b"wait"
    DONE = b"done"


class Erasure(Wire):
    """`waitingFor` names the games whose services have not finished their part."""

    player_id: str
    status: Literal["running", "finished"]
    waiting_for: list[str]
