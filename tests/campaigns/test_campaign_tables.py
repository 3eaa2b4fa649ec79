"""A lobby keeps the tables that it was made with, whatever the server uploads afterwards."""

import pytest
from sqlalchemy import select, update

from bot.services.core.loading import game_in
from bot.storage.models import Campaign
from bot.storage.tool_models import HouseTables
from tests.club import whole_state
from tests.table import labels, manager


def elements(name, atr):
    row = f'{{ name = "{name}", people = 100, price = 9, ga = 1, aa = 1, dv = 1, df = 1, atr = {atr} }}'
    return "tables.toml", f"elements = [{row}]".encode()


async def upload(admin, name="Light Infantry", atr=77):
    assert "Changed: elements" in (await admin.slash("tables upload", file=elements(name, atr))).text


async def war_in(table):
    async with table.bot.services.transactions.reading() as work:
        return whole_state(await game_in(work, table.channel.id))


async def as_upgraded(table):
    """Give the campaign the server's present tables, as the migration does."""
    async with table.bot.services.transactions.writing() as work:
        await work.session.execute(update(Campaign).values(house_rows=select(HouseTables.rows).scalar_subquery()))


async def field(table, **more):
    await table.mod.slash("army new", name="Host", tech_level=8, command_skill=60, unit_skill=60)
    await table.mod.slash("army add", army="Host", echelon="brigade", **more)
    return await table.mod.slash("army field", army="Host", side=(await war_in(table)).sides[0].name)


async def set_pace(table):
    return await table.mod.slash("mod settings", pace="staged")


async def reroll(table):
    return await table.mod.press(table.posts(), "Reroll")


CHANGES = pytest.mark.parametrize("change", [field, set_pace, reroll])


@CHANGES
@pytest.mark.parametrize("history", ["standard", "house", "standard, then upgraded"])
async def test_a_later_upload_does_not_reprice_a_lobby(table, change, history):
    admin = manager(table)
    if history == "house":
        await upload(admin, atr=33)
    await table.mod.slash("campaign create", name="War", scenario="random")
    before = await war_in(table)
    await upload(admin)
    if "upgraded" in history:
        await as_upgraded(table)
    changed = await change(table)
    after = await war_in(table)
    assert after != before, changed.text
    assert after.element_types == before.element_types


@CHANGES
async def test_an_old_lobby_whose_tables_are_lost_can_only_start_as_it_is(table, change):
    admin = manager(table)
    await upload(admin, atr=33)
    await table.mod.slash("campaign create", name="War", scenario="random")
    before = await war_in(table)
    await upload(admin)
    await as_upgraded(table)
    assert "house tables that the server has since replaced" in (await change(table)).text
    assert await war_in(table) == before
    empty = await table.mod.slash("campaign start")
    assert "has started" in (await table.mod.press(empty, labels(empty.message)[0])).text


async def test_an_army_that_needs_a_later_upload_is_refused_with_the_cause(table):
    await table.mod.slash("campaign create", name="War")
    await upload(manager(table), "Pikemen")
    refusal = (await field(table, infantry="Pikemen")).text
    assert "does not fit this campaign's tables" in refusal
    assert "Pikemen" in refusal
    assert "this server has since changed elements" in refusal
