"""A nation game with treasuries, secrets and a roster that changes."""

import json
from dataclasses import replace

import pytest

from bot.rules.errors import Refusal
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from bot.rules.side_sheets import Giving
from bot.services.campaigns.terms import LETTERS
from tests.exports import export, verified
from tests.table import files, open_table
from tests.two_worlds import all_text, assert_alike, everything_shown, unhashed


async def edit(person, target, field, value=""):
    return (await person.slash("mod edit", target=target, field=field, value=value)).text


async def begin(table, *players):
    for player, side in zip(players, ("Sweden", "Denmark", "Russia"), strict=True):
        await player.slash("campaign join", side=side)
    assert "has started" in (await table.mod.slash("campaign start")).text


async def create(table):
    await table.mod.slash("campaign create", name="North", kind="freeform", sides="Sweden, Denmark, Russia")


async def test_an_umpire_keeps_treasuries_through_an_arrival_an_elimination_an_undo_and_a_move(table):
    mod, alice, bob, carol, dave = table.mod, table.alice, table.bob, table.person("carol"), table.person("dave")
    await create(table)
    await mod.slash("mod settings", umpire=True, letters="off")
    await edit(mod, "Every side", "gold", "40, +5 per turn")
    await edit(mod, "Sweden", "objective", "Take Scania")
    await begin(table, alice, bob, carol)
    assert "Take Scania" in alice.dms[-1].content and "40 (+5 a turn)" in bob.dms[-1].content
    assert "cannot give 41" in (await alice.slash("sheet give", to="Denmark", counter="gold", amount=41)).text
    assert "now 30" in (await alice.slash_in_dm("sheet give", to="Denmark", counter="gold", amount=10)).text
    assert "Sweden gave Denmark 10 gold" in bob.dms[-1].content
    await mod.slash("turn resolve", force=True)

    heard = len(table.posts()), len(alice.dms), len(bob.dms)
    sheet = (await files((await mod.slash("sheet download")).message))["sheets.csv"].decode("utf-8-sig")
    sheet = sheet.replace(",35,", ",12,") + "Poland,70,,,gold,new\r\n"
    assert "Poland arrives" in (await mod.slash("sheet upload", file=("t.csv", sheet.encode("utf-16")))).text
    await edit(mod, "Russia", "out of the war")
    await dave.slash("campaign join", side="Poland")
    assert heard == (len(table.posts()), len(alice.dms), len(bob.dms))
    await mod.slash("turn open")
    assert "Russia is out of the war" in carol.dms[-1].content
    assert "12 (+5 a turn)" in alice.dms[-1].content and "arrives · gold 70" in alice.dms[-1].content
    assert "saved nothing" in await carol.dm("Attack")

    question = await mod.slash("turn undo")
    assert "gold was 12 (+5 a turn), and is now 30" in question.text and "Poland has not arrived" in question.text
    await mod.press(question, "Reopen")
    assert "not in play" in dave.dms[-1].content and "Russia, turn 1" in carol.dms[-1].content
    await edit(mod, "The war", "add side", "Poland")
    assert "Poland, turn 1" in dave.dms[-1].content
    assert "new side" in (await mod.slash("mod seat", side="Saxony", player=table.spectator.member)).text
    await edit(mod, "Saxony", "out of the war")
    await mod.slash("turn resolve", force=True)
    assert "Scania" not in await all_text(table, [bob, carol, dave])
    assert verify(unpack([("record.json", (await export(table))["record.json"])])).difference is None

    await mod.press(await mod.slash("mod end"), "End the campaign")
    assert "Scania" in (await bob.slash("campaign board")).text
    await verified(table)
    record = (await export(table))["record.json"]
    table.channel = table.guild.create_text_channel("new")
    await mod.slash("mod import", file=("record.json", record))
    assert "The moderators are umpires" in table.text() and LETTERS["off"] in table.text()
    await dave.slash("campaign join", side="Poland")
    await begin(table, alice, bob, carol)
    assert "35 (+5 a turn)" in alice.dms[-1].content and "Scania" in (await mod.slash("sheet show")).text


async def test_public_sheets_move_mid_campaign_and_a_gift_is_made_once(table):
    await create(table)
    await edit(table.mod, "all", "gold", "40 public")
    await begin(table, table.alice, table.bob, table.spectator)
    sheets = table.bot.services.sheets
    give = sheets.give

    async def twice(actor, giving):
        await give(actor, giving)
        with pytest.raises(Refusal, match="the first time"):
            await give(actor, giving)
        return await give(replace(actor, request_id=actor.request_id + 1), Giving("Russia", "gold", 1))

    sheets.give = twice
    assert "now 29" in (await table.alice.slash("sheet give", to="Denmark", counter="gold", amount=10)).text
    await verified(table)
    record = (await export(table))["record.json"]
    table.channel = table.guild.create_text_channel("new")
    await table.mod.slash("mod import", file=("record.json", record))
    assert "gold 50" in table.text()


async def test_a_game_master_who_forgot_umpire_mode_sees_all_and_cannot_then_play_unasked(table):
    await create(table)
    await begin(table, table.alice, table.bob, table.person("carol"))
    assert "You alone see" in await edit(table.mod, "Sweden", "gold", "4321")
    await table.mod.slash("mod settings", add_moderator=table.spectator.member)
    for command in ("sheet show", "campaign board", "campaign record"):
        assert "4,321" in (await table.mod.slash(command)).text
        assert "4,321" not in (await table.spectator.slash(command)).text
    before = unhashed((await table.spectator.slash("campaign record")).text.encode())
    await table.alice.slash("sheet give", to="Denmark", counter="gold", amount=7)
    assert before == unhashed((await table.spectator.slash("campaign record")).text.encode())
    for person in (table.mod, table.bob):
        assert "Sweden gave Denmark 7 gold" in (await person.slash("campaign record")).text
    await edit(table.mod, "The war", "add side", "Poland")
    await table.mod.slash("campaign join", side="Poland")
    assert "They have seen every side's sheet, so these sides must agree" in table.posts()[-1].content


async def world(folder, name, figure, amount):
    folder.mkdir()
    async with open_table(folder) as table:
        mod, rival, bob = table.mod, table.alice, table.bob
        await create(table)
        await edit(mod, "Denmark", "gold", figure)
        await edit(mod, "Denmark", name, f"Burn {name}")
        await rival.slash("campaign join", side="Denmark")
        await mod.slash("mod settings", add_moderator=rival.member)
        await rival.slash("campaign board")
        await begin(table, rival, bob, table.spectator)
        await bob.dm("ready")
        await edit(mod, "Denmark", "gold", f"+{amount} per turn")
        await bob.slash("sheet give", to="Russia", counter="gold", amount=amount)
        assert "Denmark** is in" in (await rival.slash("campaign status")).text
        await edit(rival, "Denmark", "gold", "-20")
        await mod.slash("turn resolve", force=True)
        for command in ("campaign scenario", "campaign record", "sheet show", "sheet download", "turn undo"):
            await rival.slash(command)
        record = (await export(table))["record.json"]
        assert str(bob.id) not in [link.get("by") for link in json.loads(record)["links"] if "secret" in link["entry"]]
        assert figure.encode() not in record and name.encode() not in record
        return await everything_shown(table, [rival]), await rival.suggestions("mod edit", "field", target="Denmark")


async def test_a_playing_moderator_sees_the_same_whatever_the_other_sheets_hold(tmp_path):
    first = await world(tmp_path / "a", "heresy", "987654321", 3)
    second = await world(tmp_path / "b", "treason", "123456789", 8)
    assert_alike(first[0], second[0])
    assert first[1] == second[1]
