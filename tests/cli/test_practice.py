import re
import signal
import socket
from importlib.resources import files
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.cli.practice.club import open_club
from bot.cli.practice.first_war import FirstWar, Place
from bot.cli.practice.rooms import Rooms
from tests.cli.practising import address_of, practice
from tests.table import HOUR, Reply, labels


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
async def test_it_serves_the_page_on_loopback_and_keeps_nothing(tmp_path, stop):
    async with practice(tmp_path) as process:
        address = await address_of(process)
        assert urlsplit(address).hostname == "127.0.0.1"
        async with aiohttp.ClientSession() as browser, browser.get(address) as response:
            assert "Warturn practice" in await response.text()
        assert [path.name for path in tmp_path.rglob("*.db")] == ["practice.db"]

        process.send_signal(getattr(signal, stop))
        _, errors = await process.communicate()

    assert "Traceback" not in errors.decode()
    assert process.returncode == 0
    assert not list(tmp_path.iterdir())


async def test_only_the_printed_address_opens_it(tmp_path):
    async with practice(tmp_path) as process:
        site, key = (await address_of(process)).split("/#")
        async with aiohttp.ClientSession(site) as browser:

            async def status(path, headers):
                async with browser.get(path, headers=headers) as response:
                    return response.status

            async with browser.get("/") as page:
                assert key not in await page.text()
                assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
            ours = {"X-Simcord-Capability": key}
            async with browser.post("/api/pages", json={}, headers=ours) as opened:
                ours["X-Simcord-Context"] = (await opened.json())["context"]["id"]

            for path in ("/api/guide", "/api/state"):
                assert await status(path, ours) == 200
                for wrong in ({"X-Simcord-Capability": ""}, {"Origin": "http://a.invalid"}, {"Host": "a.invalid"}):
                    assert await status(path, ours | wrong) == 401
                assert await status(path, ours | {"X-Simcord-Context": "closed"}) == 410
            for path in ("/", "/practice.js"):
                assert await status(path, {"Host": "a.invalid"}) == 403


async def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with practice(tmp_path, "--port", str(taken.getsockname()[1])) as process:
            _, errors = await process.communicate()
    assert process.returncode == 2
    assert errors.decode().startswith("Cannot serve the practice page")
    assert not list(tmp_path.iterdir())


async def test_more_to_try_leads_through_both_games_and_a_battle(table):
    page = (files("bot.cli.practice") / "page" / "practice.html").read_text(encoding="utf-8")

    def step(text):
        assert re.search(f"<(b|code)>/?{text}</", page)
        return text

    async def order(player, text):
        assert "Not taken" not in await player.dm(text)
        await player.dm(step("ready"))

    mod = table.mod
    crown, league, rebels = re.findall(r"<code>([UF]\d .+?)<", page)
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
    await mod.dm("ready")
    await order(mod, rebels)
    assert "Vesper" in table.reports()[-1].content

    assert "Fleet battle" in (await mod.slash(step("battle fleet"), attacker=step("100 ships"))).text


async def test_the_moderator_can_end_a_campaign_that_is_not_theirs(table):
    club = open_club(table.env)
    await club.bob.slash(club.war_room, "campaign create", name="Bob's")
    assert not labels(Reply(await club.alice.slash(club.war_room, "mod end")).message)
    assert "End the campaign" in labels(Reply(await club.moderator.slash(club.war_room, "mod end")).message)


async def test_posts_that_no_press_caused_arrive_by_themselves(table):
    club = open_club(table.env)
    async with Rooms(table.env, club, await FirstWar.start(club, table.bot.services), 0) as rooms:
        tab = rooms._open_page()
        before = tab.revision
        assert (await rooms.guide(tab))["unread"] == {"dms": 0, "war-room": 0}
        assert tab.revision == before, "a needless publication would make simcord refuse the next press"

        await club.alice.user.send_dm("Guards and Lancers attack Saltmarsh")
        await table.wait(HOUR)
        guide = await rooms.guide(tab)
        assert guide["unread"]["war-room"] and guide["step"]["button"] == "Read the report"
        assert tab.snapshot["timeline"][-1] == str(club.alice.user.dm_channel.history()[-1].id)


async def test_the_guide_moves_on_only_when_an_order_is_taken(table):
    club = open_club(table.env)
    war, dms = await FirstWar.start(club, table.bot.services), Place("Alice", dms=True)
    first = await war.step(dms)
    await club.alice.user.send_dm("Guards attack Atlantis")
    assert await war.step(dms) == first
    await club.alice.user.send_dm(first.send)
    assert (await war.step(dms)).send == "ready"
