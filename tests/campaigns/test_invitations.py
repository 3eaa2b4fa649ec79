"""Nobody is seated, or given a teammate, without agreeing to it."""

import re

import discord
import pytest

from tests.table import HOUR, labels


def deadline(table):
    """Hours from now to the last deadline that the channel was told."""
    return (int(re.findall(r"<t:(\d+):F>", table.text())[-1]) - discord.utils.utcnow().timestamp()) / HOUR


async def namesake(war, name="Kessar"):
    """Alice makes a second campaign, where Bob cannot see it, and invites him."""
    hidden = war.guild.create_text_channel("hidden")
    await war.alice.slash("campaign create", hidden, name=name)
    await war.alice.slash("mod seat", hidden, side="League", player=war.bob.member)
    return hidden


async def test_nothing_happens_and_no_dm_is_sent_until_the_invited_person_accepts(war):
    before = len(war.bob.dms)
    hidden = await namesake(war)
    assert "Only the person who was invited" in (await war.alice.press(war.posts(hidden), "Accept")).text
    await war.alice.slash("campaign join", hidden, side="League")
    await war.alice.press(await war.alice.slash("campaign start", hidden), "Start, with the computer playing")
    assert len(war.bob.dms) == before
    assert "✅" in await war.bob.dm("U7 attack Highcourt")
    assert "attack Highcourt" not in war.alice.dms_since(0).split("League, turn 1")[0]


@pytest.mark.parametrize("name", ["Kessar", "Kessar.", "Кеssаr"])
async def test_campaigns_with_like_names_can_be_told_apart_and_left_by_dm(war, name):
    hidden = await namesake(war, name)
    await war.bob.press(war.posts(hidden), "Accept")
    await war.alice.slash("campaign join", hidden, side="League")
    await war.bob.press(war.posts(hidden), "Let them in")
    await war.alice.press(await war.alice.slash("campaign start", hidden), "Start, with the computer playing")

    asked = await war.bob.dm("U7 attack Highcourt")
    assert labels(war.bob.dms[-1]) == ["1. Kessar: League, turn 1", f"2. {name}: League, turn 1"]
    assert f"1. **Kessar** in <#{war.channel.id}>\n" in asked
    assert f"in <#{hidden.id}>, shared with {war.alice.mention}" in asked

    await war.bob.dm("Leave")
    assert "You have left" in (await war.bob.press(war.bob.dms, f"2. Leave {name}")).text
    assert "✅" in await war.bob.dm("U7 attack Highcourt")


async def test_an_invitation_can_be_declined_taken_back_or_overtaken_by_another(war):
    carol, invitations = war.person("carol"), []
    for person in (carol, war.spectator):
        await war.mod.slash("mod seat", side="League", player=person.member)
        invitations.append(war.posts()[-1])
    assert f"in place of {war.bob.mention}" in invitations[0].content
    assert "answered or taken back" in (await carol.press(invitations[0], "Accept")).text
    assert "Only the person" in (await carol.press(invitations[1], "Decline")).text
    await war.mod.press(invitations[1], "Decline")
    assert "answered or taken back" in (await war.spectator.press(invitations[1], "Accept")).text
    assert "✅" in await war.bob.dm("U7 attack Highcourt")


async def test_an_old_invitation_unseats_nobody_who_came_after_it(war):
    carol = war.person("carol")
    await war.mod.slash("mod seat", side="League", player=war.spectator.member)
    await war.bob.slash("campaign leave")
    await carol.slash("campaign join", side="League")
    assert "asked them to let you in" in (await war.spectator.press(war.posts(), "Accept")).text
    await carol.dm("U7 attack Highcourt")
    assert "Highcourt" not in war.spectator.dms_since(0)


async def test_a_moderator_cannot_make_himself_his_enemys_teammate(table):
    await table.start(players=(table.mod, table.bob))
    await table.mod.slash("mod seat", side="League", player=table.mod.member, teammate=True)
    await table.mod.press(table.posts(), "Accept")
    assert "Only a player of League" in (await table.mod.press(table.posts(), "Let them in")).text
    await table.mod.slash("turn resolve", force=True)
    before = len(table.mod.dms)
    await table.bob.dm("U7 attack Highcourt")
    assert not table.mod.dms_since(before)


async def test_a_side_is_told_by_dm_when_it_gains_a_teammate(table):
    await table.start(players=(table.alice, table.bob))
    await table.seat("League", table.spectator, let_in_by=table.bob)
    await table.seat("League", table.alice, let_in_by=table.bob)
    assert table.bob.dms_since(0).count("You now share") == 1
    await table.mod.slash("turn resolve", force=True)
    for reader, other in ((table.bob, table.spectator), (table.spectator, table.bob), (table.bob, table.alice)):
        assert re.search(f"You now share .* with .*{other.mention}", reader.dms_since(0))


async def test_an_invitation_follows_the_campaign_to_another_channel(war):
    await war.mod.slash("mod seat", side="League", player=war.spectator.member)
    war.channel = war.guild.create_text_channel("new")
    await war.mod.slash("mod move", campaign="Kessar")
    assert "You play" in (await war.spectator.press(war.posts(), "Accept")).text


@pytest.mark.parametrize("how", ["invited", "joins", "paused"])
async def test_a_substitute_is_not_in_and_gets_a_quarter_of_a_turn(war, how):
    await war.bob.dm("U7 attack Highcourt\nready")
    await war.wait(47 * HOUR)
    if how == "joins":
        await war.bob.slash("campaign leave")
        await war.spectator.slash("campaign join", side="League")
    else:
        if how == "paused":
            await war.mod.slash("turn pause")
            await war.wait(20 * HOUR)
        await war.seat("League", war.spectator)
        await war.mod.slash("turn resume")
    await war.alice.dm("ready")
    assert not war.reports() and deadline(war) == pytest.approx(12, abs=0.1)
    await war.spectator.dm("ready")
    assert "attack Highcourt" in war.reports()[0].content


async def test_leaving_and_coming_back_does_not_put_the_deadline_off(war):
    await war.wait(47 * HOUR)
    await war.bob.slash("campaign leave")
    await war.bob.slash("campaign join", side="League")
    assert deadline(war) == pytest.approx(1, abs=0.1)
