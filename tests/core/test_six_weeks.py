"""One campaign that meets everything a real one does."""

import re
from datetime import UTC, datetime

from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from tests.exports import export
from tests.table import HOUR


async def deadline(table):
    stamp = re.search(r"<t:(\d+):F>", (await table.spectator.slash("campaign status")).text)
    return datetime.fromtimestamp(int(stamp[1]), UTC)


async def wait_for_deadline(table, less=0):
    await table.wait((await deadline(table) - table.env.now()).total_seconds() + 1 - less)


async def test_a_moderators_six_weeks(table):
    mod, alice, bob, carol = table.mod, table.alice, table.bob, table.person("carol")
    async with table.bot_down():
        table.skip((datetime(2026, 3, 24, 12, tzinfo=UTC) - table.env.now()).total_seconds())
    bob.close_dms()
    await mod.slash("campaign create", name="Spring")
    await mod.slash("mod settings", deadline="mon,thu 20:00", time_zone="Europe/London")
    await alice.slash("campaign join", side="Crown")
    assert "Your DMs are closed" in (await bob.slash("campaign join", side="League")).text
    await mod.slash("campaign start")
    assert await deadline(table) == datetime(2026, 3, 26, 20, tzinfo=UTC)

    # Bob never shows up. The next deadline is past the clock change, and still 20:00 in London.
    await alice.dm("U1, U2 attack the ridge\nready")
    await wait_for_deadline(table)
    assert table.text().count("**League** is not in") == 2
    assert "is not in" not in alice.dms_since(0)
    assert "No orders, so 5 units took the default" in table.reports()[0].content
    assert await deadline(table) == datetime(2026, 3, 30, 19, tzinfo=UTC)

    # Carol takes his place. Their turn ends early, and the schedule does not drift.
    await table.seat("League", carol)
    assert "League, turn 2" in carol.dms[-1].content
    assert "hold no side" in (await bob.slash("orders")).text
    board = (await alice.slash("campaign board")).text
    await carol.dm("U7 attack Highcourt\nready")
    await alice.dm("all recover\nready")
    assert await deadline(table) == datetime(2026, 3, 30, 19, tzinfo=UTC)

    # Alice did not mean it, so the turn is undone.
    await mod.press(await mod.slash("turn undo"), "Reopen")
    assert f"{mod.mention} undid turn 2" in table.text()
    assert (await alice.slash("campaign board")).text == board

    # The bot is away from five hours before the deadline until days after it.
    await wait_for_deadline(table, less=5 * HOUR)
    async with table.bot_down():
        await alice.send("U3 reserve Highcourt")
        table.skip(100 * HOUR)
    assert len(table.reports()) == 2
    assert 5 * HOUR - 1 <= (await deadline(table) - table.env.now()).total_seconds() <= 6 * HOUR
    await wait_for_deadline(table)
    assert len(table.reports()) == 3
    assert "7th Guards: reserve for Highcourt" in table.reports()[-1].content

    # A holiday of four weeks.
    left = await deadline(table) - table.env.now()
    await mod.slash("turn pause")
    async with table.bot_down():
        table.skip(28 * 24 * HOUR)
    await mod.slash("turn resume")
    assert abs((await deadline(table) - table.env.now() - left).total_seconds()) <= 1
    await mod.slash("mod edit", target="U1", field="name", value="Old Guard")

    record = (await export(table))["record.json"]
    verdict = verify(unpack([("record.json", record)]))
    assert verdict.difference is None
    assert [turn.chain for turn in verdict.turns] == re.findall(r"Record `(\w+)`", table.text())
    elsewhere = table.guild.create_text_channel("elsewhere")
    await mod.slash("mod import", elsewhere, file=("record.json", record))
    here, there = [(await mod.slash("campaign board", where)).text for where in (table.channel, elsewhere)]
    assert "Old Guard" in there
    assert here.split("###")[1:] == there.split("###")[1:]
