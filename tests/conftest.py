import logging

import pytest
from hypothesis import HealthCheck, settings

from tests.club import Club
from tests.databases import copy_migrated, fresh_database
from tests.table import open_table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
async def database_url(tmp_path):
    """An empty database: on PostgreSQL if WARTURN_TEST_POSTGRES names a server, and SQLite otherwise."""
    async with fresh_database(tmp_path) as url:
        yield url


@pytest.fixture
async def table(tmp_path):
    """A server with the bot, a moderator, Alice, Bob and a spectator."""
    async with open_table(tmp_path) as table:
        yield table


@pytest.fixture
async def war(table):
    """Turn 1 of Kessar: Alice plays Crown, and Bob plays League."""
    return await table.start()


@pytest.fixture(autouse=True)
def no_logged_faults(request, caplog):
    """The bot survives its own errors, so they would otherwise pass unseen."""
    yield
    if not request.node.get_closest_marker("expects_faults"):
        assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def club(database_url):
    copy_migrated(database_url)
    club = Club(database_url)
    await club.open()
    yield club
    await club.services.close()
