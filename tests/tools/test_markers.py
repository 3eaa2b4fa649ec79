import re

from bot.services.core.actor import Actor
from tests.table import Reply, components, files, labels, options


async def pick(person, message, prompt, count=1):
    """Choose the first options of the menu with this prompt."""
    menu = next(each for each in components(message) if each.get("placeholder", "").startswith(prompt))
    values = [option["value"] for option in menu["options"][:count]]
    return Reply(await person.member.select(message, values, custom_id=menu["custom_id"]), message)


async def test_a_platoon_from_its_draw_to_its_tests(table):
    alice, bob = table.alice, table.bob
    refused = await alice.slash("markers draw", squads=3, pool="reguler")
    assert refused.private
    assert "Did you mean regular?" in refused.text
    drawn = await alice.slash(
        "markers draw", sizes="8, 8, 6", name="*Red*", command=True, armour=True, specialists="sniper, observer"
    )
    assert not drawn.private
    assert "Draw 1 · \\*Red\\*" in drawn.text
    assert "(house rule): 22 ÷ 3 counts as 7" in drawn.text
    assert (await files(drawn.message))["draw-1.png"].startswith(b"\x89PNG")
    assert "no marker yet" in (await alice.slash("markers reaction", squad="1", threat=0)).text

    before = table.text()
    [refusal] = (await pick(bob, drawn.message, "Discard")).result.followups
    assert refusal.ephemeral
    assert "Only the player who drew" in refusal.content
    assert table.text() == before

    await table.restart()
    await pick(alice, table.posts()[0], "Discard 2", 2)
    assert "(B)" in table.text()
    await alice.press(table.posts(), "Undo choices")
    assert table.text() == before
    await pick(alice, table.posts()[0], "Discard 2", 2)

    await alice.slash("markers show")
    await pick(alice, table.posts()[0], "Command")
    await pick(alice, table.posts()[1], "Command")
    assert "changed nothing" in table.posts()[1].content
    assert table.posts()[1].content.count("raised by command") == 1
    for prompt in ("Powered armour", "Marker for Squad 1"):
        await pick(alice, table.posts()[1], prompt)
    await alice.press(table.posts()[1], "Assign in order")
    for specialist in ("Sniper", "Observer"):
        sheet = table.posts()[1]
        button = next(each for each in components(sheet) if each.get("label", "").startswith(specialist))
        await alice.member.click(sheet, custom_id=button["custom_id"])
    sheet = table.posts()[1]
    assert "**Ready.**" in sheet.content
    assert re.search("raised by .*powered armour", sheet.content)
    assert (labels(sheet), options(sheet)) == (["Undo choices"], [])

    assert await alice.suggestions("markers confidence", "squad", "SNI") == ["#1 Sniper"]
    assert "Only its drawer" in (await bob.slash("markers correct", squad="#1 Sniper", confidence="routed")).text
    tested = await alice.slash("markers confidence", squad="#1 Squad 2", threat=12)
    face, target = map(int, re.findall(r"\*\*(\d+)\*\*", tested.text))
    assert not tested.private
    assert f"Confident → **{'Shaken' if face <= target / 2 else 'Steady'}**" in tested.text
    assert "cancelled" in (await alice.slash("markers reaction", squad="observer", threat=12)).text
    for squad in ("2", "sniper"):
        assert "to **Broken**" in (await alice.slash("markers correct", squad=squad, confidence="BROKEN")).text
    assert "in play" in (await alice.press(sheet, "Undo choices")).text
    shown = await bob.slash("markers show", number=1)
    assert "Squad 2 · Broken" in shown.text
    assert b"Entry 1 \xc2\xb7 Squad 2 confidence" in (await files(shown.message))["draw-1-record.txt"]


async def test_a_private_draw_shows_only_its_number_until_it_is_revealed(table):
    alice, bob = table.alice, table.bob
    drawn = await alice.slash("markers draw", squads=5, size=4, name="Ghosts", private=True)
    stub, sheet = drawn.messages
    assert (stub.ephemeral, sheet.ephemeral) == (False, True)
    await alice.press(sheet, "Assign in order")
    for command, given in (("show", {}), ("list", {}), ("confidence", {"squad": "1", "threat": 2})):
        own = await alice.slash(f"markers {command}", **given)
        assert own.private
        assert "Ghosts" in own.text

    assert await bob.suggestions("markers confidence", "squad", "#1") == []
    for command, given in (
        ("show", {}),
        ("show", {"number": 1}),
        ("list", {}),
        ("reveal", {}),
        ("reveal", {"number": 1}),
        ("reaction", {"squad": "#1 Squad 1", "threat": 0}),
    ):
        seen = await bob.slash(f"markers {command}", **given)
        assert not re.search("Ghosts|elite|Veteran|Squad|5", re.sub("<.*?>", "", seen.text))
        assert not seen.message.attachments
    assert table.text() == f"🔒 **Draw 1** · {alice.mention} drew markers in private."

    await table.restart()
    own = await alice.slash("markers show")
    assert not (await alice.press(own, "Reveal to all")).private
    assert "Entry 1 · Squad 1 confidence" in table.text()
    again = await alice.press(own, "Reveal to all")
    assert again.private
    assert "already public" in again.text

    assert "Draw 2" in (await alice.slash("markers draw", sizes="9", private=True)).message.content
    assert "poor pool" not in table.text()
    await alice.slash("markers reveal")
    assert "poor pool" in table.text()
    elsewhere = table.guild.create_text_channel("other")
    assert "no draw 1" in (await alice.slash("markers show", elsewhere, number=1)).text
    assert "Draw 1" in (await alice.slash("markers draw", elsewhere, sizes="9")).text


async def test_pools_long_lists_and_the_largest_platoon(table):
    alice = table.alice
    assert await alice.suggestions("markers draw", "pool", "sheet") == ["counter sheet"]
    assert "**mob** · squads of 11 or more" in (await alice.slash("markers pool")).text
    odds = (await alice.slash("markers pool", size=7)).text
    for line in ("**Veteran** d10 · 3/16 (18.8%)", "in a draw of 5: 79/112 (70.5%)", "house rule"):
        assert line in odds

    specialists = ",".join(f"{letter}{'_' * 69}{'🛡' * 10}" for letter in "bcdefghijk")
    large = await alice.slash("markers draw", squads=20, size=8, name="軍" * 80, specialists=specialists)
    await alice.press(large, "Assign in order")
    [sheet] = table.posts()[2:]
    assert len(sheet.content.encode("utf-16-le")) <= 4000
    assert "Squad 20 · Confident" in (await files(sheet))["full-text.txt"].decode()

    for _ in range(10):
        await alice.slash("markers draw", sizes="8")
    older = await alice.press(await alice.slash("markers list"), "Older")
    assert re.findall(r"Draw (\d+)", older.text) == ["1"]


async def test_a_draw_keeps_the_house_pool_that_it_began_with(table):
    house = table.bot.services.house_rules
    manager = Actor(table.mod.id, table.guild.id, table.channel.id, 1, table.bot.services.transactions.clock(), True)
    await house.upload(manager, 'pools = [{ name = "guard", from_size = 1, elite = [2, 0, 0] }]')
    drawn = await table.alice.slash("markers draw", squads=5, size=12, command=True, armour=True, specialists="2")
    for words in ("this server's house rules", "was refilled", "No command upgrade", "past Elite (house rule)"):
        assert words in drawn.text

    await house.reset(manager, None)
    await table.alice.member.click(drawn.message, custom_id=components(drawn.message)[1]["custom_id"])
    assert "**Specialist 2** keeps one of" in table.text()
    assert set(re.findall(r"\*\*(\w+ \d)\*\* d", table.text())) == {"Elite 1"}


async def test_a_squad_is_found_by_any_words_of_its_platoons_name(table):
    for name in ("Red Platoon", "Blue Platoon"):
        await table.alice.slash("markers draw", squads=3, size=8, name=name)
    for typed in ("Red squad 2", "red 2", "squad 2 of Red", "Red's squad 2", "Red Platoon, squad 2", "Red squad2"):
        assert (
            "Squad 2 has no marker yet. Open draw 1"
            in (await table.alice.slash("markers confidence", squad=typed, threat=0)).text
        )
    assert "no squad" in (await table.alice.slash("markers confidence", squad="Green squad 2", threat=0)).text
    assert "could be" in (await table.alice.slash("markers confidence", squad="platoon 2", threat=0)).text
