"""An import takes many short steps, and shows nothing until the last."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from benchmarks.hostile_files import endless_dice, honest_record
from bot.archive.departure import Departure
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.services.core.loading import find_game
from bot.services.record import importing
from bot.services.turns.edits import past_edits
from bot.storage.models import Campaign, RecordEntry, Snapshot, Window
from tests.club import MOD, Club

pytestmark = pytest.mark.postgres


IMPORTER, PLAYER = 77, 2


class Crash(BaseException):
    pass


@pytest.fixture
async def club(database_url):
    club = Club(database_url)
    await club.services.open()
    yield club
    await club.services.close()


async def given(files):
    for file in files:
        yield file


async def rows(club):
    async with club.services.transactions.reading() as work:
        tables = (Campaign, Window, Snapshot, RecordEntry)
        return sum([await work.session.scalar(select(func.count()).select_from(table)) for table in tables])


def midway(monkeypatch, happen):
    store = importing._History.store

    async def storing(history, work, batch):
        if history.window_id:
            await happen(work)
        await store(history, work, batch)

    monkeypatch.setattr(importing._History, "store", storing)


async def test_a_crash_midway_shows_nothing_and_is_cleared_away(club, tmp_path, monkeypatch):
    async def crash(work):
        raise Crash

    record, records = await honest_record(tmp_path, turns=12), club.services.records
    with monkeypatch.context() as patch, pytest.raises(Crash):
        midway(patch, crash)
        await records.import_files(club.actor(IMPORTER), given(record))
    assert await rows(club)
    with pytest.raises(Refusal, match="no campaign in this channel"):
        await records.deeds(club.actor(IMPORTER))
    await club.services.privacy.erase(PLAYER)
    assert not await club.deliver()
    club.now += timedelta(hours=2)
    await records.discard_abandoned_imports()
    assert not await rows(club)

    await records.import_files(club.actor(IMPORTER), given(record))
    async with records.export(club.actor(IMPORTER), limits.MIB) as (_, export):
        [(_, again)] = await export.call(Departure.next_files, limits.MIB)
    assert json.loads(again)["links"][:-1] == json.loads(record[0][1])["links"]


async def test_a_fault_midway_leaves_no_rows(club, tmp_path, monkeypatch):
    async def fail(work):
        raise RuntimeError

    midway(monkeypatch, fail)
    with pytest.raises(RuntimeError):
        await club.services.records.import_files(club.actor(IMPORTER), given(await honest_record(tmp_path, turns=12)))
    assert not await rows(club)


async def test_a_replay_that_costs_too_much_is_stopped(club, monkeypatch):
    monkeypatch.setattr(importing, "ALLOWANCE", replace(importing.ALLOWANCE, seconds_a_piece=0.02))
    with pytest.raises(Refusal, match="more time or memory"):
        await club.services.records.import_files(club.actor(IMPORTER), given([("record.zip", endless_dice(50))]))


async def test_a_campaigns_edits_come_along_and_still_count(club):
    await club.start()
    await club.services.edits.edit(club.actor(MOD), edit := Edit("U1", "name", "Les Épées"))
    async with club.services.records.export(club.actor(MOD), limits.MIB) as (_, export):
        record = await export.call(Departure.next_files, limits.MIB)
    await club.services.records.import_files(there := club.actor(IMPORTER, 10), given(record))
    async with club.services.transactions.reading() as work:
        assert await past_edits(await find_game(work, there)) == [edit]
