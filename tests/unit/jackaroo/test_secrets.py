from hypothesis import given
from msgspec import json
from msgspec.structs import replace

from parlour_engine.core import views
from parlour_protocol.errors import Refusal
from tests.unit.jackaroo import positions as p
from tests.unit.jackaroo.walks import answer, games, player_counts, rulesets, seeds, walk


def sent(game, seat, after=0):
    events = views.events(game.rules, game.records[after:], seat)
    return views.snapshot(game.rules, game.match, seat), json.encode(events)


def twin_of(game, known, random):
    """The same game, but for the faces of all cards whose ids are not `known`."""
    state = game.state
    secret = [card for card in sum(state.hands, state.deck) if card.id not in known]
    faces = random.sample(secret, len(secret))
    changed = {card: replace(face, id=card.id) for card, face in zip(secret, faces, strict=True)}
    deck, *hands = (tuple(changed.get(card, card) for card in pile) for pile in (state.deck, *state.hands))
    return game.fork().arrange(deck=deck, hands=tuple(hands))


@given(games())
def test_j6_a_player_sees_their_own_hand_and_no_other(start):
    game, random = start
    for _ in walk(game, random, 10):
        for viewer in (None, *game.match.seats):
            view = game.snapshot(viewer)["view"]
            assert view["deck"] == []
            for seat, hand in enumerate(game.state.hands):
                faces = [(c.suit, c.rank, 0) if seat == viewer else ("hidden", "hidden", 0) for c in hand]
                assert [(c["suit"], c["rank"], c["value"]) for c in view["players"][seat]["hand"]] == faces


@given(games())
def test_j6_games_that_differ_only_in_secrets_send_the_same_bytes(start):
    game, random = start
    for before, command in walk(game, random, 25):
        viewer = random.choice([None, *game.match.seats])
        state, version = before.state, before.match.version
        # The card being played must keep its face, or the same action would mean something else.
        known = {state.turn.card_id, command["type"] != "SELECT_CARD" and command.get("cardId")}
        if viewer is not None:
            known |= {card.id for card in state.hands[viewer] + game.state.hands[viewer]}
        if state.ruleset.must_move and command["type"] in ("BURN", "BURN_CARD"):
            # By the rules, a burn tells everyone that the hand had no move.
            known |= {card.id for card in state.hands[before.seat]}
        twin = twin_of(before, known, random)
        if not game.match.ending and (viewer is None or game.state.shuffles == state.shuffles):
            twin.match = replace(twin.match, seed=random.randbytes(32).hex())

        if viewer is not None:
            unknown = random.choice(
                [c for c in sum(state.hands, state.deck) if c not in state.hands[viewer]]
            ).id
            for probe in (
                p.select(unknown),
                {"type": "PLAY", "cardId": unknown, "moves": [p.ATTACK]},
                p.START,
            ):
                assert str(twin.refusal(probe, viewer)) == str(before.refusal(probe, viewer))
        assert not isinstance(answer(twin, before.seat, command), Refusal)
        assert sent(twin, viewer, version) == sent(game, viewer, version)


@given(rulesets, player_counts, seeds)
def test_j6_two_deals_look_alike_from_the_first_event_apart_from_the_seed_hash(ruleset, players, seed):
    shown = []
    for game in (p.Position(ruleset, players, seed), p.Position(ruleset, players, seed + 1)):
        game.act(**p.select(game.state.hands[0][len(shown)].id))
        shown.append(str(sent(game, None)).replace(game.match.seed_hash, ""))
    assert shown[0] == shown[1]


def test_others_cannot_tell_one_selection_from_another():
    selections = [
        (p.select("7H"), p.count(3), p.pick("red_m_0")),
        (p.select("10H"), p.ten("MOVE"), p.pick("red_m_1")),
        (p.select("QH"), p.queen("CANCEL"), p.CANCEL),
    ]
    for viewer in (1, None):
        games = [p.laid_out("quick", "7H 10H QH", r0=1, r1=20).steps(*steps) for steps in selections]
        assert len({sent(game, viewer) for game in games}) == 1
        view = games[0].snapshot(viewer)["view"]
        assert (view["phase"], view["selectedCardId"], view["possibleMoves"]) == ("TURN_START", None, [])


def test_card_ids_are_new_at_every_shuffle():
    game = p.Position("quick", 4)
    old = {card.id for card in sum(game.state.hands, game.state.deck)}
    while game.state.round < 4:
        game.burn()
    assert old.isdisjoint(card.id for card in sum(game.state.hands, game.state.deck))
