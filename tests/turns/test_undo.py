import re
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.rules.freeform.game import Freeform
from bot.rules.kind import Next, Resolution, Secrets, side_audience
from bot.storage.models import RecordEntry
from tests.made_up_kinds import registered
from tests.table import HOUR, files


async def play(table, crown="", league="", first=None):
    await (first or table.alice).dm(f"{crown}\nready")
    await table.bob.dm(f"{league}\nready")


async def undo(table, how="Reopen"):
    return await table.mod.press(await table.mod.slash("turn undo"), how)


async def board(table):
    return (await table.spectator.press(table.posts(), "Board in words")).text


async def log_of(report):
    return next(data.decode() for name, data in (await files(report)).items() if name.endswith(".txt"))


def section(log, point):
    return next(part for part in log.split("\n== ") if point in part.split("\n")[0] and "d10=" in part)


async def test_reopening_twice_restores_everything_with_new_dice(war):
    assert "nothing to undo" in (await war.mod.slash("turn undo")).text
    start = await board(war)
    await play(war, "U1 attack P7", "U7 attack P2")
    stale, second = await war.mod.slash("turn undo"), await board(war)
    await play(war, "U2 attack P8")
    assert "moved on" in (await war.mod.press(stale, "Reopen")).text
    assert "Only this campaign's" in (await war.alice.slash("turn undo")).text
    await war.bob.dm("U9 attack Royal Arsenal")
    briefing = war.alice.dms[-1]

    await undo(war)
    assert await board(war) == second != start
    await undo(war)
    assert await board(war) == start
    assert "undid turn 2" in war.text() and "undid turn 1" in war.text() and "Dockers: destroy" not in war.text()
    assert "has closed" in (await war.alice.press(briefing, "Ready")).text
    assert "attack" not in await war.alice.dm("status")
    hashes = re.findall(r"seed hash `(\w+)`", war.text())
    assert len(set(hashes)) == len(hashes) == 5
    async with war.bot.services.undo._transactions.reading() as work:
        undos = await work.session.scalars(select(RecordEntry).where(RecordEntry.type == "undo"))
        assert [(row.entry["turn"], row.user_id) for row in undos] == [(2, war.mod.id), (1, war.mod.id)]


async def test_a_replay_has_the_same_dice_and_an_edit_leaves_other_battles_alone(war):
    await play(war, "U1 attack P7\nU2 defend", "U7 attack P2")
    await undo(war, "Replay")
    await war.wait(100 * HOUR)
    assert len(war.reports()) == 1
    button = war.posts()[-1]
    await war.mod.press(button, "Replay now")
    assert "has closed" in (await war.mod.press(button, "Replay now")).text
    await undo(war, "Replay")
    await war.mod.slash("mod edit", target="U2", field="place", value="rear")
    await war.mod.slash("turn resolve")
    first, same, edited = [await log_of(report) for report in war.reports()]
    assert section(first, "Saltmarsh") == section(same, "Saltmarsh") == section(edited, "Saltmarsh")
    assert section(first, "Fort Anvil") == section(same, "Fort Anvil") != section(edited, "Fort Anvil")
    assert "Replayed with the same" in war.reports()[-1].content


async def test_an_ended_war_comes_back_unless_its_channel_is_taken(war):
    await war.mod.slash("mod edit", target="war", field="turn limit", value="1")
    await play(war)
    assert "is over" in (await war.mod.slash("mod edit", target="U1", field="destroy")).text
    await undo(war, "Replay")
    await war.mod.slash("mod edit", target="war", field="turn limit", value="2")
    await war.mod.slash("turn resolve")
    assert "Turn 2 is open" in war.text()
    await play(war)
    question = await war.mod.slash("turn undo")
    await war.mod.slash("campaign create", name="Next")
    assert "Another campaign" in (await war.mod.press(question, "Reopen")).text


async def test_a_staged_turn_is_previewed_replayed_and_reopened_whole(table):
    await table.mod.slash("campaign create", name="Staged")
    await table.mod.slash("mod settings", pace="staged")
    await table.alice.slash("campaign join", side="Crown")
    await table.bob.slash("campaign join", side="League")
    await table.mod.slash("campaign start")
    crown = "U1 attack P7\nU2 attack P8"
    assert "⚔️" in (await table.mod.slash("turn preview", orders=crown)).text
    await play(table, crown)
    assert "must stay possible" in (await table.mod.slash("mod edit", target="U1", field="destroy")).text
    await table.mod.slash("mod edit", target="U1", field="name", value="Old Guard")
    await table.bob.dm("U7 reserve P8\nready")
    fought = await log_of(table.reports()[-1])
    await undo(table, "Replay")
    await table.mod.slash("turn resolve")
    assert section(await log_of(table.reports()[-1]), "Widow") == section(fought, "Widow")
    assert "Iron Column" in section(fought, "Widow")
    await undo(table)
    assert "attack Highcourt" in await table.bob.dm("U7 attack P1")


async def test_a_playing_moderator_needs_the_consent_of_those_who_played(table):
    await table.start(players=(table.mod, table.bob))
    await play(table, first=table.mod)
    assert "asked every other side" in (await undo(table)).text
    request = table.posts()[-1]
    for person in (table.mod, table.spectator):
        assert "Only a player who was asked" in (await person.press(request, "Agree")).text
    await table.bob.press(request, "Refuse")
    assert "settled" in (await table.bob.press(request, "Agree")).text

    for player in (None, table.alice):
        await (table.seat("League", player) if player else table.mod.slash("mod seat", side="League", computer=True))
        assert "asked every other side" in (await undo(table)).text
        assert "Only a player who was asked" in (await table.alice.press(table.posts(), "Agree")).text
    await table.mod.slash("campaign leave")
    await table.mod.slash("mod settings", add_moderator=table.spectator.member, remove_moderator=table.mod.member)
    asked = await table.spectator.press(await table.spectator.slash("turn undo"), "Reopen")
    assert "asked every other side" in asked.text
    request = table.posts()[-1]
    await table.mod.press(request, "Agree")
    assert "is undone" not in table.text()
    await table.bob.press(request, "Agree")
    assert "Turn 1 is undone" in table.text()


@pytest.mark.parametrize("war_is_over", [False, True])
async def test_a_waiting_request_follows_the_campaign_to_another_channel(table, war_is_over):
    await table.start(players=(table.mod, table.bob))
    if war_is_over:
        await table.mod.slash("mod edit", target="war", field="turn limit", value="1")
    await play(table, first=table.mod)
    await undo(table, "Replay")
    asked = table.posts()[-1].content
    table.channel = table.guild.create_text_channel("new")
    await table.mod.slash("mod move", campaign="Kessar")
    assert table.text().count(asked) == 1
    await table.bob.press(table.posts(), "Agree")
    assert "Turn 1 is undone" in table.text()


async def test_a_request_that_play_has_overtaken_stays_behind(table):
    await table.start(players=(table.mod, table.bob))
    await play(table, first=table.mod)
    await undo(table)
    await play(table, first=table.mod)
    table.channel = table.guild.create_text_channel("new")
    await table.mod.slash("mod move", campaign="Kessar")
    assert "Turn 3 is open" in table.text() and "wants to undo" not in table.text()


class Masquerade(Freeform):
    """Orders are secret until the end, which comes after two turns."""

    name = "masquerade"

    def situation(self, table):
        audiences = {side: side_audience(side) for side in range(len(table.sides))}
        return replace(super().situation(table), secrets=Secrets(audiences, seed=True, until_the_end=True))

    def resolve(self, table, orders, dice):
        done = super().resolve(table, orders, dice)
        return Resolution(done.state, done.events[:1], Next.END if table.turn == 2 else Next.TURN)


@pytest.fixture
async def masquerade():
    async with registered(Masquerade) as kind:
        yield kind


async def test_nothing_is_undone_once_secrets_are_published(masquerade, table):
    await table.start(kind=masquerade.name)
    await play(table, "poison the well")
    await undo(table, "Replay")
    await table.mod.slash("turn resolve")
    assert "Turn 2 is open" in table.text() and "poison" not in table.text()
    question = await table.mod.slash("turn undo")
    await play(table)
    for refusal in (await table.mod.press(question, "Reopen"), await table.mod.slash("turn undo")):
        assert "secrets have been published" in refusal.text
