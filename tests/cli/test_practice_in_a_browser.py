"""A newcomer plays `warturn practice` in Chromium. If it fails, its `tmp_path` has a picture of each step."""

import itertools
import os
import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from docs.screenshots import OFFLINE
from tests.cli.practising import address_of, practice

pytestmark = pytest.mark.skipif(
    not shutil.which("chromium") and not os.environ.get("WARTURN_TEST_BROWSER"), reason="Chromium is not on PATH"
)
PHONE, LAPTOP = {"width": 390, "height": 760}, {"width": 1280, "height": 760}
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


class Newcomer:
    """Someone at the page. Each address opened, message sent, press and choice counts as an action."""

    def __init__(self, page, folder):
        self.page, self.folder, self.actions, self.pictures = page, folder, 0, itertools.count(1)
        self.guide = page.get_by_role("region", name="Guide")
        self.rooms = page.get_by_role("navigation", name="Rooms")
        self.box = page.locator("#channel-composer-input")

    def post(self, text):
        return self.page.get_by_role("log").get_by_role("article").filter(has_text=text)

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def act(self, action):
        await action
        self.actions += 1
        await self.settled()

    async def send(self, text):
        await self.box.fill(text)
        await self.act(self.box.press("Enter"))

    async def press(self, where, label):
        await self.act(where.get_by_role("button", name=label).last.click())

    async def become(self, person):
        await self.act(self.rooms.get_by_label("Play as").select_option(person))

    async def is_told(self, words):
        await expect(self.guide).to_contain_text(words)
        await self.settled()
        await self.page.screenshot(path=self.folder / f"{next(self.pictures):02}.png")
        assert await self.page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
        assert await self.guide.evaluate("guide => guide.scrollHeight <= guide.clientHeight")


@pytest.fixture
async def newcomer(tmp_path, screen):
    (home := tmp_path / "home").mkdir()
    async with practice(home) as process, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium", args=OFFLINE)
        page = await browser.new_page(viewport=screen)
        page.set_default_timeout(PATIENCE)
        faults = []
        page.on("pageerror", lambda fault: faults.append(fault))
        newcomer = Newcomer(page, tmp_path)
        await newcomer.act(page.goto(await address_of(process)))
        yield newcomer

        process.terminate()
        _, errors = await process.communicate()
        await expect(newcomer.guide).to_contain_text("Practice has stopped")
        assert (process.returncode, errors.decode(), faults) == (0, "", [])
        await browser.close()


@pytest.mark.parametrize("screen", [PHONE], ids=["phone"])
async def test_the_guide_leads_through_the_first_war(newcomer):
    you = newcomer
    await you.is_told("Read your briefing")
    await expect(you.post("Lancers").first).to_be_in_viewport()
    await expect(you.post("<#")).to_have_count(0)
    await you.send(re.search("“(.+)”", await you.guide.get_by_role("button").inner_text())[1])
    await you.is_told("The receipt")
    await expect(you.post(re.compile("Guards.*attack.*Saltmarsh")).last).to_be_in_viewport()
    await you.send("ready")
    await you.is_told("Turn 1 has been fought")
    await expect(you.rooms.get_by_role("button", name=re.compile(r"war-room \d"))).to_be_visible()
    await you.press(you.guide, "Read the report")
    await expect(you.post("Turn 1:").first).to_be_in_viewport()
    assert you.actions <= 4
    await expect(you.post("Saltmarsh").first).to_be_attached()
    await expect(you.box).to_have_attribute("placeholder", "Message #war-room")

    for turn in (2, 3):
        await you.is_told(f"turn {turn} needs your orders")
        await you.press(you.guide, "Go to Alice's DMs")
        await you.is_told(f"Turn {turn}: read the briefing")
        await expect(you.post(re.compile(f"turn {turn}", re.IGNORECASE)).last).to_be_in_viewport()
        await you.press(you.guide, "ready")
        await you.is_told("Read the report")
        is_over = "The war is over" in await you.guide.inner_text()
        await you.press(you.guide, "Read the report")
        await expect(you.post(f"Turn {turn}:").first).to_be_in_viewport()
        if is_over:  # The dice are real, and can end the war a turn early.
            break

    await you.is_told("The first war is over")
    await you.press(you.guide, "Show me how")
    await expect(you.page.get_by_role("dialog", name="More to try")).to_be_visible()
    await you.is_told("The first war is over")


@pytest.mark.parametrize("screen", [LAPTOP], ids=["laptop"])
async def test_everyone_has_their_own_dms_and_can_make_another_campaign(newcomer):
    you = newcomer
    await you.is_told("Read your briefing")
    await you.press(you.guide, "Send")
    await you.is_told("The receipt")

    await you.become("Bob")
    await you.is_told("These are Bob's DMs")
    await expect(you.post("Saltmarsh")).to_have_count(0)
    await you.send("help")
    await expect(you.post("Warturn").first).to_be_visible()

    await you.become("Moderator")
    await you.is_told("These are Moderator's DMs")
    await you.press(you.rooms, "war-room")
    await you.is_told("orders go by DM")
    await you.box.fill("/mod end")
    await expect(you.page.get_by_role("option", name="/mod end")).to_be_visible()
    await you.act(you.page.keyboard.press("Enter"))
    await you.act(you.page.keyboard.press("Enter"))
    await you.press(you.page, "End the campaign")
    await you.is_told("The first war is over")

    await you.box.fill("/campaign create")
    await expect(you.page.get_by_role("option", name="/campaign create")).to_be_visible()
    await you.act(you.page.keyboard.press("Enter"))
    await you.page.keyboard.type("Second")
    await you.act(you.page.keyboard.press("Enter"))
    await expect(you.post("You are the moderator").filter(has_text="Second")).to_be_attached()
    await you.become("Bob")
    await expect(you.post("You are the moderator")).to_have_count(0)
    await you.press(you.page, "Join League")
    await expect(you.rooms.get_by_role("button", name="DMs 1")).to_be_visible()
    await you.is_told("The first war is over")
    await you.press(you.rooms, "DMs")
    await expect(you.post("Second")).to_be_in_viewport()
    await you.is_told("The first war is over")
