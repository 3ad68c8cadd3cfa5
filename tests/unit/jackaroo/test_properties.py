from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from parlour_engine.core import presence
from parlour_engine.simulation.plan import RANDOM_BOT, Plan, default_bot
from parlour_engine.simulation.playing import play
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_jackaroo.game.cards import FACES
from parlour_jackaroo.game.track import COLOR_OF
from parlour_protocol.errors import Refusal
from parlour_protocol.jackaroo import JackarooOptions
from parlour_protocol.rpc import Player
from tests.unit.jackaroo import positions as p
from tests.unit.jackaroo.walks import answer, games, player_counts, rulesets, seeds, steps_to_try, walk

GRACE_MS = 60_000
changes = st.tuples(
    st.booleans(), st.sampled_from(["g1", "g2"]), st.sampled_from([0, 1, 30_000, 59_999, 60_000])
)


@given(rulesets, player_counts, st.lists(changes, min_size=1, max_size=12))
def test_j1_a_seat_follows_connects_and_drops_and_is_kept_for_sixty_seconds(ruleset, players, history):
    game = InMemoryGame(Jackaroo()).create("ann", ruleset=ruleset, playerCount=players, turnSeconds=0)
    game.join(Player("bob", "Bob", grace_ms=GRACE_MS))
    game.commit(presence.connect(game.match, "bob", "g1"), "bob")
    for person in p.PEOPLE[2:players]:
        game.join(person)
    hand, sockets, away = game.snapshot(1)["view"]["players"][1]["hand"], {"g1"}, 0
    for connects, gateway, pause in history:
        game.commit((presence.connect if connects else presence.drop)(game.match, "bob", gateway), "bob")
        sockets = sockets | {gateway} if connects else sockets - {gateway}
        assert game.snapshot(0)["seats"][1]["connected"] == bool(sockets)
        game.tick(pause)
        away = 0 if sockets else away + pause
        if away >= GRACE_MS:
            assert (game.match.seat_of("bob"), game.snapshot(0)["seats"][1]["bot"]) == (None, True)
            return
        assert game.snapshot(game.match.seat_of("bob"))["view"]["players"][1]["hand"] == hand


@given(rulesets, player_counts, st.lists(st.sampled_from("abcdefg"), max_size=16))
def test_j3_a_room_admits_exactly_its_players(ruleset, players, askers):
    game = InMemoryGame(Jackaroo()).create("a", ruleset=ruleset, playerCount=players)
    admitted = list(dict.fromkeys(["a", *askers]))[:players]
    refused = []
    for asker in askers:
        try:
            game.join(asker)
        except Refusal as refusal:
            refused.append((asker, refusal.code))
    assert refused == [(asker, "ROOM_FULL") for asker in askers if asker not in admitted]
    assert [seat.player for seat in game.match.seats.values()] == admitted
    assert game.match.status == ("playing" if len(admitted) == players else "waiting")


def promised(state, turn):
    """Where the marbles should stand after a whole turn, going by its spelling alone."""
    marbles = dict(state.marbles)
    for move in (move for move in turn.get("moves", ()) if move != p.ATTACK):
        marbles |= dict.fromkeys(move.get("killedMarbleIds", ()), "BASE")
        if other := move.get("swapTargetMarbleId"):
            marbles[other] = marbles[move["marbleId"]]
        to = move["targetPosition"]
        is_home = state.ruleset_name == "quick" and to.startswith("home") and to.endswith("_4")
        marbles[move["marbleId"]] = "HOME" if is_home else to
    return marbles


@given(games())
def test_j4_each_accepted_action_shows_every_player_the_rules_own_result(start):
    game, random = start
    for before, command in walk(game, random, 12):
        state = game.state
        assert game.match.version > before.match.version
        if command["type"] in ("PLAY", "BURN"):
            assert state.marbles == promised(before.state, command)
        for seat in range(len(state.hands)):
            view = game.snapshot(seat)["view"]
            assert {name: shown["position"] for name, shown in view["marbles"].items()} == state.marbles
            assert [[c["id"] for c in player["hand"]] for player in view["players"]] == [
                [card.id for card in hand] for hand in state.hands
            ]
            assert [card["id"] for card in view["discardPile"]] == [card.id for card in state.discards]
            assert (view["currentPlayerIndex"], view["currentRound"]) == (state.turn.seat, state.round)
        assert game.view["phase"] == state.turn.phase


@given(games())
def test_j5_an_action_out_of_turn_is_refused_and_changes_nothing(start):
    game, random = start
    for before, command in walk(game, random, 12):
        table = before.match
        for seat in set(table.seats) - {before.seat}:
            own = [{"type": "BURN", "cardId": card.id} for card in before.state.hands[seat]]
            for attempt in (command, *own, *random.sample(steps_to_try(before.state), 3)):
                assert before.refusal(attempt, seat).code == "NOT_YOUR_TURN"
        assert before.match == table


@given(games())
def test_j7_only_ones_own_cards_and_legal_moves_are_accepted(start):
    game, random = start
    for before, _ in walk(game, random, 12):
        state, legal = before.state, before.legal
        hand = state.hands[before.seat]
        foreign = random.choice(
            [c for c in sum(state.hands, state.deck + state.discards) if c not in hand]
        ).id
        assert before.refusal({"type": "BURN", "cardId": foreign}).code == "INVALID_CARD"
        assert before.refusal(p.select(foreign)).code in ("INVALID_CARD", "INVALID_MOVE")
        known = [_gist(turn) for turn in legal]
        for turn in random.sample(legal, min(3, len(legal))):
            for forged in (turn, *_forgeries(turn, state, random)):
                is_refused = isinstance(answer(before.fork(), before.seat, forged), Refusal)
                assert is_refused == (_gist(forged) not in known)


def _gist(turn):
    moves = [(m["type"], m.get("marbleId"), m.get("targetPosition")) for m in turn.get("moves", ())]
    return turn["type"], turn["cardId"], moves


def _forgeries(turn, state, random):
    yield turn | {"cardId": random.choice(state.hands[state.turn.seat]).id}
    yield {"type": "BURN", "cardId": turn["cardId"]}
    yield {"type": "PLAY", "cardId": turn["cardId"], "moves": [p.ATTACK]}
    if moves := turn.get("moves"):
        yield turn | {"moves": moves[:1]}
        yield turn | {"moves": moves[:1] * 2}
        yield turn | {"moves": [*moves[:-1], moves[-1] | {"marbleId": random.choice(list(state.marbles))}]}
        yield turn | {
            "moves": [moves[0] | {"targetPosition": random.choice(state.ruleset.track.ring)}, *moves[1:]]
        }


@given(games())
def test_j12_cards_and_marbles_are_conserved_and_someone_can_always_act(start):
    game, random = start
    marbles = set(game.state.marbles)
    for _ in walk(game, random, 40):
        state, track = game.state, game.state.ruleset.track
        cards = sum(state.hands, state.deck + state.discards)
        assert Counter((card.suit, card.rank) for card in cards) == Counter(FACES)
        assert len({card.id for card in cards}) == 52
        assert set(state.marbles) == marbles
        out = {marble: cell for marble, cell in state.marbles.items() if cell not in ("BASE", "HOME")}
        assert len(set(out.values())) == len(out)
        assert all(cell in track.ring + track.lane[COLOR_OF[marble]] for marble, cell in out.items())
        assert state.ending or game.legal or game.rules.timer(state)


@given(rulesets, player_counts, seeds)
def test_j12_legal_play_reaches_a_winner(ruleset, players, seed):
    options = JackarooOptions(ruleset=ruleset, player_count=players)
    bots = [default_bot(Jackaroo()) if seat == seed % players else RANDOM_BOT for seat in range(players)]
    match = play(Plan(Jackaroo(), options, seats=players, bots=bots, most_moves=50_000), seed).match
    ending, state = match.ending, match.game
    assert len(ending.winners) == (2 if (ruleset, players) == ("classic", 4) else 1)
    winning = {state.colors[seat] for seat in ending.winners}
    assert all(cell.lower().startswith("home") for m, cell in state.marbles.items() if COLOR_OF[m] in winning)


@given(rulesets, player_counts, seeds)
def test_the_log_replays_to_the_same_game(ruleset, players, seed):
    game = p.Position(ruleset, players, seed)
    assert len(list(walk(game, Random(seed), 20))) == 20
    assert game.fold() == game.match
