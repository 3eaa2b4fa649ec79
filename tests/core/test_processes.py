"""Several processes on one database."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from bot.rules.dice.parse import parse
from bot.rules.errors import Refusal
from bot.services.orders.sorting import Incoming
from bot.services.tools.rolls import Rolled
from bot.services.turns.notices import Report
from bot.settings import Settings
from bot.shards import Shards
from tests.club import ALICE, BOB, CHANNEL, MOD, Club
from tests.databases import all_rows, needs_postgres

pytestmark = pytest.mark.postgres


@pytest.fixture
async def other(club, database_url):
    """The services of a process without shard 0."""
    other = Club(database_url)
    other.services.transactions.hears_dms = False
    yield other
    await other.services.close()


@needs_postgres
async def test_two_processes_resolve_each_turn_once_and_take_each_letter_once(club, database_url):
    channels = range(CHANNEL, CHANNEL + 8)
    for channel in channels[1:]:
        await club.start(channel)
    await club.deliver()
    for _ in range(48):
        club.now += timedelta(hours=1)
        await club.services.turns.beat()
    command, root = (sys.executable, "-m", "tests.core.rival", database_url), Path(__file__).parents[2]
    rivals = [
        await asyncio.create_subprocess_exec(
            *command, str(club.now), role, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=root
        )
        for role in ("listener", "other")
    ]
    try:
        assert [await rival.stdout.readline() for rival in rivals] == [b"ready\n"] * 2
        for rival in rivals:
            rival.stdin.write(b"\n")
        assert [await rival.stdout.readline() for rival in rivals] == [b"resolved\n"] * 2
        rows = await all_rows(database_url)
        outputs = await asyncio.gather(*(rival.communicate(b"\n") for rival in rivals))
    finally:
        for rival in rivals:
            if rival.returncode is None:
                rival.kill()
            await rival.wait()

    assert [errors for _, errors in outputs] == [b"", b""]
    assert sorted((row.turn, row.phase) for row in rows["windows"]) == [(1, "resolved")] * 8 + [(2, "open")] * 8
    reports = [row.address for row in rows["outbox"] if row.type == Report.__name__]
    assert sorted(reports) == sorted(f"channel:{channel}" for channel in channels)
    taken = [int(number) for printed, _ in outputs for number in printed.split()]
    assert sorted(taken) == sorted(row.id for row in rows["outbox"])
    assert not (await all_rows(database_url))["outbox"]


async def test_a_process_without_shard_0_waits_for_a_heartbeat_from_after_the_deadline(club, other):
    deadline = club.now + timedelta(hours=48)
    # The reminders were never sent, so the window has been due since long before this beat.
    club.now = deadline - timedelta(seconds=1)
    await club.services.turns.beat()
    other.now = deadline + timedelta(seconds=5)
    await other.services.turns.run_due()
    assert await other.services.turns.run_due() is None
    assert not [notice for _, notice in await other.deliver() if isinstance(notice, Report)]

    club.now = deadline + timedelta(seconds=2)
    await club.services.turns.beat()
    await other.services.turns.run_due()
    assert [notice.turn for _, notice in await other.deliver() if isinstance(notice, Report)] == [1]


async def test_the_heartbeat_is_the_time_of_the_last_frame_and_a_resumed_turn_needs_a_new_one(club, other):
    async def heard_a_minute_ago():
        return club.now - timedelta(minutes=1)

    async def reported():
        other.now = club.now
        for each in (club, other):
            await each.services.turns.run_due()
        return any(isinstance(notice, Report) for _, notice in await club.deliver())

    await club.services.pauses.pause(club.actor(MOD))
    for player in (ALICE, BOB):
        await club.services.inbox.receive(
            Incoming(id=player, user_id=player, sent_at=club.now, edited_at=None, typed="ready")
        )
    club.now += timedelta(minutes=10)
    club.services.transactions.hear_out = heard_a_minute_ago
    await club.services.pauses.resume(club.actor(MOD))
    assert not await reported()
    club.now += timedelta(minutes=1)
    assert await reported()


async def test_no_process_posts_a_public_roll_unless_its_reply_fails(club, other):
    await club.deliver()
    async with club.services.rolls.rolling(club.actor(ALICE), parse("2d6"), private=False):
        assert await other.deliver() == []
    assert await other.deliver() == []
    with pytest.raises(TimeoutError):
        async with club.services.rolls.rolling(club.actor(ALICE), parse("2d6"), private=False):
            raise TimeoutError
    assert [notice.number for _, notice in await other.deliver() if isinstance(notice, Rolled)] == [2]


async def test_a_process_checks_only_the_servers_on_its_own_shards(club):
    checkups, guild = club.services.channel_checks, (2**40 + 3 << 22) + 12345
    actor = club.actor(MOD, 77)
    await club.services.campaigns.create(replace(actor, guild_id=guild), "Far", None, None)
    for ids, expected in {(1, 2): [], (3,): [guild], (0,): [1]}.items():
        shards = Shards(ids, 4)
        assert [home.guild_id for home in await checkups.homes(shards, None)] == expected
        assert bool(await checkups.next_due(shards)) == bool(expected)
        assert [home.guild_id for home, _ in await checkups.claim(shards)] == expected


@pytest.mark.parametrize("ids", ["1,2,3", " 3, 1 2 ", "1-3", "1 – 3", "[1, 2, 3]", "1,2-3,3,"])
def test_shard_ids_read_as_people_write_them(ids):
    assert Settings(database_url="postgresql://db/war", shard_ids=ids, shard_count="4").shards == Shards((1, 2, 3), 4)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"shard_ids": "0"}, "needs SHARD_COUNT"),
        ({"shard_count": "0"}, "from 1 to"),
        ({"shard_count": "two"}, "from 1 to"),
        ({"shard_count": "2", "shard_ids": "1,2"}, "from 0 to 1"),
        ({"shard_count": "2", "shard_ids": "-1"}, "numbers or ranges"),
        ({"shard_count": "2", "shard_ids": "1-0"}, "numbers or ranges"),
        ({"shard_count": "2", "shard_ids": "0"}, "need PostgreSQL"),
        ({"poll_seconds": "0"}, "POLL_SECONDS"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, cause):
    with pytest.raises(Refusal, match=cause):
        Settings(database_url="sqlite:///war.db", **given)
