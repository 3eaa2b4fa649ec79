"""Play a little and redraw the docs' pictures: uv run python -m docs.screenshots. It needs Chromium on PATH."""

import asyncio
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, async_playwright

from bot.render.pictures.files import pictures
from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.tables import standard_tables
from tests.table import Table, files, open_table

PICTURE = Path(__file__).parent / "images" / "turn.png"
WIDTH, HEIGHT, GAP = 390, 720, 12
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def phone(browser: Browser, table: Table, channel: object, viewer: object, top: str) -> Image.Image:
    """The channel at a phone's width, from the message that holds the text `top`."""
    async with table.env.preview(channel, viewers=[viewer], layout="channel") as preview:
        page = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        await page.goto(preview.url)
        message = page.get_by_role("main").get_by_role("article").filter(has_text=top).first
        await message.wait_for()
        await page.wait_for_timeout(1000)  # for the fonts
        timeline = await page.locator("#channel-timeline").bounding_box()
        await page.set_viewport_size({"width": WIDTH, "height": 2 * HEIGHT - round(timeline["height"])})
        await page.wait_for_timeout(1000)
        await message.evaluate("message => message.scrollIntoView()")
        shot = await page.screenshot(clip={"x": 0, "y": timeline["y"], "width": WIDTH, "height": HEIGHT})
        await page.close()
    return Image.open(io.BytesIO(shot))


async def play(browser: Browser, table: Table) -> list[Image.Image]:
    table.env.backend.bot_user.name = "Warturn"
    await table.start()
    alice = table.alice
    await alice.dm("1st and 3rd attack the ridge\n7th: reserve sao telmo, highcourt\nQueen's Own attack Saltmash")
    orders = await phone(browser, table, alice.dm_channel, alice.member.user, "1st and 3rd attack the ridge")
    await alice.dm("ready")
    await table.bob.dm("Iron Column and Free Brigade attack Sao Telmo\nready")
    report = await phone(browser, table, table.channel, table.spectator.member, "Turn 1:")
    board = Image.open(io.BytesIO((await files(table.reports()[0]))["board.png"]))
    return [orders, report, board.resize((board.width * HEIGHT // board.height, HEIGHT), Image.Resampling.LANCZOS)]


def rebellion_map() -> Image.Image:
    """The fifth month of a war that the computer plays on both sides."""
    kind, war = kinds.set_up(None, standard_tables(), "rebellion")
    dice = Dice(b"picture")
    while war.month < 5:
        orders = {side: kind.computer(kind.known(war, side), side, dice) for side in kind.situation(war).awaited}
        war = kind.advance(war, orders, dice)
    return Image.open(io.BytesIO(pictures(kind.view(kind.known(war, None)).map)[0].data))


async def main() -> None:
    rebellion_map().save(PICTURE.with_name("rebellion.png"), optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
            async with open_table(folder) as table:
                shots = await play(browser, table)
    picture = Image.new("RGB", (sum(shot.width + GAP for shot in shots) - GAP, HEIGHT), "#1e1f22")
    for index, shot in enumerate(shots):
        picture.paste(shot, (index * (WIDTH + GAP), 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
