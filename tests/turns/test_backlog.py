"""In a backlog, a turn is locked and resolved in one transaction, or else in the usual two."""

import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from benchmarks.club import open_club, populate
from bot.rules import outcomes
from bot.services.turns import due_turns
from bot.storage.models import Heartbeat, Player

RESULTS = (
    "SELECT entry, chain FROM record ORDER BY campaign_id, number",
    "SELECT state FROM snapshots ORDER BY id",
    "SELECT * FROM sheets ORDER BY window_id, side",
    "SELECT * FROM windows WHERE turn = 1 ORDER BY id",
    "SELECT digest FROM submissions ORDER BY id",
    "SELECT notice FROM outbox WHERE type = 'Report' ORDER BY id",
)


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


async def run_due(club, now):
    club.now = now
    async with club.services.transactions.writing() as work:
        await work.session.merge(Heartbeat(id=1, at=now))
    await club.services.turns.run_due()


async def test_one_step_stores_what_two_would(tmp_path, monkeypatch):
    one, two, now = await populate(tmp_path / "one.db", 2), tmp_path / "two.db", None
    rows(one, f"VACUUM INTO '{two}'")
    for path, batch in ((one, 2), (two, 3)):
        monkeypatch.setattr(due_turns, "_BATCH", batch)
        async with open_club(path) as club:
            await run_due(club, now := now or club.now + timedelta(hours=49))
    assert rows(one, "SELECT phase FROM windows WHERE turn = 1") == [("RESOLVED",)] * 2
    assert [rows(one, query) for query in RESULTS] == [rows(two, query) for query in RESULTS]


@pytest.mark.expects_faults
async def test_a_turn_whose_rules_fail_is_left_locked_for_its_moderator(tmp_path, monkeypatch):
    path = await populate(tmp_path / "war.db", 1)
    monkeypatch.setattr(due_turns, "_BATCH", 1)
    monkeypatch.setattr(outcomes, "outcome", lambda *_: 1 / 0)
    async with open_club(path) as club:
        await run_due(club, club.now + timedelta(hours=49))
    assert rows(path, "SELECT phase, count(hash) FROM windows JOIN sheets ON window_id = id") == [("FAILED", 2)]


async def test_a_quick_write_leaves_only_what_may_wait_to_the_thread(tmp_path):
    async with open_club(tmp_path / "war.db") as club:
        database, in_place = club.services.transactions.database, []

        def note(sql):
            in_place.append((sql.split()[0], threading.current_thread() is threading.main_thread()))

        async with database.writing() as session:
            raw = await (await session.connection()).get_raw_connection()
            await raw.driver_connection.set_trace_callback(note)
        for quick in (True, False):
            in_place.clear()
            async with database.writing(quick=quick) as session:
                await session.execute(select(Player))
                await session.execute(delete(Heartbeat))
            assert in_place == [("BEGIN", False), ("SELECT", quick), ("DELETE", False), ("COMMIT", False)]
