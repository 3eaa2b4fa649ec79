import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.cli.practice import _STEPS


@asynccontextmanager
async def practice(folder, *arguments):
    """The command, with `folder` as both its working and its temporary directory."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "import bot.cli; bot.cli.main()", "practice", *arguments),
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder), "DATABASE_URL": "sqlite:///real.db"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        # A test run in the background would pass on its ignoring of Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        async with asyncio.timeout(60):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
async def test_it_serves_the_page_on_loopback_and_keeps_nothing(tmp_path, stop):
    async with practice(tmp_path) as process:
        address = (await process.stdout.readline()).decode().split()[-1]
        assert urlsplit(address).hostname == "127.0.0.1"
        async with aiohttp.ClientSession() as browser, browser.get(address) as response:
            page = await response.text()
        assert [path.name for path in tmp_path.rglob("*.db")] == ["practice.db"]

        process.send_signal(getattr(signal, stop))
        steps, errors = await process.communicate()

    for control in ("Viewing as", "Refresh preview"):
        assert control in steps.decode() and control in page
    assert "Traceback" not in errors.decode()
    assert process.returncode == 0
    assert not list(tmp_path.iterdir())


async def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with practice(tmp_path, "--port", str(taken.getsockname()[1])) as process:
            _, errors = await process.communicate()
    assert process.returncode == 2
    assert errors.decode().startswith("Cannot serve the practice page")
    assert not list(tmp_path.iterdir())


async def test_the_steps_lead_through_both_games_and_a_battle(table):
    def step(text):
        assert f'"{text}"' in _STEPS or f"`{text}`" in _STEPS or f"`/{text}`" in _STEPS
        return text

    async def order(player, text):
        panel = await player.press(table.posts(), step("Give orders"))
        if text:
            panel = await player.fill_in(await player.press(panel, step("Type orders")), text)
            assert "Not taken" not in panel.text
        await player.press(panel, step("Ready"))

    mod = table.mod
    crown, league, rebels = re.findall(r"`([UF]\d .+?)`", _STEPS)
    await mod.slash(step("campaign create"), name="First")
    await table.alice.press(table.posts(), step("Join Crown"))
    await table.bob.press(table.posts(), step("Join League"))
    await mod.press(table.posts(), step("Start"))
    await order(table.alice, crown)
    await order(table.bob, league)
    assert len(table.reports()) == 1

    await mod.press(await mod.slash(step("mod end")), step("End the campaign"))
    await mod.slash("campaign create", name="Second", kind=step("rebellion"))
    await mod.press(table.posts(), step("Join Rebels"))
    await mod.press(table.posts(), "Start")
    await order(mod, "")
    await order(mod, rebels)
    assert "Vesper (C2)" in table.reports()[-1].content

    assert "Fleet battle" in (await mod.slash(step("battle fleet"), attacker=step("100 ships"))).text
