"""The fixtures import the bot themselves, since the process that only hands out the tests has no need of it."""

import gc
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    # Where bytecode is turned off, each of the many processes that the tests start would compile every module again.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.rootpath / ".pytest_cache" / "bytecode")


def pytest_xdist_auto_num_workers():
    """Run more workers than cores, since many tests wait for a process or the disk."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Start with the tests that are long or mostly wait, so that no core stands idle for one at the end."""
    first = ("tests/crash/", "tests/cli/test_practice", "tests/random_play/", "tests/core/test_secrecy")
    items.sort(key=lambda item: not item.nodeid.startswith(first))


def pytest_collection_finish():
    # Each full collection would otherwise walk all the imported code again.
    gc.freeze()
    gc.set_threshold(200_000, 20)


@pytest.fixture
async def database_url(tmp_path):
    """An empty database: on PostgreSQL if WARTURN_TEST_POSTGRES names a server, and SQLite otherwise."""
    from tests.databases import fresh_database

    async with fresh_database(tmp_path) as url:
        yield url


@pytest.fixture
async def table(request, tmp_path):
    """A server with the bot, a moderator, Alice, Bob and a spectator."""
    from tests.table import open_table

    async with open_table(tmp_path, threads=bool(request.node.get_closest_marker("threads"))) as table:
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
    from tests.club import Club
    from tests.databases import copy_migrated

    copy_migrated(database_url)
    club = Club(database_url)
    await club.open()
    yield club
    await club.services.close()
