"""Bringing a database up to this version's tables."""

from importlib import resources

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, NullPool, create_engine

from bot.storage.database import configure, sqlite_file


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    return config


def migrate(url: str) -> None:
    """Apply every pending migration in one transaction. It blocks, so run it in a thread."""
    engine = create_engine(f"sqlite:///{sqlite_file(url)}", poolclass=NullPool, hide_parameters=True)
    # With foreign keys on, a batch migration that rebuilds a table deletes all of its child rows.
    configure(engine, "BEGIN IMMEDIATE", "foreign_keys=OFF")
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "head")
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError(f"Migrating would leave a row of {broken[0]} without its parent.")
