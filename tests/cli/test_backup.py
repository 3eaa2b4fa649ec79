import asyncio
import json
import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from importlib import resources
from pathlib import Path

import pytest

from bot import cli
from bot.rules.errors import Refusal
from bot.storage.migrate import migrate

URL = "sqlite:///data/warturn.db"
DATABASE = Path("data/warturn.db")
# Should the refusal ever come too late, the login goes to loopback and not to Discord.
WARTURN = "import discord.http, bot.cli; discord.http.Route.BASE = 'http://127.0.0.1:0'; bot.cli.main()"
MIGRATE = f"import asyncio, bot.storage.migrate as m; asyncio.run(m.migrate('{URL}'))"
NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.execute("DELETE FROM heartbeat")
    op.execute("{last}")
"""


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    """An empty folder, on a machine whose files are readable by all unless we say otherwise."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", URL)
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def backup(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["warturn", "backup", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def python(*arguments):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", *arguments, **pipes)
    output, errors = await process.communicate()
    return process.returncode, output.decode(), errors.decode()


@pytest.mark.threads
async def test_a_backup_taken_while_writes_go_on_restores_and_plays_on(war, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", war.settings.database_url)
    await war.alice.dm("U1 attack Saltmarsh")
    copying = asyncio.create_task(python("import bot.cli; bot.cli.main()", "backup", "--json"))
    while not copying.done():
        await war.bob.slash("roll", dice="d6")
    status, output, errors = await copying
    assert (status, errors) == (0, "")
    copy = Path(json.loads(output)["path"])
    assert list(copy.parent.iterdir()) == [copy]
    assert sql(copy, "PRAGMA integrity_check") == [("ok",)]
    kept = [number for (number,) in sql(copy, "SELECT number FROM rolls ORDER BY number")]
    assert kept and kept == list(range(1, len(kept) + 1))
    for path in (copy, *(tmp_path / f"warturn.db{ending}" for ending in ("", "-wal", "-shm"))):
        assert mode(path) == 0o600
    assert mode(copy.parent) == 0o700

    # Sent after the backup, so the restored bot has to read it back from Discord.
    await war.bob.dm("U7 attack Royal Arsenal")
    async with war.bot_down():
        await war.bot.services.close()
        for path in tmp_path.glob("warturn.db*"):
            path.unlink()
        shutil.copyfile(copy, tmp_path / "warturn.db")
    assert mode(tmp_path / "warturn.db") == mode(tmp_path / "warturn.db-wal") == 0o600
    await war.mod.slash("turn resolve", force=True)
    assert "1st Guards: attack Saltmarsh" in war.reports()[0].content
    assert "Iron Column v the garrison" in war.reports()[0].content


async def test_a_backup_goes_where_it_is_told_and_overwrites_nothing(backup):
    await migrate(URL)
    assert backup("Zoë's #1?.db") == (0, "Zoë's #1?.db\n", "")
    for folder in ("new/", "new", "new"):
        assert backup(folder)[0] == 0
    assert [mode(path) for path in Path("new").iterdir()] == [0o600] * 3
    before = DATABASE.read_bytes()
    for target, cause in ((DATABASE, "already exists"), (DATABASE / "copy.db", "Could not"), ("x" * 300, "Could not")):
        status, output, errors = backup(str(target))
        assert (status, output, errors.count("\n")) == (2, "", 1) and cause in errors
    assert DATABASE.read_bytes() == before


def test_what_cannot_be_backed_up_is_refused_and_leaves_no_copy(backup, monkeypatch):
    assert "There is no database" in backup()[2]
    DATABASE.parent.mkdir()
    DATABASE.write_text("Not a database. " * 100)
    assert "not a database" in backup()[2]
    assert not list(Path("data/backups").iterdir())
    monkeypatch.setenv("DATABASE_URL", "postgresql://warturn:secret@127.0.0.1/warturn")
    assert "pg_dump" in backup()[2]


@pytest.mark.parametrize("fails", [False, True])
async def test_a_backup_is_taken_before_a_migration_and_a_failed_one_changes_nothing(fails):
    await migrate(URL)
    sql(DATABASE, "INSERT INTO heartbeat (id, at) VALUES (1, '2026-01-01 00:00:00')")
    await migrate(URL)
    assert not Path("data/backups").exists()
    [(head,)] = sql(DATABASE, "SELECT * FROM alembic_version")
    # A Python started in this folder finds these migrations first.
    shutil.copytree(str(resources.files("migrations")), "migrations")
    last = "DROP TABLE missing" if fails else "CREATE TABLE added (id INTEGER)"
    Path("migrations/versions/next.py").write_text(NEXT_MIGRATION.format(head=head, last=last))

    status, _, errors = await python(MIGRATE)
    assert status == fails, errors
    [copy] = Path("data/backups").iterdir()
    assert mode(copy) == 0o600
    state = "SELECT version_num, (SELECT count(*) FROM heartbeat) FROM alembic_version"
    assert sql(copy, state) == [(head, 1)]
    assert sql(DATABASE, state) == [(head, 1) if fails else ("next", 0)]


async def test_a_newer_database_is_refused_untouched(monkeypatch):
    await migrate(URL)
    sql(DATABASE, "UPDATE alembic_version SET version_num = '9999'")
    before = DATABASE.read_bytes()
    with pytest.raises(Refusal, match="from a newer Warturn"):
        await migrate(URL)
    monkeypatch.setenv("DISCORD_TOKEN", "not-a-real-token")
    status, output, errors = await python(WARTURN, "run")
    assert (status, output, errors.count("\n")) == (2, "", 1), errors
    assert "from a newer Warturn" in errors
    assert DATABASE.read_bytes() == before
    assert not Path("data/backups").exists()
