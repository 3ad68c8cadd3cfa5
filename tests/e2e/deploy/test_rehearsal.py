"""The compose file's commands, environment, logins and configuration, run without Docker."""

import asyncio
import itertools
import json
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress

import asyncpg
import nats
import pytest
import yaml

from parlour_protocol import subjects
from tests.e2e.deploy.project import ADDED, KINDS, ROOT, SERVICES
from tests.e2e.deploy.rehearsal import rehearsed
from tests.e2e.deploy.visit import play_every_game, wait_ready
from tests.harness.accounts import SESSIONS, acting_as, new_login, signed_up, verdict
from tests.harness.api import clients
from tests.harness.moves import GAMES, KIND, flag, flagged, reveal
from tests.harness.playing import next_turn
from tests.harness.servers import query
from tests.harness.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs many loopback addresses.")

GATEWAYS = 2
ADDRESS_REQUESTS = 600
BALANCER = "127.0.2.1"
_addresses = (f"127.0.1.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    settings = {
        "PARLOUR_ADDRESS_REQUESTS": ADDRESS_REQUESTS,
        "PARLOUR_PLAYER_REQUESTS": 100_000,
        "PARLOUR_RATE_WINDOW_SECONDS": 3600,
        "PARLOUR_TRUSTED_PROXIES": BALANCER,
    }
    with rehearsed(tmp_path_factory.mktemp("compose"), GATEWAYS, settings) as rehearsal:
        yield rehearsal


@pytest.fixture
def address():
    return next(_addresses)


@pytest.fixture
async def visitor(deployed, address):
    """Comes through Caddy, from an address that no other test has used."""
    async with clients(local_addr=(address, 0)) as client_at:
        await wait_ready(client_at(deployed.url))
        yield client_at(deployed.url)


@pytest.fixture
def analyst(deployed, visitor):
    return visitor.holding(deployed.secrets["PARLOUR_ANALYST_TOKEN"])


@asynccontextmanager
async def on_the_bus(deployed, user):
    """A NATS client, and a queue of the server's complaints to it."""
    password = deployed.secrets[f"NATS_{user.upper()}_PASSWORD"]
    complaints = asyncio.Queue()
    url = deployed.local(f"nats://{user}:{password}@nats:4222")
    async with await nats.connect(url, error_cb=complaints.put, allow_reconnect=False) as client:
        yield client, complaints


async def test_every_game_is_played_through_caddy_within_the_processes_rights(deployed, visitor, analyst):
    await play_every_game(visitor, analyst.token)
    ada, grace = await visitor.guest(), await visitor.guest()
    game = await ada.create(ADDED)
    socket = await ada.watch(game)
    for player, command in ((grace, "JOIN"), (grace, "READY"), (ada, "START")):
        await player.act(game, {"type": command})
    mover, game = await next_turn(game, [ada, grace])
    assert (await socket.reaches(await mover.act(game, game["legal"][0])))["version"] > game["version"]
    assert_within_rights(deployed)


def assert_within_rights(deployed):
    for name in ("gateway", *SERVICES):
        for replica in deployed.replicas(name):
            assert not re.search(r'violation|"level": ?"error"', replica.log.read_text(), re.IGNORECASE)


async def test_the_feed_comes_through_line_by_line(player, analyst):
    async with analyst.following(KIND) as lines:
        game = await player.create(KIND)
        await until(lambda: any(line["stream"] == game["id"] for line in lines))


async def test_gateways_limit_the_clients_own_address_whatever_it_claims(deployed, visitor, address):
    async def is_limited(claimed):
        # An unknown kind is counted too, and is quick since no service is asked.
        answer = await visitor.get("/api/v1/games/none", headers={"X-Forwarded-For": f"2001:db8::{claimed}"})
        return answer.status == 429

    limited = [await is_limited(number) for number in range(GATEWAYS * ADDRESS_REQUESTS + 20)]
    # One gateway alone would have refused much sooner.
    assert limited.index(True) > 1.5 * ADDRESS_REQUESTS
    async with clients(local_addr=(next(_addresses), 0)) as client_at:
        for _ in range(GATEWAYS):
            await client_at(deployed.url).guest()
    # The operator's own proxy is believed, so whom it names is still over the limit, and others are not.
    async with clients(local_addr=(BALANCER, 0)) as client_at:
        for named, status in ((address, 429), ("192.0.2.1", 404)):
            answer = await client_at(deployed.url).get(
                "/api/v1/games/none", headers={"X-Forwarded-For": named}
            )
            assert answer.status == status


async def test_restarting_each_gateway_in_turn_fails_no_command(deployed, player):
    game = await player.create(KIND)

    async def roll():
        for gateway in deployed.replicas("gateway"):
            assert await asyncio.to_thread(gateway.stop) == 0
            gateway.start()
            await until(lambda gateway=gateway: asyncio.to_thread(gateway.is_healthy), timeout=60)

    rolling, moves = asyncio.create_task(roll()), 0
    try:
        while not rolling.done():
            moves += 1
            moved = await player.act(game, flag(0), key=f"move-{moves}")
            assert moved["version"] == game["version"] + moves
            # Paced to stay within the address's limit.
            await asyncio.wait([rolling], timeout=0.03)
    finally:
        await rolling


async def test_a_keyed_command_outlives_the_gateway_that_took_it(deployed, player):
    game = await player.create(KIND)
    doomed = deployed.replicas("gateway")[0]
    doomed.process.send_signal(signal.SIGSTOP)
    try:
        moves = [asyncio.create_task(player.act(game, flag(cell), key=f"flag-{cell}")) for cell in range(6)]
        _, stuck = await asyncio.wait(moves, return_when=asyncio.FIRST_COMPLETED)
        assert stuck
    finally:
        doomed.process.kill()
        doomed.process.wait()
        doomed.start()
    await asyncio.gather(*moves)
    assert flagged(await player.read(game)) == set(range(6))
    await until(lambda: asyncio.to_thread(doomed.is_healthy), timeout=60)


async def test_with_no_gateway_caddy_refuses_as_a_gateway_would(deployed, visitor):
    gateways = deployed.replicas("gateway")
    await asyncio.gather(*(asyncio.to_thread(gateway.stop) for gateway in gateways))
    try:
        assert (await visitor.get(GAMES)).refusal == (503, "UNAVAILABLE")
    finally:
        for gateway in gateways:
            gateway.start()
    await until(lambda: asyncio.to_thread(lambda: all(each.is_healthy() for each in gateways)), timeout=60)


@pytest.mark.parametrize("service", KINDS)
def test_a_service_reads_its_own_schema_alone(deployed, service):
    url = deployed.local(deployed.services[service]["environment"]["PARLOUR_DATABASE_URL"])
    assert query(url, f"SELECT count(*) FROM {service}.events") >= 0
    for sql in [f"DELETE FROM {service}.events", *(f"TABLE {s}.events" for s in KINDS if s != service)]:
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            query(url, sql)


def test_the_players_login_alone_reads_accounts_and_erases(deployed):
    def url_of(service):
        return deployed.local(deployed.services[service]["environment"]["PARLOUR_DATABASE_URL"])

    password = deployed.secrets["PARLOUR_ANALYST_DATABASE_PASSWORD"]
    analyst = deployed.local(f"postgresql://parlour_analyst:{password}@postgres:5432/parlour")
    callable_ = (
        "SELECT array_agg(proname::text) FROM pg_proc"
        " WHERE pronamespace = 'boards'::regnamespace AND has_function_privilege(oid, 'EXECUTE')"
    )
    assert {name[:5] for name in query(url_of("players"), callable_)} == {"erase"}
    assert not any(name.startswith("erase") for name in query(url_of("boards"), callable_))
    for url, table in (
        (url_of("players"), "boards.events"),
        (url_of("boards"), "players.accounts"),
        (analyst, "players.accounts"),
    ):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            query(url, f"TABLE {table}")


def test_the_analyst_reads_the_database_and_cannot_write(deployed):
    password = deployed.secrets["PARLOUR_ANALYST_DATABASE_PASSWORD"]
    url = deployed.local(f"postgresql://parlour_analyst:{password}@postgres:5432/parlour")
    assert query(url, "SELECT count(*) FROM boards.event_log") >= 0
    assert query(url, "SELECT has_table_privilege('boards.events', 'INSERT, UPDATE, DELETE')") is False


def heard_by(service):
    named = [subjects.requests(service), subjects.heartbeats(service), subjects.watched_games(service)]
    return [*named, subjects.replica(service, "*"), f"_INBOX.{service}.>"]


def said_by(service):
    stream = subjects.event_stream(service)
    calls = [f"$JS.API.STREAM.{call}.{stream}" for call in ("CREATE", "PURGE", "UPDATE", "DELETE")]
    return [subjects.events(service, "Forged"), subjects.updates(service, "game"), *calls]


def reading(service):
    stream = subjects.event_stream(service)
    return [f"$JS.API.STREAM.MSG.GET.{stream}", f"$JS.API.CONSUMER.CREATE.{stream}"]


@pytest.mark.parametrize("user", ["gateway", "analyst", *SERVICES])
async def test_nats_keeps_each_user_to_its_subjects(deployed, user):
    others = [service for service in SERVICES if service != user]
    unheard, unsaid = [">", "events.>"], [subject for other in others for subject in said_by(other)]
    if user != "gateway":
        unheard += ["reply.>", "updates.>"]
    if user not in ("gateway", "players"):
        unsaid += [subjects.requests(service) for service in SERVICES]
        unsaid += [subjects.replica("players", "any"), subjects.REVOCATIONS]
    if user == "analyst":
        unheard += ["rpc.>", "beat.*", "audience.*"]
    else:
        unheard += ["_INBOX.>", *(subject for other in others for subject in heard_by(other))]
        unsaid += [subject for other in others for subject in reading(other)]

    async with on_the_bus(deployed, user) as (client, complaints):
        for attempt, forbidden in ((client.subscribe, unheard), (client.publish, unsaid)):
            for subject in forbidden:
                await attempt(subject)
                complaint = str(await asyncio.wait_for(complaints.get(), 10)).lower()
                assert "permissions violation" in complaint
                assert subject.lower() in complaint


@pytest.mark.parametrize("service", KINDS)
async def test_the_analyst_consumes_a_stream_and_hears_nothing_else(deployed, player, analyst, service):
    async with on_the_bus(deployed, "analyst") as (client, complaints):
        inboxes = await client.subscribe(f"_INBOX.{service}.>")
        jetstream = client.jetstream()
        await player.create(service)
        feed = await analyst.feed(service)
        consumer = await jetstream.pull_subscribe(subjects.events(service, ">"), "everything")
        lines = []

        async def has_caught_up():
            with suppress(TimeoutError):
                for message in await consumer.fetch(500, timeout=0.3):
                    lines.append(json.loads(message.data))
                    await message.ack_sync()
            return len(lines) >= len(feed)

        await until(has_caught_up)
        assert lines[: len(feed)] == feed
        assert (await consumer.consumer_info()).num_ack_pending == 0
        assert (inboxes.pending_msgs, complaints.qsize()) == (0, 0)


async def holds_events(jetstream, service):
    return (await jetstream.stream_info(subjects.event_stream(service))).state.messages


async def test_an_answer_to_the_analyst_cannot_be_steered_into_a_stream(deployed, player):
    await player.create(KIND)
    stream, forged = subjects.event_stream(KIND), subjects.events(KIND, "Forged")
    async with on_the_bus(deployed, "analyst") as (client, _):
        jetstream = client.jetstream()
        before = (await jetstream.stream_info(stream)).state
        for reply in (forged, f"$JS.API.STREAM.PURGE.{stream}"):
            await client.publish(f"$JS.API.STREAM.INFO.{stream}", reply=reply)
        await player.create("boards")
        await until(lambda: holds_events(jetstream, "boards"))
        await jetstream.add_consumer(subjects.event_stream("boards"), name="pushed", deliver_subject=forged)
        await player.create(KIND)

        async def grown():
            state = (await jetstream.stream_info(stream, subjects_filter=forged)).state
            return state.last_seq > before.last_seq and state

        after = await until(grown)
        assert not after.subjects
        assert after.first_seq <= 1
        pushed = await jetstream.consumer_info(subjects.event_stream("boards"), "pushed")
        assert pushed.delivered.consumer_seq == 0


async def test_the_dashboard_and_the_alerts_ask_for_metrics_that_are_served(deployed, visitor):
    panels = json.loads((ROOT / "deploy/grafana/parlour.json").read_text())["panels"]
    [group] = yaml.safe_load((ROOT / "deploy/prometheus/alerts.yml").read_text())["groups"]
    asked = [each["expr"] for each in (*group["rules"], *(t for panel in panels for t in panel["targets"]))]
    prometheus = visitor.at(deployed.local("http://127.0.0.1:9090"))

    async def values(expression):
        return (await prometheus.get("/api/v1/query", query=expression)).ok()["data"]["result"]

    async def scrapes_every_process():
        jobs = [sample["metric"]["job"] for sample in await values("up == 1")]
        return sorted(jobs) == sorted([*SERVICES, *["gateway"] * GATEWAYS])

    await visitor.games(KIND)
    await until(scrapes_every_process, timeout=30)
    [loaded] = (await prometheus.get("/api/v1/rules")).ok()["data"]["groups"]
    assert len(loaded["rules"]) == len(group["rules"])
    for expression in asked:
        await values(expression)

    # A counter with labels has no sample until it first counts, but it is declared.
    served = set()
    for name in ("gateway", *SERVICES):
        for replica in deployed.replicas(name):
            page = await visitor.at(deployed.local(f"http://{replica.address}:9100")).get("/metrics")
            served |= set(re.findall(r"^(?:# TYPE )?(\w+)", page.text, re.MULTILINE))
    named = set(re.findall(r"\b(?:parlour|process)_\w+", " ".join(asked)))
    assert len(named) > 15
    assert named - served == set()
    assert (await visitor.get("/metrics")).status == 404


# This follows the tests that compare a stream with its log, since erasing takes messages out.
async def test_accounts_results_and_erasure_work_within_the_processes_rights(deployed, visitor):
    admin, backend = (visitor.holding(deployed.secrets[f"PARLOUR_{it}_TOKEN"]) for it in ("ADMIN", "BACKEND"))
    session = (await backend.post(SESSIONS, {"externalId": "user-7", "name": "Zebedee"})).ok(201)
    account, user = await signed_up(await visitor.guest(), new_login()), acting_as(visitor, session)

    async def is_admitted_everywhere():
        return [await verdict(user) for _ in range(GATEWAYS)] == ["OK"] * GATEWAYS

    await until(is_admitted_everywhere)
    await user.act(await user.create(KIND, rows=5, cols=5, mines=16), reveal(22))
    await user.create(ADDED)

    async def has_a_result():
        return '"user-7"' in (await backend.get(f"/api/v1/results/{KIND}")).text

    async def is_erased():
        return (await admin.get(f"/api/v1/admin/players/{user.player_id}/erasure")).ok()[
            "status"
        ] == "finished"

    await until(has_a_result, timeout=30)
    (await user.request("DELETE", "/api/v1/me")).ok(202)
    await until(is_erased, timeout=30)
    assert "Zebedee" not in str([await admin.feed(kind) for kind in KINDS])
    assert (await account.request("DELETE", SESSIONS)).status == 204
    assert_within_rights(deployed)


# This comes last so that no test waits for the service to start again.
async def test_one_absent_service_costs_no_gateway(deployed, player):
    [boards] = deployed.replicas("boards")
    assert await asyncio.to_thread(boards.stop) == 0
    try:
        absent = await asyncio.gather(*(player.get("/api/v1/games/boards") for _ in range(2 * GATEWAYS)))
        assert {answer.refusal for answer in absent} == {(503, "UNAVAILABLE")}
        for _ in range(2 * GATEWAYS):
            (await player.post(GAMES, {})).ok(201)
    finally:
        boards.start()
