"""An umpire's turn: pictures in orders, maps, rulings with dice, drafts, and what the record shows of them."""

import json
import re

import pytest

from bot.rules import limits, proof, ruling_dice
from bot.rules.record.entries import Ruled, RulingDice
from bot.rules.record.file import Link
from bot.rules.record.packing import unpack
from bot.rules.record.rulings import RulingChecks
from bot.rules.record.seals import Difference
from bot.rules.record.verify import verify
from tests.databases import all_rows
from tests.exports import export, verified
from tests.photos import colours, picture
from tests.table import labels

SIDES = ("Sweden", "Denmark", "Russia", "Poland")


def png(colour):
    return "image.png", picture(colour)


@pytest.mark.postgres
async def test_drafts_go_out_with_the_next_turn_and_private_results_stay_sealed(table):
    mod, players = table.mod, (table.alice, table.bob, table.spectator, table.person("dan"))
    alice, bob, carol, _ = players
    await mod.slash("campaign create", name="North", kind="freeform", sides=", ".join(SIDES))
    await mod.slash("mod settings", umpire=True)
    await mod.slash("mod map", file=png("white"))
    for player, side in zip(players, SIDES, strict=True):
        await player.slash("campaign join", side=side)
    await mod.slash("campaign start")
    assert await colours(alice.dms) == ["white"]
    before = len(table.posts())
    await alice.dm("Not this", [png("black")])
    for player, colour in zip(players, ("red", "green", "blue", "yellow"), strict=True):
        assert len(table.posts()) == before
        await player.dm("clear\nWe march on the river crossing at dawn.\nready", [png(colour)])
    assert await colours(table.posts()[before:]) == ["red", "green", "blue", "yellow"]

    await mod.slash("mod ruling", side="Sweden", text="A first thought", draft=True)
    await mod.slash("mod ruling", side="Sweden", text="A spy finds [[1d6]] zebras", map=png("black"), draft=True)
    await mod.slash("mod ruling", side="Poland", text="Never mind", draft=True)
    listed = await mod.pick(await mod.slash("mod drafts"), "For Poland, turn 1")
    assert "zebras" in listed.text and not re.search("first thought|Never mind|🎲", listed.text)
    await mod.slash("mod ruling", side="Denmark, Russia", text="Your otters meet", file=png("red"))
    assert await colours([bob.dms[-1], carol.dms[-1]]) == ["red", "red"] and "zebras" not in alice.dms_since(0)
    await mod.slash("mod ruling", text="The ford is held. [[2d6]] drown.", map=png("green"), open_turn=True)

    _, release = table.posts()[before:]
    assert re.search(r"\(🎲 2d6 → \d+\) drown.*Turn 2 is open", release.content, re.S)
    assert await colours([release, alice.dms[-1], bob.dms[-1]]) == ["green", "black", "green", "green"]
    assert await colours((await bob.slash("campaign board")).messages) == ["green"]
    assert "**Turn 1** The ford is held." in (await bob.slash("campaign history")).text
    assert "zebras" not in (await bob.slash("campaign history", turn=1)).text
    assert "private" not in (await bob.slash("campaign record")).text
    exported = await export(table)
    assert exported["chronicle.html"].count(b"<img") == 6 and b"private result" not in exported["chronicle.html"]
    links = json.loads(exported["record.json"])["links"]
    assert not any("to" in link or link["entry"].get("side") is not None for link in links)

    await mod.slash("mod ruling", side="Poland", text="A late heron", turn=1)
    assert "heron" in (await players[3].slash("campaign history", turn=1)).text
    await mod.slash("turn resolve", force=True)
    message = await mod.member.send(table.channel, "**Winter** comes for [[1d4]] months")
    await mod.member.context_menu(table.channel, "Make this the ruling", message)
    await mod.member.context_menu(table.channel, "Make this the ruling", message)
    assert table.text().count("I rolled 1d4") == 1
    assert "**Turn 2** Winter comes" in (await bob.slash("campaign history")).text
    await mod.press(await mod.slash("mod end"), "End the campaign")
    assert "sent Denmark and Russia a private result" in (await alice.slash("campaign record")).text
    exported = await export(table)
    assert not re.search(b"zebras|otters|heron", b"".join(exported.values()))
    await verified(table)
    await mod.press(asked := await mod.slash("mod delete"), labels(asked.message)[0])
    assert not (await all_rows(table.settings.database_url))["file_bytes"]
    await mod.slash("mod import", file=("record.json", exported["record.json"]))
    await verified(table)


async def test_one_player_cannot_fill_a_campaigns_room_for_files(table, monkeypatch):
    monkeypatch.setattr(limits, "OWN_FILES_A_TURN", 200 * limits.KIB)
    await table.start(kind="freeform")
    assert "no room" not in await table.alice.dm("", [png("red")])
    assert re.search("no room.*> March", await table.alice.dm("March", [png("red")]), re.S)
    assert "no room" not in (await table.bob.slash("orders", file=png("blue"))).text
    assert len((await all_rows(table.settings.database_url))["file_bytes"]) == 2


def test_verify_notices_a_changed_roll_and_a_chosen_key():
    def follow(key, rolls):
        dice = RulingDice(commitment="0" * 64, key=key, dice=["1d1000"], rolls=rolls)
        entry = Ruled(type="ruling", at="2027-01-01T00:00:00+00:00", turn=1, side=None, words="0" * 64, dice=dice)
        (checks := RulingChecks()).follow(entry, Link(entry={}, chain=""), 2, set())
        checks.check_keys("0" * 64, "ab" * 32)

    fair, chosen = (ruling_dice.key_of(b"\xab" * 32, ruling_dice.key_name((), number)) for number in (1, 2))
    follow(fair, ruling_dice.roll(["1d1000"], fair))
    with pytest.raises(Difference, match="from their key"):
        follow(fair, ruling_dice.roll(["1d1000"], chosen))
    with pytest.raises(Difference, match="from this seed"):
        follow(chosen, ruling_dice.roll(["1d1000"], chosen))


async def test_a_picture_in_orders_for_the_moderators_reaches_only_them(table):
    await table.start(file=("veiled.toml", b'kind = "freeform"\nreveal = "moderators"'))
    await table.alice.dm("ready", [png("red")])
    await table.bob.dm("ready")
    history = await table.bob.slash("campaign history", turn=1)
    assert await colours(table.mod.dms) == ["red"]
    assert not await colours([*table.posts(), *table.bob.dms, *history.messages])
    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    assert b"<img" not in (await export(table))["chronicle.html"]


async def test_a_draft_waits_for_a_reader_and_a_discarded_turns_seed_is_published(table):
    mod = table.mod
    await table.start(kind="freeform")
    await mod.slash("turn resolve", force=True)
    await mod.slash("mod ruling", text="It rains for [[1d6]] days.", open_turn=True)
    await mod.press(await mod.slash("turn undo"), "Reopen")
    await mod.slash("turn resolve", force=True)
    await mod.slash("mod edit", target="The war", field="add side", value="Poland")
    await mod.slash("mod ruling", side="Poland", text="Your otters are ready", draft=True)
    assert "held back" in (await mod.slash("turn open")).text
    assert "Nobody plays Poland" in (await mod.slash("mod drafts")).text
    await table.spectator.slash("campaign join", side="Poland")
    await mod.slash("turn resolve", force=True)
    await mod.slash("turn open")
    assert "otters" in table.spectator.dms_since(0)
    [seed] = re.findall(r"dice, is (\w{64})", (await mod.slash("campaign record")).text)
    assert ruling_dice.key_of(bytes.fromhex(seed), "ruling|all|1") in table.text()
    record = json.loads((await export(table))["record.json"])
    assert verify(unpack([("record.json", json.dumps(record).encode())])).difference is None

    [dice] = [link["entry"]["dice"] for link in record["links"] if "dice" in link["entry"]]
    dice.update(key="0" * 64, rolls=ruling_dice.roll(dice["dice"], "0" * 64))
    record["chain"] = ""
    for link in record["links"]:
        record["chain"] = link["chain"] = proof.chain(record["chain"], link["entry"])
    assert "not from this seed" in verify(unpack([("record.json", json.dumps(record).encode())])).difference


async def test_a_discarded_turns_seed_is_published_if_the_war_is_won_straight_after_the_undo(table):
    mod = table.mod
    await table.start()
    await mod.slash("turn resolve", force=True)
    await mod.slash("mod ruling", text="It rains for [[1d6]] days.")
    await mod.press(await mod.slash("turn undo"), "Reopen")
    await table.alice.dm("surrender confirm")
    assert "dice, is" not in (await mod.slash("campaign record")).text
    await mod.slash("turn resolve", force=True)
    assert "This campaign is over" in (await mod.slash("campaign status")).text
    [seed] = re.findall(r"dice, is (\w{64})", (await mod.slash("campaign record")).text)
    assert ruling_dice.key_of(bytes.fromhex(seed), "ruling|all|1") in table.text()
    await verified(table)
    elsewhere, record = table.guild.create_text_channel("elsewhere"), (await export(table))["record.json"]
    assert "Its war is over" in (await mod.slash("mod import", elsewhere, file=("record.json", record))).text
