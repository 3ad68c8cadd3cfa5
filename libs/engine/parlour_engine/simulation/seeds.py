"""Seeds. All of a simulated game follows from its own seed, so any game of a run can be repeated alone."""

import hashlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parlour_protocol.ids import IdFormat

# The games of a run are this far apart, so that runs from neighbouring seeds have no game in common.
_STRIDE = 10**9
# A prime, so that stepping by it visits every id of a format before it repeats one.
_ID_STEP = 2**127 - 1
MOST_GAMES = 10**6


def seeds_of_run(seed: int, games: int) -> range:
    """The first is `seed` itself."""
    return range(seed, seed + games * _STRIDE, _STRIDE)


def place_in_run(seed: int) -> int:
    """A number that rises by one from each game of a run to the next."""
    return seed // _STRIDE


def game_id(ids: "IdFormat", seed: int) -> str:
    """No two games of a run share one, since every format has at least `MOST_GAMES` ids."""
    return ids.spell(int(derived(seed % _STRIDE, "id"), 16) + place_in_run(seed) * _ID_STEP)


def derived(seed: int, purpose: str) -> str:
    """A seed for one purpose, in hex, from which neither `seed` nor another purpose's can be worked out."""
    return hashlib.sha256(f"{seed}/{purpose}".encode()).hexdigest()
