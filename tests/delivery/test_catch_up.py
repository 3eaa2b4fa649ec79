"""DMs that were sent while the bot was not listening."""

from unittest.mock import Mock

import discord
import pytest
from sqlalchemy.exc import OperationalError

from tests.table import HOUR, MINUTE

ATTACK = "1st Guards: attack Saltmarsh"


def history_of(player):
    return f"/channels/{player.dm_channel.id}/messages"


async def use_up_the_lost_time(war, hours=48):
    """An outage gives back what was left of the turn. Until that has run out, nothing resolves."""
    assert "you get the lost time back" in war.text()
    await war.wait((hours - 1) * HOUR)
    assert not war.reports()
    await war.wait(HOUR + MINUTE)


@pytest.mark.parametrize("attach", [False, True], ids=["typed", "file"])
async def test_a_dm_counts_in_its_turn_across_the_deadline(war, attach):
    async with war.bot_down():
        await (war.alice.send(attach=[("orders.txt", b"U1 attack P7")]) if attach else war.alice.send("U1 attack P7"))
        war.skip(49 * HOUR)
    await use_up_the_lost_time(war)
    [report] = war.reports()
    assert ATTACK in report.content
    assert "✅ `U1`" in war.alice.dms_since(0)


async def test_an_edit_counts_in_its_turn_across_the_deadline(war):
    message = await war.alice.send("U1 recover")
    await war.wait(HOUR)
    async with war.bot_down():
        await war.alice.edit(message, "U1 attack P7")
        war.skip(49 * HOUR)
    await use_up_the_lost_time(war, 47)
    assert ATTACK in war.reports()[0].content


async def test_a_change_after_ready_is_read_before_the_turn_closes(war):
    await war.bob.dm("ready")
    async with war.bot_down():
        await war.alice.send("ready")
        war.skip(1)
        await war.alice.send("U1 attack P7")
    assert not war.reports()
    await war.alice.dm("ready")
    assert ATTACK in war.reports()[0].content


async def test_the_last_ready_closes_the_turn(war):
    await war.bob.dm("ready")
    async with war.bot_down():
        await war.alice.send("U1 attack P7\nready")
    assert ATTACK in war.reports()[0].content


async def test_nothing_is_answered_twice(war):
    await war.alice.dm("help")
    await war.alice.edit(await war.alice.send("U1 recover", [("orders.txt", b"U2 recover")]), "U1 attack P7")
    before = len(war.alice.dms)
    async with war.bot_down():
        await war.alice.send("U3 recover")
    await war.restart()
    await war.gateway("connect")
    assert len(war.alice.dms) == before + 1


@pytest.mark.parametrize("back", ["resumed", "connect"])
async def test_no_turn_closes_while_the_gateway_is_down(war, back):
    await war.gateway("disconnect")
    await war.wait(49 * HOUR)
    assert not war.reports()
    await war.gateway(back)
    await use_up_the_lost_time(war)
    assert len(war.reports()) == 1


async def test_unread_dms_hold_up_their_own_campaign_only(war):
    other = war.guild.create_text_channel("other")
    await war.start(other, name="Second", players=(war.person("carol"), war.person("dave")))
    war.fail("GET", history_of(war.alice), 500)
    async with war.bot_down():
        await war.alice.send("U1 attack P7")
        war.skip(49 * HOUR)
    assert "as soon as I have read" in (await war.mod.slash("turn resolve", force=True)).text
    await war.mod.slash("turn deadline", other, when="5m")
    await war.wait(10 * MINUTE)
    assert len(war.reports(other)) == 1
    assert not war.reports()
    tries = [each for each in war.env.http_requests if (each.method, each.path) == ("GET", history_of(war.alice))]
    assert 3 <= len(tries) <= 12
    war.stop_failing()
    await war.wait(15 * MINUTE)
    [report] = war.reports()
    assert ATTACK in report.content


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (404, 10003), (400, 50033)])
async def test_dms_that_can_never_be_read_hold_up_nothing(war, status, code):
    war.fail("GET", history_of(war.alice), status, code)
    async with war.bot_down():
        war.skip(49 * HOUR)
    await use_up_the_lost_time(war)
    assert len(war.reports()) == 1


async def test_a_file_that_fails_to_download_is_fetched_again_before_the_turn_closes(war, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", Mock(side_effect=ConnectionResetError))
    async with war.bot_down():
        await war.alice.send(attach=[("orders.txt", b"U1 attack P7")])
        war.skip(49 * HOUR)
    await war.mod.slash("turn deadline", when="1m")
    await war.wait(2 * MINUTE)
    assert not war.reports()
    monkeypatch.undo()
    await war.wait(5 * MINUTE)
    assert ATTACK in war.reports()[0].content


async def test_a_live_file_that_fails_to_download_is_asked_for_again(war, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", Mock(side_effect=ConnectionResetError))
    assert "Send it again" in await war.alice.dm(attach=[("orders.txt", b"U1 attack P7")])


async def test_a_gap_that_opens_while_another_is_noted_is_noted_too(war, monkeypatch):
    gaps, marks = war.bot.services.missed_dms, []
    mark = gaps.mark

    async def interrupted():
        await mark()
        marks.append(True)
        if len(marks) == 1:
            war.bot.jobs.dms_missed()

    monkeypatch.setattr(gaps, "mark", interrupted)
    await war.gateway("connect")
    assert len(marks) == 2


@pytest.mark.expects_faults
async def test_a_dm_that_could_not_be_stored_is_read_back(war, monkeypatch):
    async def fail_once(message):
        monkeypatch.undo()
        raise OperationalError("", None, OSError("disk full"))

    monkeypatch.setattr(war.bot.services.inbox, "receive", fail_once)
    answers = await war.alice.dm("U1 attack P7")
    assert "could not store" in answers
    assert answers.count("**attack Saltmarsh**") == 1


@pytest.mark.expects_faults
async def test_a_reply_to_a_briefing_that_was_posted_but_never_recorded_counts(war, monkeypatch):
    sent = war.bot.services.outbox.sent

    async def cut_off(parcel, *arguments, **named):
        if parcel.type == "Briefing":
            raise OSError("the power went")
        return await sent(parcel, *arguments, **named)

    monkeypatch.setattr(war.bot.services.outbox, "sent", cut_off)
    await war.mod.slash("turn resolve", force=True)
    async with war.bot_down():
        await war.alice.send("U1 attack Saltmarsh")
        war.skip(600)
    assert "**attack Saltmarsh**" in war.alice.dms[-1].content
