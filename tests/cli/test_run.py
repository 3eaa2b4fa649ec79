import asyncio
import logging
import sys
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from aiohttp import web
from sqlalchemy import Engine, event

from bot.client import create_bot
from bot.rules.errors import Refusal
from bot.services.hosting.database import only_process
from bot.settings import Settings
from tests.databases import needs_postgres, run_sql
from tests.table import open_table, table_with

pytestmark = pytest.mark.postgres

TOKEN = "not-a-real-token"
WITH_API_AT = "import sys, discord.http, bot.cli; discord.http.Route.BASE = sys.argv.pop(1); bot.cli.main()"


class RefusingApi:
    """Stands in for Discord on loopback, and refuses every token."""

    def __init__(self):
        self.tokens = []
        self.asked = asyncio.Event()
        self.answering = asyncio.Event()
        self.answering.set()

    async def answer(self, request):
        self.tokens.append(request.headers["Authorization"])
        self.asked.set()
        await self.answering.wait()
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    async def run(self):
        """`warturn run` in a process of its own: its exit status, and its standard error."""
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(sys.executable, "-c", WITH_API_AT, self.url, "run", **pipes)
        try:
            output, errors = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        assert not output
        return process.returncode, errors.decode()


@pytest.fixture
async def api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    api = RefusingApi()
    runner = web.ServerRunner(web.Server(api.answer))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    api.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    yield api
    api.answering.set()
    await runner.cleanup()


@pytest.mark.parametrize("env_file", ["", "DISCORD_TOKEN=\n"])
async def test_without_a_token_it_says_how_to_get_one(api, tmp_path, env_file):
    (tmp_path / ".env").write_text(env_file)
    status, said = await api.run()
    assert status == 2
    assert said.startswith("DISCORD_TOKEN is not set")
    assert "Reset Token" in said and "warturn practice" in said
    assert len(said.splitlines()) <= 6
    assert not api.tokens
    assert not (tmp_path / "data").exists()


async def test_a_refused_token_is_explained_and_never_shown(api, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    status, said = await api.run()
    assert status == 2
    assert api.tokens == [f"Bot {TOKEN}"]
    assert "Discord refused DISCORD_TOKEN" in said and "Reset Token" in said
    assert TOKEN not in said and "Traceback" not in said


async def test_a_second_process_on_the_same_file_is_refused_before_it_connects(api, tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    api.answering.clear()
    first = asyncio.create_task(api.run())
    await asyncio.wait_for(api.asked.wait(), 60)

    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/data/warturn.db")
    status, said = await api.run()
    api.answering.set()
    await first

    assert status == 2
    assert said.startswith("Another Warturn is already running") and len(said.splitlines()) == 1
    assert len(api.tokens) == 1
    with only_process("sqlite:///data/warturn.db"):
        pass  # The first process let go of the file when it ended.


async def test_once_connected_it_logs_an_invite_with_just_the_permissions_it_needs(tmp_path, caplog):
    caplog.set_level(logging.INFO, "bot.client")
    async with open_table(tmp_path) as table:
        [line] = [message for message in caplog.messages if "Invite" in message]
        query = parse_qs(urlsplit(line.split()[-1]).query)
        assert query["client_id"] == [str(table.bot.application_id)]
    assert set(query["scope"][0].split()) == {"bot", "applications.commands"}
    assert discord.Permissions(int(query["permissions"][0])) == discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        attach_files=True,
        read_message_history=True,
    )


async def test_an_event_that_comes_after_a_stop_is_dropped(caplog):
    caplog.set_level(logging.INFO, "bot.client")
    async with create_bot(Settings()) as bot:
        pass
    bot.dispatch("ready")
    await asyncio.sleep(0)
    assert "Invite" not in caplog.text


@pytest.mark.parametrize("statement", ["CREATE TABLE campaigns", "UPDATE players"])
async def test_a_database_that_times_out_at_the_start_is_not_blamed_on_discord(tmp_path, statement):
    def time_out(connection, cursor, sql, *_):
        if statement in sql:
            raise TimeoutError

    event.listen(Engine, "before_cursor_execute", time_out)
    try:
        with pytest.raises(Refusal, match="Cannot use the database: it did not answer"):
            async with table_with(Settings(database_url=f"sqlite:///{tmp_path}/new.db")):
                pass
    finally:
        event.remove(Engine, "before_cursor_execute", time_out)


@needs_postgres
@pytest.mark.parametrize(
    ("statement", "why"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999'::text AS version_num", "newer Warturn"),
        ("CREATE TABLE invoices (id int)", "another program"),
    ],
)
async def test_an_unusable_postgresql_database_is_refused_before_it_logs_in(
    api, database_url, monkeypatch, statement, why
):
    await run_sql(database_url, statement)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_URL", database_url)
    status, said = await api.run()
    assert status == 2
    assert why in said and len(said.splitlines()) == 1
    assert not api.tokens
