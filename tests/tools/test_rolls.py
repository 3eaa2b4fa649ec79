import pytest

from bot.rules.dice.parse import parse
from bot.services.core.actor import Actor
from tests.table import files


async def test_rolls_and_odds_outside_a_campaign(table):
    alice = table.alice
    rolled = await alice.slash("roll", dice="4d6dl1 # @everyone")
    assert not rolled.private
    assert all(part in rolled.text for part in ("`4d6kh3`", "keep the highest 3", "~~"))
    assert "@everyone" not in rolled.text and "Roll 1" not in rolled.text
    refused = await alice.slash("roll", dice="2d6 +")
    assert refused.private and "ends in an operator" in refused.text
    [largest] = (await alice.slash("roll", dice="1000d1000000")).messages
    assert (await files(largest))["dice.txt"].decode().count(", ") == 999
    assert "`1d6`" in (await alice.slash_in_dm("roll", dice="d6")).text
    assert "41.67%" in (await alice.slash("odds", dice="2d6", target=8)).text
    assert "First wins: **56.25%**" in (await alice.slash_in_dm("odds", dice="d8 vs d6")).text
    assert "unbounded" in (await alice.slash("odds", dice="3d6!")).text
    assert (await alice.slash("odds", dice="1000d1000")).private


async def test_campaign_rolls_are_numbered_once_each_and_a_private_one_leaves_a_stub(war):
    await war.alice.slash("roll", dice="2d6")
    secret = await war.bob.slash("roll", dice="d20 ambush", private=True)
    assert secret.private and "Roll 2" in secret.text
    assert war.text().count("Roll 1 ") == 1
    assert f"{war.bob.mention} made roll 2 in private." in war.text() and "ambush" not in war.text()

    services = war.bot.services
    actor = Actor(war.alice.id, war.guild.id, war.channel.id, 1, services.transactions.clock())
    seen = []
    for _ in range(2):
        async with services.rolls.rolling(actor, parse("9d100"), private=False) as rolled:
            seen.append(rolled)
    assert seen[0] == seen[1] and seen[0].number == 3


@pytest.mark.expects_faults
async def test_a_failed_reply_cannot_hide_a_roll(war):
    war.fail("PATCH", "*", 500, times=1)
    await war.alice.slash("roll", dice="2d6 morale")
    [post] = [post for post in war.posts() if "Roll 1 " in post.content]
    assert war.alice.mention in post.content and "`2d6` morale" in post.content
    # The table would otherwise raise the injected error when it closes.
    assert war.env._errors.pop().original.status == 500


async def test_rolls_in_words_and_other_bots_commands(table):
    alice = table.alice
    assert "`2d20kl1`" in (await alice.slash("roll", dice="2d20 keep the lowest")).text
    assert "`2d20` # keep the lowest" in (await alice.slash("roll", dice="2d20 # keep the lowest")).text.replace(
        "\\", ""
    )
    asked = await alice.slash("roll", dice="10d6 3+")
    assert asked.private and "10d6t3" in asked.text and "10d6 total 3+" in asked.text
    assert "38.5" in (await alice.slash("odds", dice="d66")).text
    assert "74.07%" in (await alice.slash("odds", dice="3d6 12 or less")).text
    for command in ("/r", "/roll", "!r", "!roll", "roll"):
        assert "`10d6t3` Volley" in await alice.dm(f"{command} Volley: 10d6 hitting on 3s")


async def test_a_freeform_game_rolls_commands_and_keeps_other_words_as_orders(table):
    mod, alice, bob = table.mod, table.alice, table.bob
    await mod.slash("campaign create", name="Crowns", kind="freeform", sides="North, South")
    await alice.slash("campaign join", side="North")
    await bob.slash("campaign join", side="South")
    await mod.slash("campaign start")
    assert "`1D66` Weather" in await alice.dm("!r Weather: d66")
    assert "Message 1" in await alice.dm("Roll the wagons to D6")
    assert "10d6t3" in await alice.dm("Volley [[10d6 3+]]")
    assert "Message 2" in await alice.dm("Volley [[10d6 hitting on 3s]]\nready")
    await bob.dm("We wait.\nready")
    assert "(🎲 10d6t3 →" in table.text()
