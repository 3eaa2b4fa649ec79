"""The boards in the chronicle of a war with teams, neutral points and fog."""

from tests.exports import export
from tests.table import open_table


async def test_the_chronicle_shows_the_public_board_until_the_war_is_ended(tmp_path):
    async with open_table(tmp_path) as table:
        await table.mod.slash("campaign create", name="Meridian", scenario="meridian")
        await table.alice.slash("campaign join", side="Halvard")
        await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
        await table.mod.slash("turn resolve", force=True)
        during = (await export(table))["chronicle.html"].decode()
        await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
        after = (await export(table))["chronicle.html"].decode()
    for page in (during, after):
        assert page.count('src="data:image/') == 2
        assert "West scores" in page
        assert "Rimewood borders" in page
    assert "as everyone knows it" in during
    assert "as everyone knows it" not in after
