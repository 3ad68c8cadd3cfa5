"""The two decks that a board has by default."""

from collections.abc import Mapping

from parlour_protocol.boards import actions as a
from parlour_protocol.boards.definition import Card


def _collect(amount: int, why: str) -> Card:
    return Card(text=f"{why} Collect {amount}.", action=a.Transfer(type="collect", amount=amount))


def _pay(amount: int, why: str) -> Card:
    return Card(text=f"{why} Pay {amount}.", action=a.Transfer(type="pay", amount=amount))


def _repairs(house: int, hotel: int, why: str) -> Card:
    return Card(
        text=f"{why} Pay {house} a house and {hotel} a hotel.",
        action=a.Repairs(per_house=house, per_hotel=hotel),
    )


_HOME = Card(text="The tide turns. Go on to the start.", action=a.MoveTo(position=0))
_JAIL = Card(text="Caught smuggling. Off to jail, with no salary.", action=a.SendToJail())
_PARDON = Card(
    text="A friend at court. Keep this to leave jail for nothing.", action=a.Plain(type="jail_card")
)
_STATION = Card(
    text="Run for the next station. If it is owned, the fare is doubled.",
    action=a.MoveToNearest(group="station", rent_multiplier=2),
)
_UTILITY = Card(
    text="A meter needs reading. Go on to the next utility; if it is owned, pay ten times your roll.",
    action=a.MoveToNearest(group="utility", dice_multiplier=10),
)

_TREASURE = [
    _HOME,
    _JAIL,
    _PARDON,
    _collect(200, "A wreck is salvaged."),
    _collect(100, "An aunt remembers you in her will."),
    _collect(100, "Your savings club pays out."),
    _collect(100, "A policy comes good."),
    _collect(50, "You sell a share in a trawler."),
    _collect(25, "You pilot a yacht in."),
    _collect(20, "The tax office has overcharged you."),
    _collect(10, "Your marrow wins a rosette."),
    _pay(100, "A week in the infirmary."),
    _pay(50, "The dentist finds something."),
    _pay(50, "Sailing lessons."),
    Card(
        text="You host the regatta. Collect 10 from each player.",
        action=a.Transfer(type="collect_from_each", amount=10),
    ),
    _repairs(40, 115, "The sea wall needs mending."),
]


def default_decks(trips: Mapping[int, str] | None = None, groups: bool = False) -> dict[str, list[Card]]:
    """Sixteen cards each. As they come, they suit any board.

    `trips` gives up to four places to send a player to, with their titles, and `groups` says that the
    board has stations and utilities. Cards that need these take the place of cards that pay or charge.
    """
    chance = [
        _HOME,
        _JAIL,
        _PARDON,
        Card(text="You have dropped your keys. Go back three squares.", action=a.MoveBy(steps=-3)),
        _collect(150, "A loan that you made is repaid."),
        _collect(50, "Your ferry shares pay a dividend."),
        _pay(15, "You moored in the wrong place."),
        Card(
            text="You are made harbour master. Pay each player 50.",
            action=a.Transfer(type="pay_each", amount=50),
        ),
        _repairs(25, 100, "A gale strips your roofs."),
        *(
            Card(text=f"Go on to {title}.", action=a.MoveTo(position=place))
            for place, title in (trips or {}).items()
        ),
        *((_STATION, _STATION, _UTILITY) if groups else ()),
        _collect(100, "A good night's catch."),
        _pay(50, "Your nets are torn."),
        _collect(25, "You find a purse, and are rewarded."),
        _pay(25, "The lifeboat is collecting."),
        _collect(75, "A film crew hires your yard."),
        _pay(75, "Your engine gives out."),
        _collect(40, "You win the quiz."),
    ]
    return {"chance": chance[:16], "treasure": list(_TREASURE)}
