"""Battles at the table through the real bot: entering, confirming, disputing, the deadline, undo and fog."""

import asyncio

import pytest

from bot.rules.errors import Refusal
from bot.rules.optional import Entered
from bot.services.core.actor import Actor
from bot.services.results.desk import Asked
from tests.exports import export, verified
from tests.photos import colours, picture
from tests.results.test_table_rules import THREE
from tests.table import HOUR, files, labels, open_table
from tests.two_worlds import assert_alike, everything_shown

DAY = 24 * HOUR


async def at_the_table(table):
    """Crown attacks Saltmarsh, and the League attacks the Royal Arsenal."""
    await table.start()
    await table.mod.slash("mod settings", battles="table")
    await table.alice.dm("U1 attack Saltmarsh\nready")
    await table.bob.dm("U7 attack Royal Arsenal\nready")
    return table


def post(table, words):
    return next(each for each in reversed(table.posts()) if words in each.content and each.components)


@pytest.mark.postgres
async def test_a_result_counts_once_the_other_side_confirms_it(table):
    await at_the_table(table)
    assert "Crown attacks: " in post(table, "Battle for Saltmarsh").content
    said = await table.alice.slash("turn result", battle="saltmarsh", winner="crown", defender_losses="garrison 2")
    assert "counts once the other side presses Confirm" in said.text
    for outsider in (table.alice, table.spectator):
        assert "Only the other side" in (await outsider.press(table.posts(), "Confirm")).text
    assert "Another result already waits" in (await table.bob.slash("turn result", battle="P7", winner="League")).text
    await table.restart()
    assert "is settled" in (await table.bob.press(table.posts(), "Confirm")).text
    assert "already settled" in (await table.bob.press(table.posts(), "Confirm")).text
    assert "already settled" in (await table.mod.slash("turn result", battle="Saltmarsh", winner="League")).text
    listing = (await table.spectator.slash("turn battles")).text
    assert "Settled. Crown wins." in listing
    assert "Turn 2 is open" not in table.text()

    opened = await table.mod.press(post(table, "Battle for Royal Arsenal"), "Crown won")
    await table.mod.member.submit_modal(opened.result, {"attacker": "heavy", "defender": "none"})
    assert "Crown takes Saltmarsh" in table.reports()[-1].content
    assert "Turn 2 is open" in table.text()
    assert "turn that has closed" in (await table.alice.press(post(table, "## ⚔️ Battle for Saltmarsh"), "Roll it")).text
    record = (await table.spectator.slash("campaign record")).text
    assert f"{table.alice.mention} gave the result of Battle for Saltmarsh" in record
    assert f"{table.bob.mention} confirmed that result" in record
    assert "confirmed" in (await table.spectator.slash("campaign submissions", turn=1)).text
    await verified(table)


async def test_the_turn_waits_a_whole_turn_with_reminders_and_then_rolls_what_is_left(table):
    await at_the_table(table)
    await table.alice.slash("turn result", battle="Saltmarsh", winner="Crown")
    assert "Not saved yet" in await table.alice.dm("U1 attack Karst Pass")
    assert "/turn battles" in (await table.alice.slash("orders")).text
    assert "once the next turn opens" in (await table.mod.slash("mod settings", battles="dice")).text
    await table.wait(47 * HOUR)
    assert "still waits for battles" in table.bob.dms[-1].content
    assert "Turn 2 is open" not in table.text()
    await table.wait(2 * HOUR)
    assert "Turn 2 is open" in table.text()
    assert "at the table." not in table.reports()[-1].content
    await table.mod.slash("mod settings", battles="dice")
    await table.alice.dm("U2 attack Karst Pass\nready")
    await table.bob.dm("ready")
    assert "Turn 3 is open" in table.text()
    await verified(table)


async def test_a_dispute_goes_to_the_moderator_and_a_turn_can_be_settled_again(table):
    await at_the_table(table)
    await table.alice.slash("turn result", battle="Saltmarsh", winner="Crown")
    await table.bob.press(table.posts(), "Dispute")
    assert table.mod.mention in table.posts()[-1].content
    await table.mod.press(table.posts(), "Let it stand")
    assert "Only a moderator" in (await table.bob.press(table.posts(), "Take it back (moderator)")).text
    await table.mod.press(table.posts(), "Take it back (moderator)")
    await table.mod.slash("turn result", battle="Saltmarsh", winner="League")
    await table.bob.press(post(table, "Battle for Royal Arsenal"), "Roll it")
    await table.bob.press(table.posts(), "Withdraw")
    assert "withdrawn" in (await table.alice.press(table.posts(), "Confirm")).text
    for player in (table.bob, table.alice):
        await player.slash("turn result", battle="arsenal", winner="roll it")
    assert "League holds Saltmarsh" in table.reports()[-1].content

    await table.mod.press(await table.mod.slash("turn undo"), "Replay")
    await table.mod.press(table.posts(), "Replay now")
    assert "League holds Saltmarsh" in table.reports()[-1].content
    await table.mod.press(await table.mod.slash("turn undo"), "New results")
    await table.mod.slash("turn result", battle="Saltmarsh", winner="Crown")
    await table.mod.press(await table.mod.slash("turn resolve"), "Resolve anyway")
    assert "Crown takes Saltmarsh" in table.reports()[-1].content
    await verified(table)


async def test_a_moderator_who_plays_needs_the_other_side_even_after_leaving(table):
    await table.start(players=(table.mod, table.bob))
    await table.mod.slash("mod settings", battles="table")
    await table.mod.dm("U1 attack Saltmarsh\nready")
    await table.bob.dm("ready")
    assert "counts once" in (await table.mod.slash("turn result", battle="Saltmarsh", winner="Crown")).text
    await table.mod.slash("campaign leave")
    assert "Only the other side" in (await table.mod.press(table.posts(), "Confirm")).text
    assert "Only those who fight" in (await table.mod.slash("turn result", battle="Saltmarsh", winner="Crown")).text


@pytest.mark.postgres
@pytest.mark.threads
async def test_of_two_results_at_once_one_is_refused(table):
    await at_the_table(table)
    services, alice, bob = table.bot.services, table.alice, table.bob

    def enter(person, winner):
        actor = Actor(person.id, table.guild.id, table.channel.id, person.id, services.transactions.clock())
        return services.results.enter(actor, Asked("Saltmarsh"), Entered(winner))

    answers = await asyncio.gather(enter(alice, "Crown"), enter(bob, "League"), return_exceptions=True)
    assert sorted(isinstance(answer, Refusal) for answer in answers) == [False, True]


async def test_a_sheet_prints_and_keeps_names_as_text(table):
    await at_the_table(table)
    await table.mod.slash("mod edit", target="U1", field="name", value="<b>Guards</b>")
    await table.mod.slash("mod modifier", side="Crown", place="Saltmarsh", amount=2, reason="the party blew the gate")
    sheet = await table.alice.pick(await table.alice.slash("turn battles"), "Battle for Saltmarsh")
    assert "+2 for Crown: the party blew the gate" in sheet.text
    [page] = (await files((await table.alice.press(sheet, "Sheet to print")).message)).values()
    assert b"&lt;b&gt;Guards&lt;/b&gt;" in page


async def test_a_result_against_the_computer_is_the_moderators_to_confirm(table):
    await table.mod.slash("campaign create", name="Three", file=("three.toml", THREE.encode()))
    await table.alice.slash("campaign join", side="Orks")
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    await table.alice.dm("U1 attack Farm\nready")
    assert (
        "the moderator presses Confirm" in (await table.alice.slash("turn result", battle="Farm", winner="Orks")).text
    )
    await table.mod.press(table.posts(), "Confirm")
    await table.wait(5 * DAY)
    assert "Orks takes Farm" in table.text()
    await verified(table)


async def _under_fog(folder, orks, eldar):
    """One of two sides attacks Guard's gate and is beaten off. Returns what the people outside that battle can get."""
    folder.mkdir()
    async with open_table(folder) as table:
        carol, dave = table.person("carol"), table.person("dave")
        scenario = (
            "fog = true"
            + THREE
            + '[[sides]]\nname = "Tau"\nunits = [{name = "Shas", elements = ["militia"]}]\npoints = [{name = "Sept"}]'
        )
        players = (table.alice, table.bob, carol, table.mod)
        await table.start(sides=("Orks", "Eldar", "Guard", "Tau"), players=players, file=("a.toml", scenario.encode()))
        for player, text in zip(players, (orks, eldar, "", ""), strict=True):
            await player.dm(f"{text}\nready")
        attacker = table.alice if orks else table.bob
        assert "Battle for Hive Gate" in attacker.dms[-1].content
        await attacker.slash(
            "turn result",
            battle="Hive Gate",
            winner="Guard",
            attacker_losses="U1 2 armor" if orks else "none",
            story=f"Zebras, {orks}",
            photo=("table.png", picture("red" if orks else "blue")),
        )
        for outsider in (table.mod, dave):
            listing = await outsider.slash("turn battles")
            await outsider.pick(listing, "Battle for Hive Gate")
            await outsider.slash("turn result", battle="Hive Gate", winner="Orks")
            await outsider.slash("campaign status")
            await outsider.slash("campaign board")
        await carol.press(carol.dms, "Dispute")
        assert labels(table.mod.dms[-1]) == ["Let it stand", "Roll it"]
        await table.mod.slash("turn result", battle="Hive Gate", winner="Orks")
        seen = await everything_shown(table, [table.mod])
        await table.mod.press(table.mod.dms, "Let it stand")
        await dave.slash("campaign record")
        await dave.slash("campaign submissions", turn=1)
        assert "Guard holds Hive Gate" in table.text()
        seen += await everything_shown(table, [dave])
        assert await colours(carol.dms) and b"Zebras" not in b"".join((await export(table)).values())
        await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
        page = (await export(table))["chronicle.html"]
        assert b"Zebras" in page and b"An attached picture" in page
        await verified(table)
        return seen


async def test_under_fog_nobody_outside_a_battle_learns_who_fought_it(tmp_path):
    one = await _under_fog(tmp_path / "one", "U1 attack Hive Gate; U3 mission Hive Gate", "")
    other = await _under_fog(tmp_path / "other", "", "U4 attack Hive Gate")
    assert_alike(one, other)
