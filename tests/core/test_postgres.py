import asyncio
import logging

import asyncpg
import pytest
from alembic import command
from sqlalchemy import NullPool, make_url, text

from bot.rules.errors import Refusal
from bot.services.core.error_log import is_storage_fault, log_fault
from bot.services.hosting.database import copy_to_postgresql
from bot.storage.database import make_engine
from bot.storage.migrate import _copy_tables, alembic_config, migrate
from bot.storage.models import Player
from tests.club import ALICE, BOB, MOD, Club
from tests.databases import all_rows, needs_postgres, run_sql

pytestmark = [pytest.mark.postgres, needs_postgres]


async def test_processes_that_start_together_build_what_the_models_describe(database_url):
    await asyncio.gather(migrate(database_url), migrate(database_url))
    async with make_engine(database_url, poolclass=NullPool).connect() as connection:
        await connection.run_sync(lambda connection: command.check(alembic_config(connection)))


async def test_a_copy_has_the_same_rows_and_play_goes_on_with_new_ids(database_url, tmp_path):
    source = f"sqlite:///{tmp_path}/old.db"
    old = Club(source)
    await old.open()
    await old.services.orders.submit(old.actor(BOB), 1, 1, "U5 recover\n\0")
    await old.services.turns.call(old.actor(MOD), force=True)
    await old.services.turns.run_due()
    await old.services.armies.new(old.actor(ALICE), "Guards", {}, None)
    await old.start(10)
    await old.services.moving.delete(old.actor(MOD, 10), 2)
    await old.services.close()

    counts, rows = await copy_to_postgresql(source, database_url), await all_rows(source)
    assert await all_rows(database_url) == rows
    assert counts == {table: len(found) for table, found in rows.items()}
    with pytest.raises(Refusal, match="not empty"):
        await copy_to_postgresql(source, database_url)

    new = Club(database_url)
    await new.start(10)
    await new.deliver()
    await new.services.turns.call(new.actor(MOD), force=True)
    await new.services.turns.run_due()
    await new.services.close()
    windows = (await all_rows(database_url))["windows"]
    assert sorted((row.campaign_id, row.turn) for row in windows) == [(1, 1), (1, 2), (1, 3), (3, 1)]


async def test_the_backup_before_an_upgrade_keeps_every_table(club, database_url):
    async with make_engine(database_url, poolclass=NullPool).begin() as connection:
        schema = await connection.run_sync(_copy_tables, "0001")
    before = await all_rows(database_url)
    await club.services.moving.delete(club.actor(MOD), 1)
    for table, rows in before.items():
        assert await run_sql(database_url, f"SELECT count(*) FROM {schema}.{table}") == [(len(rows),)]


async def test_a_newer_database_is_refused_untouched(club, database_url):
    await run_sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    before = await all_rows(database_url)
    with pytest.raises(Refusal, match="newer Warturn"):
        await migrate(database_url)
    assert await all_rows(database_url) == before


async def test_a_database_that_is_missing_or_someone_elses_is_refused(database_url):
    await run_sql(database_url, "CREATE TABLE invoices (id int)")
    with pytest.raises(Refusal, match="another program"):
        await migrate(database_url)
    with pytest.raises(Refusal, match=r"Cannot connect.*does not exist"):
        await migrate(make_url(database_url).set(database="missing").render_as_string(hide_password=False))


async def test_the_services_outlive_their_connections(club, database_url):
    others = "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    with pytest.raises(Exception) as lost:
        async with club.services.transactions.writing() as work:
            await work.session.get(Player, ALICE)
            await run_sql(database_url, f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
            await work.session.get(Player, 99)
    assert is_storage_fault(lost.value)
    assert is_storage_fault(asyncpg.CannotConnectNowError())
    await club.services.orders.submit(club.actor(BOB), 1, 1, "U5 recover")
    assert "U5 recover" in [row.text for row in (await all_rows(database_url))["submissions"]]


async def test_the_server_is_told_to_end_a_transaction_that_was_abandoned(club):
    async with club.services.transactions.writing() as work:
        assert await work.session.scalar(text("SHOW idle_in_transaction_session_timeout")) == "2min"


@pytest.mark.expects_faults
async def test_a_refused_row_is_not_quoted_in_the_log(club, database_url, caplog):
    await run_sql(database_url, "ALTER TABLE submissions ADD CHECK (false) NOT VALID")
    order = "U5 recover"
    with pytest.raises(Exception, match="check constraint") as refused:
        await club.services.orders.submit(club.actor(BOB), 1, 1, order)
    log_fault(logging.getLogger(__name__), "storing", refused.value)
    assert "check constraint" in caplog.text
    assert order not in caplog.text


@needs_postgres
async def test_a_providers_url_works_with_libpqs_options(database_url):
    options = (
        "sslmode=prefer&channel_binding=require&connect_timeout=5&application_name=war&options=-c%20work_mem%3D7MB"
    )
    await migrate(f"{database_url}?{options}")
    asked = "SELECT current_setting('application_name'), current_setting('work_mem')"
    assert await run_sql(f"{database_url}?{options}", asked) == [("war", "7MB")]
    # The test server has no TLS, so this shows that the demand for it is passed on.
    with pytest.raises(Refusal, match="rejected SSL"):
        await migrate(f"{database_url}?sslmode=require")
