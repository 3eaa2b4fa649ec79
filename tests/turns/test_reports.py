"""What goes with a report: its buttons, its traces, and the two halves of a staged turn."""

import hashlib
import re

from bot.render.delivery.traces import traces_in
from tests.kinds.test_invasion import staged
from tests.table import labels, options


async def test_check_the_dice_leads_back_to_the_hash_that_was_promised(war):
    (promised,) = re.findall(r"Dice seed hash `(\w{64})`", war.text())
    await war.mod.slash("turn resolve", force=True)
    (seed,) = re.findall(r"-# Seed `(\w{64})`", war.text())
    answer = await war.spectator.press(war.posts(), "Check the dice")
    assert answer.private
    assert promised == hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    assert promised in answer.text and "turn-1-log.txt" in answer.text


def traces(table, messages, reader=None):
    return [trace for message in messages for trace in traces_in(message, 0, table.channel.id, reader)]


async def test_every_hash_and_ending_that_is_posted_is_read_back(war):
    await war.mod.slash("turn resolve", force=True)
    seeds = re.findall(r"Seed `(\w{64})`", war.text())
    hashes = [each for each in re.findall(r"`(\w{64})`", war.text()) if each not in seeds]
    assert len(hashes) == 3
    assert [trace.digest for trace in traces(war, war.posts())] == hashes
    asked = await war.mod.slash("mod end")
    await war.mod.press(asked, labels(asked.message)[0])
    assert sum(trace.is_end for trace in traces(war, war.posts())) == 1


async def test_the_dm_that_ends_a_war_is_read_back(war):
    await war.bob.dm("surrender confirm")
    await war.mod.slash("turn resolve", force=True)
    assert [trace.is_end for trace in traces(war, war.alice.dms, war.alice.id)] == [True]


async def test_anyone_can_look_at_a_unit(war):
    assert await war.spectator.suggestions("campaign unit", "name", "lanc") == ["U2 3rd Lancers"]
    picked = await war.spectator.pick(await war.spectator.press(war.posts(), "Look at a unit"), "U1 1st Guards")
    assert "ground attack" in picked.text and "Officer" in picked.text
    for typed in ("u1", "1ST guards", "U1 1st Guards"):
        assert (await war.bob.slash("campaign unit", name=typed)).text == picked.text
    several = await war.bob.slash("campaign unit", name="guards")
    assert [option["label"] for option in options(several.message)] == ["U1 1st Guards", "U3 7th Guards"]
    assert "No unit" in (await war.bob.slash("campaign unit", name="xyzzy")).text


async def test_a_rebellion_shows_its_fleets_and_keeps_its_seed(table):
    await table.start(kind="rebellion", sides=("Rebels",), players=(table.alice,))
    for _ in range(2):
        await table.mod.slash("turn resolve", force=True)
    assert "F6: hold (default)" in table.text()
    assert "light ships" in (await table.spectator.slash("campaign unit", name="F1")).text
    assert "until the war ends" in (await table.alice.press(table.posts(), "Check the dice")).text


async def test_same_in_the_second_window_follows_the_first_lists(table):
    await staged(table)
    assert "follows the list" in await table.bob.dm("guard reserve blue beach\nsame\nready")
    assert "Marines v the garrison, reinforced by Guard" in table.reports()[1].content


async def test_the_revealed_orders_are_drawn_as_attacks_to_come(table):
    await staged(table)
    gist = table.reports()[0].attachments[0].description
    assert "Fleet attacks Red Beach" in gist and "Fleet will bombard Red Beach" in gist
    await table.bob.dm("ready")
    after = await table.bob.slash("campaign board")
    assert "Fleet bombarded Red Beach" in after.message.attachments[0].description


async def test_a_side_that_lets_its_lists_stand_is_not_said_to_have_given_no_orders(table):
    await staged(table)
    await table.bob.dm("ready")
    assert "No orders" not in table.text()
    assert "Guard: reserve for Red Beach (unchanged)" in table.text()


async def test_a_side_that_is_not_awaited_is_told_that_the_turn_goes_on(table):
    await staged(table)
    assert "Turn 1 is not over, and your side has nothing more" in await table.alice.dm("marines defend")
    briefing = next(message for message in table.alice.dms if "Order by menu" in labels(message))
    assert "Turn 1 goes on" in (await table.alice.press(briefing, "Ready")).text
