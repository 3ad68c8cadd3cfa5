import hashlib
import hmac
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from parlour_engine.core.chance import Chance, seed_hash

SEED = bytes(range(32)).hex()
seeds = st.binary(min_size=32, max_size=32).map(bytes.hex)
entropies = st.lists(st.text(min_size=1), max_size=3)


def words(seed, entropy, purpose):
    """The stream as docs/reference/randomness.md describes it."""
    key = hmac.new(bytes.fromhex(seed), digestmod="sha256")
    for text in entropy:
        key.update(hashlib.sha256(text.encode()).digest())
    for number in count():
        block = hmac.new(key.digest(), f"{purpose}:{number}".encode(), "sha256").hexdigest()
        yield from (int(block[start : start + 8], 16) for start in range(0, 64, 8))


def below(stream, bound):
    return next(word % bound for word in stream if word < 2**32 // bound * bound)


@given(seeds, entropies, st.text(), st.lists(st.sampled_from([1, 6, 52, 2**31 + 1, 2**32]), min_size=20))
def test_draws_follow_the_documented_stream(seed, entropy, purpose, bounds):
    chance, stream = Chance(seed, entropy, purpose), words(seed, entropy, purpose)
    assert [chance.below(bound) for bound in bounds] == [below(stream, bound) for bound in bounds]


@given(seeds, st.integers(0, 60))
def test_a_shuffle_swaps_from_the_front(seed, size):
    stream, cards = words(seed, [], "deal"), list(range(size))
    for i in range(size):
        j = i + below(stream, size - i)
        cards[i], cards[j] = cards[j], cards[i]
    assert Chance(seed, [], "deal").shuffled(range(size)) == cards
    assert Chance(seed, [], "deal").sample(range(size), size // 2) == cards[: size // 2]


def test_the_published_vectors_never_change():
    dice = Chance(SEED, ["ann", "bob"], "roll/1")
    assert seed_hash(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert Chance(SEED, [], "mines").below(2**32) == 2136270409
    assert Chance(SEED, [], "mines").sample(range(100), 10) == [9, 98, 39, 92, 5, 57, 84, 67, 6, 62]
    assert [dice.below(6) for _ in range(10)] == [3, 5, 5, 0, 4, 0, 5, 2, 3, 2]
