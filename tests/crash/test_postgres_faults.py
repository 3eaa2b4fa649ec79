"""PostgreSQL goes away, hangs, or loses a connection in mid-transaction, and later works again."""

import re
from collections import Counter
from datetime import UTC, timedelta

import pytest

from tests.crash.audit import audit
from tests.crash.relay import Relay, Trap
from tests.crash.rig import open_rig
from tests.databases import needs_postgres

pytestmark = [pytest.mark.postgres, needs_postgres]

_ORDER, _LOCK = b"INSERT INTO submissions", b"UPDATE sheets SET salt"
_RESOLVE, _POSTED = b"INSERT INTO events", b"DELETE FROM outbox"


@pytest.fixture
async def rig(linux, tmp_path, database_url):
    async with open_rig(tmp_path, campaigns=1, postgres=database_url) as rig:
        yield rig


async def play_on(rig, turn):
    await rig.until(lambda: all(player.turn() == turn for player in rig.players), hurry=True)
    await rig.settle(hurry=True)
    await rig.until(lambda: not rig.problems(), hurry=True)
    tally = audit(rig)
    assert tally["turns resolved"] == turn - 1
    return tally


@pytest.mark.parametrize("outage", [Relay.go_away, Relay.hang])
async def test_an_order_gets_no_receipt_until_the_server_is_back_and_then_counts(live, outage):
    north, south = live.players
    await south.order(1, 1, ready=True)
    await live.settle()
    outage(live.relay)
    await north.order(1, 2, ready=True)
    await live.until(north.was_warned, hurry=True)
    requests, logged = live.discord.requests, len(live.log)
    await live.wait(600)
    assert not north.answers() and live.problems()
    assert live.discord.requests - requests <= 5
    assert max(Counter(re.findall(rb" ERROR (.*)", bytes(live.log[logged:]))).values()) <= 15
    await live.relay.come_back()
    assert (await play_on(live, 2))["orders with a receipt"] == 2


async def test_a_turn_that_falls_due_in_an_outage_resolves_once_afterwards(live):
    await live.fall_due_in_ten_minutes()
    live.relay.go_away()
    await live.wait(900)
    await live.relay.come_back()
    assert (await play_on(live, 2))["orders with a receipt"] == 3


@pytest.mark.parametrize("commits", [False, True], ids=["commit lost", "answer lost"])
@pytest.mark.parametrize("statement", [_ORDER, _LOCK, _RESOLVE, _POSTED], ids=["order", "lock", "resolve", "post"])
async def test_a_connection_that_is_cut_at_a_commit_loses_nothing_and_repeats_nothing(live, statement, commits):
    # A connection prepares a statement only once, so the trap needs new ones.
    live.relay.cut()
    live.relay.trap = trap = Trap(statement, commits)
    for player in live.players:
        await player.order(1, 1, ready=True)
    assert (await play_on(live, 2))["orders with a receipt"] == 2
    assert trap.sprung


async def test_a_result_whose_commit_hangs_is_stored_once_the_server_lets_go_of_it(live):
    live.relay.trap = trap = Trap(_RESOLVE, hangs=True)
    for player in live.players:
        await player.order(1, 1, ready=True)
    await live.until(lambda: trap.sprung)
    await live.wait(120)
    assert live.query("SELECT phase FROM windows") == [("LOCKED",)]
    # The server's clock cannot be moved on, so this stands for its idle_in_transaction_session_timeout.
    abandoned = "datname = current_database() AND state = 'idle in transaction'"
    assert live.query(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {abandoned}")
    assert (await play_on(live, 2))["orders with a receipt"] == 2


@pytest.mark.parametrize("table", ["destinations", "campaigns"])
async def test_a_due_row_that_stays_locked_is_not_asked_for_in_a_tight_loop(rig, table):
    if table == "campaigns":
        # A start has to write to every campaign, so this one is locked afterwards.
        await rig.start()
        await rig.settle()
        rig.query("UPDATE campaigns SET check_at = ?", rig.clock.now() + timedelta(seconds=5))
    rig.query("BEGIN")
    rig.query(f"SELECT 1 FROM {table} FOR UPDATE")
    if table == "destinations":
        await rig.start()
    await rig.wait(10)
    before, since = rig.relay.transactions, rig.clock.now()
    await rig.wait(30)
    assert rig.relay.transactions - before < 3 * (rig.clock.now() - since).total_seconds()
    rig.query("ROLLBACK")
    await play_on(rig, 1)


async def test_a_turn_waits_for_an_order_whose_connection_alone_hangs(live):
    north = live.players[0]
    await live.fall_due_in_ten_minutes()
    [(due_at,)] = live.query("SELECT due_at FROM windows")
    await live.until(lambda: due_at.replace(tzinfo=UTC) - live.clock.now() < timedelta(seconds=20), hurry=True)
    live.relay.cut()
    live.relay.trap = trap = Trap(b"pg_advisory_xact_lock", hangs=True, at_commit=False)
    await north.order(1, 2, ready=True)
    await live.until(lambda: trap.sprung)
    assert (await play_on(live, 2))["orders with a receipt"] == 4


async def test_it_stops_cleanly_while_the_server_hangs(live):
    north = live.players[0]
    live.relay.hang()
    await north.order(1, 1)
    await live.wait(20)
    live.process.terminate()
    await live.until(lambda: live.problems().startswith("Not running"))
    await live.wait(25)  # Less than compose.yaml allows.
    assert await live.ended() == 0
    await live.relay.come_back()
    await live.start()
    await live.settle(hurry=True)
    assert audit(live)["orders with a receipt"] == 1
