"""Bringing a database up to this version's tables."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import aclosing, closing
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, NullPool, create_engine, func, select

from bot.rules.errors import Refusal
from bot.storage.backup import back_up, backup_path
from bot.storage.database import END_ABANDONED, configure, lock_number, make_engine, make_private, sqlite_path
from bot.storage.scrub import OWE_A_REWRITE

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> None:
    # Alembic takes over 10 MB that is never given back, so it is imported only when there is something to migrate.
    from alembic import command

    command.upgrade(alembic_config(connection), "head")


def revisions() -> list[str]:
    """List the migrations' numbers, which begin the names of their files."""
    names = (file.name for file in (resources.files("migrations") / "versions").iterdir())
    return sorted(Path(name).stem.partition("_")[0] for name in names if name.endswith(".py") and name[0].isalnum())


async def migrate(url: str) -> None:
    """Apply every pending migration, in one transaction, after a backup of whatever is there."""
    if path := sqlite_path(url):
        await asyncio.to_thread(_migrate_sqlite, path)
        return
    await _alone_on_postgresql(url, _migrate_postgresql)


async def require_usable_postgresql(url: str) -> None:
    """Refuse a database that this version could not migrate, without changing it."""
    await _alone_on_postgresql(url, _postgresql_version)


async def require_current(url: str) -> None:
    """Refuse a database that the bot has not yet made or brought up to this version."""
    if path := sqlite_path(url):
        if not path.exists():
            raise Refusal(f"There is no database at {path.absolute()}.")
        _refuse_if_behind(_sqlite_version(path))
    else:
        await _alone_on_postgresql(url, lambda connection: _refuse_if_behind(_postgresql_version(connection)))


def _refuse_if_behind(version: str | None) -> None:
    if _is_behind(version):
        raise Refusal("The database is not yet in this version's format. Start the bot once, and try again.")


async def _alone_on_postgresql(url: str, work: Callable[[Connection], object]) -> None:
    engine = make_engine(url, poolclass=NullPool, connect_args={"timeout": 10, "server_settings": END_ABANDONED})
    try:
        connection = await engine.connect()
    except Exception as error:  # asyncpg's errors share no base class
        cause = str(getattr(error, "orig", None) or error).partition("\n")[0] or type(error).__name__
        raise Refusal(f"Cannot connect to the PostgreSQL database in DATABASE_URL: {cause}") from None
    async with aclosing(connection), connection.begin():
        # Several processes may be starting at once.
        await connection.execute(select(func.pg_advisory_xact_lock(lock_number("migrate"))))
        await connection.run_sync(work)


def require_usable(path: Path) -> None:
    """Refuse a SQLite file that this version could not migrate, without changing it."""
    _is_behind(_sqlite_version(path))


def _is_behind(version: str | None) -> bool:
    if version and version not in revisions():
        raise Refusal(
            f"The database is from a newer Warturn (format {version}), so I left it untouched. Upgrade Warturn."
        )
    return version != revisions()[-1]


def _sqlite_version(path: Path) -> str | None:
    if not path.exists():
        return None
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=10)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if tables and "alembic_version" not in tables:
                raise sqlite3.DatabaseError("it has another program's tables")
            return connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0] if tables else None
    except sqlite3.DatabaseError as error:
        raise Refusal(f"Cannot use {path} as the database: {error}.") from None


def _migrate_sqlite(path: Path) -> None:
    version = _sqlite_version(path)
    behind = _is_behind(version)
    make_private(path)
    if not behind:
        return
    if version:
        log.info(
            "Backed up the database to %s before upgrading it.", back_up(path, backup_path(path, f"format-{version}"))
        )
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool, hide_parameters=True)
    # With foreign keys on, a batch migration that rebuilds a table deletes all of its child rows.
    configure(engine, "BEGIN IMMEDIATE", "foreign_keys=OFF")
    with engine.begin() as connection:
        _upgrade(connection)
        if version:
            # It may hold copies of rows that an older release erased.
            connection.exec_driver_sql(OWE_A_REWRITE)
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError(f"Migrating would leave a row of {broken[0]} without its parent.")


def _postgresql_version(connection: Connection) -> str | None:
    has_version = connection.dialect.has_table(connection, "alembic_version")
    version = (
        connection.exec_driver_sql("SELECT max(version_num) FROM alembic_version").scalar() if has_version else None
    )
    if not _is_behind(version):
        return version
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        raise Refusal(f"The PostgreSQL database is in {encoding}. Make one with: createdb -E UTF8 -T template0")
    if not version and connection.dialect.get_table_names(connection):
        raise Refusal("The PostgreSQL database has another program's tables. Give Warturn an empty one.")
    return version


def _migrate_postgresql(connection: Connection) -> None:
    version = _postgresql_version(connection)
    if not _is_behind(version):
        return
    if version:
        log.info("Copied every table to the schema %s before upgrading.", _copy_tables(connection, version))
    _upgrade(connection)


def _copy_tables(connection: Connection, version: str) -> str:
    """Copy every table into a backup schema, and return its name.

    This needs no pg_dump on the bot's machine, and happens in the migration's own transaction.
    """
    quote = connection.dialect.identifier_preparer.quote
    schema = quote(f"warturn_backup_{version}")
    connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {schema} CASCADE")
    connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    for table in map(quote, connection.dialect.get_table_names(connection)):
        connection.exec_driver_sql(f"CREATE TABLE {schema}.{table} AS TABLE {table}")
    return schema
