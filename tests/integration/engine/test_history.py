import pytest

from parlour_engine.core.aggregate import fold
from parlour_engine.core.match_aggregate import MatchAggregate
from parlour_protocol.errors import Refusal
from tests.harness.games.race import Race, begin
from tests.harness.waiting import until


class DoubledRace(Race):
    """Folds the same events differently, so a state shows which of them came from a snapshot."""

    def evolve(self, state, event, at):
        return super().evolve(super().evolve(state, event, at), event, at)


class RevisedRace(DoubledRace):
    revision = 2


@pytest.fixture
async def game(replicas):
    """Twelve moves, at versions 6 to 17, with the latest snapshot at 15."""
    game = await begin(await replicas.start(Race(), snapshot_every=5), moves=12)
    await until(
        lambda: replicas.database.fetchval("SELECT 1 FROM snapshots WHERE (stream, version) = ($1, 15)", game)
    )
    return game


async def test_a_load_from_a_snapshot_equals_a_full_fold(game, one):
    history = one.replica.repositories[0].history
    records = await history.records(game, 0, 17)
    for version in range(5, 18):
        assert (await history.load(game, version)).state == fold(
            MatchAggregate(Race()), None, records[:version]
        )


@pytest.mark.parametrize(("rules", "total"), [(DoubledRace(), 10 + 2 * 2), (RevisedRace(), 12 * 2)])
async def test_a_cold_load_uses_a_snapshot_unless_its_format_has_changed(replicas, game, rules, total):
    assert (await (await replicas.start(rules)).read(game, "ann"))["view"]["total"] == total


async def test_a_broken_snapshot_is_passed_over(replicas, game, one):
    await replicas.database.execute("UPDATE snapshots SET state = 'junk' WHERE stream = $1", game)
    assert (await one.read(game, "ann"))["view"]["total"] == 12


async def test_an_event_stored_under_an_old_schema_is_upcast(replicas, one, other):
    game = await begin(one, moves=2)
    old = """UPDATE events SET schema = 1, data = '{"tally":"|||"}' WHERE stream = $1 AND version = 6"""
    await replicas.database.execute(old, game)
    assert (await other.read(game, "ann"))["view"]["total"] == 4


async def test_a_version_inside_a_command_reads_as_the_state_before_it(one):
    game = await begin(one)
    assert [(await one.read(game, "ann", asked))["version"] for asked in range(1, 6)] == [2, 2, 2, 2, 5]
    with pytest.raises(Refusal, match="VERSION_NOT_FOUND"):
        await one.read(game, "ann", 6)
