"""Where features meet: undo, import, erasure, moves and the computer."""

import re

import discord

from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from tests.exports import export
from tests.kinds.test_invasion import staged
from tests.table import HOUR


async def difference(table):
    return verify(unpack([("record.json", (await export(table))["record.json"])])).difference


async def erase(person):
    asked = await person.press(await person.slash("privacy"), "Erase my data…")
    await person.press(asked, asked.message.components[0]["components"][0]["label"])


async def test_an_old_request_does_not_seat_a_player_beside_the_computer(table):
    await table.mod.slash("campaign create", name="Kessar")
    for person in (table.alice, table.spectator):
        await person.slash("campaign join", side="Crown")
    await table.alice.slash("campaign leave")
    await table.bob.slash("campaign join", side="League")
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    assert "The computer plays Crown" in (await table.spectator.press(table.posts(), "Let them in")).text


async def test_a_record_verifies_after_a_rejoin_with_many_dice_and_a_stale_undo_does_nothing(table):
    await table.start(sides=("Red", "Blue"), kind="freeform")
    await table.alice.dm("go [[600d6]]")
    await table.alice.slash("campaign leave")
    await table.alice.slash("campaign join", side="Red")
    await table.alice.dm("again [[600d6]]")
    await table.mod.slash("turn resolve", force=True)
    assert await difference(table) is None

    await table.mod.slash("turn open")
    question = await table.mod.slash("turn undo")
    await table.mod.slash("turn resolve", force=True)
    assert "moved on" in (await table.mod.press(question, "Reopen")).text


async def test_a_record_verifies_after_the_largest_edit(war):
    await war.mod.slash("mod edit", target="Crown", field="strikes", value="10000")
    assert await difference(war) is None


async def test_erasure_neither_gets_round_consent_nor_blocks_it(table):
    role = table.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    table.mod = admin = table.person("admin", roles=[role])
    await table.start(players=(admin, table.bob))
    await admin.slash("turn resolve", force=True)
    await erase(admin)
    assert "asked every other side" in (await admin.press(await admin.slash("turn undo"), "Reopen")).text

    await erase(table.bob)
    await table.alice.slash("campaign join", side="League")
    # After an erasure, a new player of another side is seated only from the next turn.
    await admin.slash("turn resolve", force=True)
    assert "asked every other side" in (await admin.press(await admin.slash("turn undo"), "Reopen")).text
    await table.alice.press(table.posts(), "Agree")
    assert "Turn 2 is undone" in table.text()


async def test_a_staged_turn_that_was_imported_halfway_replays_whole(table):
    await staged(table)
    record = (await export(table))["record.json"]
    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    await table.mod.slash("mod import", file=("record.json", record))
    for player, side in ((table.alice, "Fleet"), (table.bob, "Home")):
        await player.slash("campaign join", side=side)
    await table.mod.slash("campaign start")
    await table.bob.dm("guard reserve blue beach\nready")
    await table.mod.press(await table.mod.slash("turn undo"), "Replay")
    await table.mod.slash("turn resolve")
    first, second, *replayed = re.findall(r"Seed `(\w+)`", table.text())
    assert replayed == [first, second]


async def test_a_new_deadline_binds_a_turn_whose_opening_was_blocked(table):
    await table.mod.slash("campaign create", name="Kessar")
    await table.alice.slash("campaign join", side="Crown")
    await table.bob.slash("campaign join", side="League")
    table.fail("POST", f"/channels/{table.channel.id}/messages", 400, 200000, times=1)
    await table.mod.slash("campaign start")
    await table.wait(HOUR)
    await table.mod.slash("turn deadline", when="1h")
    await table.wait(HOUR + 1)
    assert len(table.reports()) == 1


async def test_a_moved_campaign_stays_the_channels_own_when_it_ends(war):
    other = war.guild.create_text_channel("other")
    await war.mod.slash("campaign create", other, name="Newer")
    await war.mod.press(await war.mod.slash("mod end", other), "End the campaign")
    await war.mod.slash("mod move", other, campaign="Kessar")
    await war.mod.press(await war.mod.slash("mod end", other), "End the campaign")
    assert "## Kessar" in (await war.bob.slash("campaign status", other)).text
