from msgspec.structs import replace

from parlour_engine.testing import GameContract
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.game import events as e


def reshuffled(piles, random, kept=()):
    """The piles with the same ids, and the faces dealt again among them."""
    secret = [card for pile in piles for card in pile if card not in kept]
    faces = random.sample(secret, len(secret))
    changed = {card: replace(face, id=card.id) for card, face in zip(secret, faces, strict=True)}
    return tuple(tuple(changed.get(card, card) for card in pile) for pile in piles)


class TestJackaroo(GameContract):
    rules = Jackaroo()
    options = ({"ruleset": "quick", "playerCount": 4}, {"ruleset": "classic", "playerCount": 2})
    games = 4
    revealing = (e.CardPlayed, e.CardBurnt)

    def vary_state(self, state, seat, random):
        deck, *hands = reshuffled(
            (state.deck, *state.hands), random, () if seat is None else state.hands[seat]
        )
        return replace(state, deck=deck, hands=tuple(hands))

    def vary_event(self, event, seat, random):
        match event:
            case e.DeckShuffled():
                return replace(event, cards=reshuffled([event.cards], random)[0])
            case e.CardsDealt():
                own = () if seat is None else event.hands[seat]
                return replace(event, hands=reshuffled(event.hands, random, own))
            case e.BonusEarned() if event.card and event.seat != seat:
                return replace(event, card=replace(event.card, rank=random.choice(["2", "3"])))
        return event
