"""A game whose rules the bot does not know."""

import re

import discord

from tests.table import files, labels

SIDES = ("North", "South", "East", "West", "Isles")


async def all_in(messages):
    """Everything that can be read in the messages, files too."""
    attached = [data.decode() for message in messages for data in (await files(message)).values()]
    return "\n".join([*(message.content for message in messages), *attached])


async def test_five_sides_play_a_turn_and_get_a_ruling(table):
    mod, alice, bob = table.mod, table.alice, table.bob
    carol, dave, erin = map(table.person, ("carol", "dave", "erin"))
    await mod.slash("campaign create", name="Crowns", kind="freeform", sides=", ".join(SIDES))
    erin.close_dms()
    for player, side in zip((alice, bob, carol, dave, erin), SIDES, strict=True):
        await player.slash("campaign join", side=side)
    await mod.slash("campaign start")

    first = await alice.send("March north\nready", [("plan.txt", b"\xef\xbb\xbfDig in\r\nBuild boats")])
    assert "Message 2" in await alice.dm("Charge [[2d6]] at dawn")
    assert "replaces that message" in await alice.edit(first, "March south\nready")
    assert "changed nothing" in await alice.edit(first, "March [[2d]]")
    assert "You are not in yet" in await alice.dm("status")
    await bob.dm("Surrender")
    await bob.dm("clear")
    prose = ("Roll the catapults forward", "Roll out", "⚔️➡️🏰", "全军前进", "clear 🌲", "3 ready", "(🎲 2d6 → 12)")
    for text in prose:
        assert text in await bob.dm(text)
    assert "Message" not in await bob.dm("roll 2d6")
    await carol.dm("Hold\nroll 2d6\n@everyone")
    panel = await erin.fill_in(await erin.press(await erin.slash("orders"), "Type orders"), "Sail west\nBy night")
    assert panel.private and "> Sail west\n> By night" in panel.text
    await erin.press(panel, "Ready")
    for player in (alice, bob, dave):
        await player.dm("ready")
    await table.wait(3600)
    assert not table.reports() and "Sail" not in table.text()
    await carol.dm("ready")

    report = table.reports()[0].content
    assert re.search(r"> Dig in\n> Build boats\n> March south\n> Charge \(🎲 2d6 → (\d+)\) at dawn\n\n.*→ \1\.", report)
    assert "\n".join(f"> {text}" for text in prose) + "\n\n-# I rolled nothing" in report
    assert "> Hold\n> roll 2d6" in report and "West sent no orders" in report
    assert not re.search("Surrender|March north|@everyone", report)

    await mod.slash("mod ruling", text="The ford is held.")
    opened = await mod.slash("mod ruling", side="isles")
    await mod.member.submit_modal(opened.result, {"text": "You find gold."})
    assert "The ford is held" in table.text() and "gold" not in table.text()
    assert "You find gold" in (await erin.slash("campaign history", turn=1)).text
    await table.seat("Isles", table.spectator)
    for outsider in (alice, table.spectator):
        assert "gold" not in await all_in((await outsider.slash("campaign history", turn=1)).messages)
    assert "moderators can" in (await alice.press(table.posts(), "Open turn 2")).text
    await mod.press(table.posts(), "Open turn 2")
    await alice.dm("Scout")
    await alice.dm("same")
    assert "3 messages saved" in await alice.dm("same")
    assert "no board" in (await alice.slash("campaign board")).text
    await alice.dm("help")
    shown = [*table.posts(), *alice.dms]
    assert not re.search(
        r"\bunits?\b|board\b(?!`)|menu", await all_in(shown) + str([labels(each) for each in shown]), re.I
    )


async def test_orders_for_the_moderators_reach_only_those_who_moderated_at_the_opening(table):
    mod, alice, bob, mate = table.mod, table.alice, table.bob, table.spectator
    admin = table.person("admin", roles=[table.guild.create_role("Boss", permissions=discord.Permissions(32))])
    await mod.slash("campaign create", name="Shadows", kind="freeform")
    await mod.slash("mod settings", reveal="moderators")
    await alice.slash("campaign join", side="North")
    await bob.slash("campaign join", side="South")
    assert "cannot hold a side" in (await mod.slash("campaign join", side="Third")).text
    assert "cannot be one" in (await mod.slash("mod settings", add_moderator=alice.member)).text
    await mod.slash("campaign start")
    early = await alice.send("Poison the well [[1d20 hemlock]]")
    await table.seat("North", mate, let_in_by=alice)
    await alice.edit(early, "Poison the wells [[1d20 hemlock]]")
    await alice.dm("Feast")
    assert "> Feast" in mate.dms_since(0)
    await mate.dm("Dance")
    await admin.slash("turn resolve", force=True)

    assert re.search(r"> Poison the wells \(🎲 1d20 → \d+, hemlock\)\n> Feast\n> Dance", mod.dms_since(0))
    assert "Poison" in (await mod.slash("campaign history", turn=1)).text
    await admin.press(await admin.slash("turn undo"), "Replay")
    await admin.slash("turn resolve")
    assert "Replayed" in table.text()
    for person in (admin, bob, mate):
        history = await person.slash("campaign history", turn=1)
        assert not re.search("Poison|hemlock|1d20", await all_in([*table.posts(), *person.dms, *history.messages]))


async def test_a_scenario_file_names_up_to_twenty_sides(table):
    await table.mod.slash("campaign create", name="Big", kind="freeform", sides=",".join(f"S{n}" for n in range(21)))
    assert not table.posts()
    scenario = f'kind = "freeform"\nsides = {[f"House {n}" for n in range(20)]}'
    await table.mod.slash("campaign create", name="Big", file=("big.toml", scenario.encode()))
    assert "You play **House 19**" in (await table.alice.press(table.posts(), "Join House 19")).text
    assert "There is no side" in (await table.bob.slash("campaign join", side="Pirates")).text
