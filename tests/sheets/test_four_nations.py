"""An umpire runs four nations for five turns, with little work and few posts."""

import re
from contextlib import asynccontextmanager

import pytest

from bot.rules.dice.stream import commitment
from bot.rules.ruling_dice import key_of
from tests.databases import all_rows
from tests.exports import export, verified
from tests.photos import colours, picture
from tests.privacy.test_privacy import erase
from tests.two_worlds import all_text

SIDES = ("Sweden", "Denmark", "Russia", "Prussia")
TABLE = "side,gold,gold per turn,objective (note)\n" + "\n".join(
    f"{side},40,5,Take {aim}" for side, aim in zip(SIDES, ("Scania", "Gotland", "Narva", "Danzig"), strict=True)
)


def png(colour):
    return "map.png", picture(colour)


def actions_of(table, person):
    """Count someone's commands, presses, forms and DMs, as Discord has them."""
    dms = [message for message in person.dm_channel.history() if not message.author.bot]
    return len(dms) + sum(each.user_id == person.id for each in table.env.backend.interactions.values())


@asynccontextmanager
async def turn(table, sides):
    actions, posts = actions_of(table, table.mod), len(table.posts())
    yield
    assert 0 < actions_of(table, table.mod) - actions <= sides + 2
    assert len(table.posts()) - posts == 2


async def give_orders(*players):
    for player in players:
        await player.dm("The army marches to the river and digs in.\nready")


async def draft(umpire, *sides):
    for side in sides:
        await umpire.slash("mod ruling", side=side, text=f"A spy reports to {side} [[1d6]] ships.", draft=True)


async def open_next(umpire, ruling, **more):
    assert "is open." in (await umpire.slash("mod ruling", text=ruling, open_turn=True, **more)).text


async def play(table):
    umpire, sweden, denmark = table.mod, table.alice, table.bob
    russia, prussia, poland = map(table.person, ("carol", "dan", "eve"))
    await umpire.slash("campaign create", name="The North", kind="freeform", sides=", ".join(SIDES))
    await umpire.slash("mod settings", umpire=True)
    await umpire.slash("mod map", file=png("white"))
    await umpire.slash("sheet upload", file=("sheets.csv", TABLE.encode()))
    for player, side in zip((sweden, denmark, russia, prussia), SIDES, strict=True):
        await player.press(table.posts(), f"Join {side}")
    await umpire.press(table.posts(), "Start")
    assert "Take Scania" in sweden.dms[-1].content and await colours(sweden.dms) == ["white"]

    async with turn(table, sides=4):
        assert "the umpire" in await sweden.dm("Umpire, can my army cross the river?")
        await umpire.dm("To Sweden: only at the ford")
        assert "only at the ford" in sweden.dms[-1].content
        assert "not an order" in await sweden.dm("To Denmark: shall we both attack?", [png("red")])
        await denmark.fill_in(await denmark.press(denmark.dms, "Reply"), "For 10 gold")
        await sweden.slash_in_dm("sheet give", to="Denmark", counter="gold", amount=10)
        await give_orders(sweden, denmark, russia, prussia)
        await draft(umpire, *SIDES)
        await open_next(umpire, "Russia loses Narva. [[2d6]] ships sink.", map=png("green"))
    assert "35 (+5 a turn)" in sweden.dms[-1].content and "55 (+5 a turn)" in denmark.dms[-1].content

    async with turn(table, sides=4):
        await give_orders(sweden, denmark, russia, prussia)
        await draft(umpire, *SIDES)
        await umpire.slash("sheet upload", file=("poland.csv", b"side,gold,playing\nPoland,70,new"))
        await poland.slash("campaign join", side="Poland")
        await open_next(umpire, "Poland enters the war.")
    assert re.search("Poland, turn 3.*70", poland.dms[-1].content, re.S) and await colours(poland.dms) == ["green"]

    async with turn(table, sides=5):
        await give_orders(sweden, denmark, russia, prussia, poland)
        heard = len(russia.dms)
        await draft(umpire, *SIDES, "Poland")
        await umpire.slash("mod edit", target="Russia", field="out of the war")
        assert len(russia.dms) == heard
        await open_next(umpire, "Moscow falls.", map=png("blue"))
    assert re.search("A spy reports to Russia.*Russia is out of the war", russia.dms_since(heard), re.S)

    async with turn(table, sides=4):
        await give_orders(sweden, denmark, prussia, poland)
        await umpire.slash("mod edit", target="Sweden", field="gold", value="-20")
        await umpire.slash("mod ruling", side="Sweden", text="Your scouts draw a map.", map=png("black"), draft=True)
        await draft(umpire, "Denmark", "Prussia", "Poland")
        await open_next(umpire, "Winter comes.")
    assert "30 (+5 a turn)" in sweden.dms[-1].content and await colours(sweden.dms[-1:]) == ["black", "blue"]

    async with turn(table, sides=4):
        await give_orders(sweden, denmark, prussia, poland)
        await umpire.slash("mod ruling", text="Peace is signed, for [[1d20]] years.")
    return sweden, (russia, prussia, poland)


@pytest.mark.postgres
async def test_four_nations_cost_their_umpire_an_action_each_and_two_more_and_the_channel_two_posts(table):
    sweden, others = await play(table)
    history = (await sweden.slash("campaign history")).text
    assert re.findall(r"Turn \d\*\* (\w+)", history) == ["Russia", "Poland", "Moscow", "Winter", "Peace"]
    for command in ("campaign board", "campaign record", "sheet show", "letters", "campaign export"):
        await others[1].slash(command)
    assert not re.search("Scania|both attack|only at the ford|10 gold|reports to Sweden", await all_text(table, others))
    for person in others:
        assert not {"red", "black"} & set(await colours([*table.channel.history(viewer=person.member), *person.dms]))

    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    [seed] = re.findall(r"dice, is (\w{64})", (await sweden.slash("campaign record")).text)
    assert commitment(bytes.fromhex(seed)) in table.reports()[-1].content
    assert key_of(bytes.fromhex(seed), "ruling|all|5") in table.text()
    assert (await export(table))["chronicle.html"].count(b"<img") == 3

    for person in (sweden, table.mod):
        await erase(person)
    stored = await all_rows(table.settings.database_url)
    assert not re.search(f"{sweden.id}|{table.mod.id}|both attack|only at the ford|A spy|Moscow", str(stored))
    assert not stored["file_bytes"] and "Take Gotland" in (await table.bob.slash("campaign board")).text
    await verified(table)
