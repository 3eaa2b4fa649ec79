"""What is erased leaves the SQLite file's bytes, and nobody can stall the bot by erasing."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest

from bot.services.orders.sorting import Incoming
from bot.storage import scrub
from tests.club import MOD, Club

pytestmark = pytest.mark.postgres


SEARCH = """
import pathlib, sys
data = b"".join(path.read_bytes() for path in pathlib.Path(sys.argv[1]).iterdir())
print(*(each for each in sys.argv[2:] if bytes.fromhex(each) in data))
"""
PLAYERS = [700_000_000_000_000_000 + number * 1_234_567_891 for number in range(12)]


def on_disk(folder, *traces):
    """In another process: closing a file of the database in this one would drop the bot's locks on it."""
    found = subprocess.check_output([sys.executable, "-c", SEARCH, folder, *(each.hex() for each in traces)], text=True)
    return [bytes.fromhex(each) for each in found.split()]


def traces_of(user):
    return f"zebra{user % 99991}x".encode(), str(user).encode(), user.to_bytes(8)


@pytest.fixture
async def club(tmp_path):
    """Six freeform games whose messages, of all sizes, have made SQLite move rows between pages."""
    club, dice = Club(f"sqlite:///{tmp_path}/warturn.db"), random.Random(1)
    services = club.services
    await services.open()
    for channel in range(1, 7):
        await services.campaigns.create(club.actor(MOD, channel), "Ford", "freeform", None)
        for side, user in zip(("Red", "Blue"), PLAYERS[channel * 2 - 2 :], strict=False):
            await services.seats.join(club.actor(user, channel), side)
        await services.campaigns.start(club.actor(MOD, channel))
    for user in dice.choices(PLAYERS, k=60) + PLAYERS:
        club.now += timedelta(seconds=10)
        words = f"{traces_of(user)[0].decode()} " * dice.randint(1, 40)
        await services.inbox.receive(Incoming(next(club.ids), user, club.now, None, words))
    yield club
    await services.close()


async def test_no_erased_player_is_left_in_the_files(club, tmp_path):
    left = []
    for user in PLAYERS:
        assert len(on_disk(tmp_path, *traces_of(user))) == 3
        await club.services.privacy.erase(user)
        left += on_disk(tmp_path, *traces_of(user))
    assert left == []


async def test_no_deleted_campaign_is_left_in_the_files(club, tmp_path):
    left = []
    for number in range(1, 7):
        await club.services.moving.delete(club.actor(MOD, number), number)
        left += on_disk(tmp_path, *(traces_of(user)[0] for user in PLAYERS[number * 2 - 2 : number * 2]))
    assert left == []


async def test_a_large_file_is_rewritten_once_however_often_people_erase(club, tmp_path, monkeypatch):
    rewrites, rewrite = [], scrub._rewrite
    monkeypatch.setattr(scrub, "SMALL_FILE", 0)
    monkeypatch.setattr(scrub, "_rewrite", lambda path: rewrites.append(rewrite(path)))
    first, *later = [(await club.services.privacy.erase(user)).off_the_disk_at for user in PLAYERS]
    assert (len(rewrites), first, all(later)) == (1, None, True)
    club.now = later[-1]
    assert await club.services.missed_dms.finish_scrubbing() is None
    assert not on_disk(tmp_path, *(trace for user in PLAYERS for trace in traces_of(user)))


async def test_a_scrub_that_a_reader_blocks_is_finished_after_a_restart(club, tmp_path, monkeypatch):
    monkeypatch.setattr(scrub, "_TRIES", 1)
    with closing(sqlite3.connect(tmp_path / "warturn.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        assert (await club.services.privacy.erase(PLAYERS[0])).off_the_disk_at
    assert on_disk(tmp_path, *traces_of(PLAYERS[0]))
    restarted = Club(club.services.transactions.database.url).services
    assert await restarted.missed_dms.finish_scrubbing() is None
    assert not on_disk(tmp_path, *traces_of(PLAYERS[0]))
    await restarted.close()
