import stat
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from bot.rules.errors import Refusal
from bot.storage.database import Database
from bot.storage.migrate import alembic_config, migrate, revisions
from bot.storage.models import Player

pytestmark = pytest.mark.postgres


async def test_the_migrations_build_what_the_models_describe(tmp_path, capsys):
    url = f"sqlite:///{tmp_path}/new/folder/war.db"
    await migrate(url)
    await migrate(url)
    engine = create_engine(url)
    with engine.connect() as connection:
        command.check(alembic_config(connection))
    engine.dispose()
    assert stat.S_IMODE((tmp_path / "new/folder/war.db").stat().st_mode) == 0o600


async def test_a_time_with_an_offset_comes_back_as_the_same_moment(database_url):
    await migrate(database_url)
    database = Database(database_url)
    async with database.writing() as session:
        session.add(Player(user_id=2**62, catch_up_at=datetime(2026, 1, 1, 12, tzinfo=timezone(timedelta(hours=5)))))
    async with database.reading() as session:
        assert (await session.get_one(Player, 2**62)).catch_up_at == datetime(2026, 1, 1, 7, tzinfo=UTC)
    await database.close()


@pytest.mark.parametrize("url", ["warturn.db", "sqlite://", "sqlite:///:memory:", "mysql://user:secret@host/war"])
def test_a_database_that_would_not_keep_a_campaign_is_refused(url):
    with pytest.raises(Refusal, match="DATABASE_URL") as refusal:
        Database(url)
    assert "secret" not in str(refusal.value)


def test_the_migrations_files_are_named_for_their_revisions_in_order():
    scripts = ScriptDirectory.from_config(alembic_config())
    assert revisions() == [script.revision for script in scripts.walk_revisions()][::-1]
