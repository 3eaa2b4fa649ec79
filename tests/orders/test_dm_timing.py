"""When a side is in, and which turn a DM belongs to."""

import pytest

from tests.table import HOUR, MINUTE

ALL = "U1 attack P7\nrest recover"


@pytest.fixture
async def waiting(war):
    """Only Alice is awaited."""
    await war.bob.dm("ready")
    return war


async def closes_after_ten_minutes(table):
    await table.wait(10 * MINUTE - 1)
    early = table.reports()
    await table.wait(2)
    return not early and len(table.reports()) == 1


async def test_a_full_set_is_in_after_ten_minutes(waiting):
    assert "you count as in" in await waiting.alice.dm(ALL)
    assert await closes_after_ten_minutes(waiting)


async def test_a_change_starts_the_ten_minutes_again(waiting):
    await waiting.alice.dm(ALL)
    await waiting.wait(9 * MINUTE)
    await waiting.alice.dm("U1 attack P8")
    assert await closes_after_ten_minutes(waiting)


async def test_what_changes_nothing_leaves_the_ten_minutes_running(waiting):
    await waiting.alice.dm(ALL)
    await waiting.wait(9 * MINUTE)
    await waiting.alice.dm("status")
    await waiting.alice.dm("U1 attack P7")
    await waiting.restart()
    await waiting.wait(MINUTE + 1)
    assert len(waiting.reports()) == 1


@pytest.mark.parametrize(
    "messages",
    [
        ["U1 attack P7"],
        [f"{ALL}\nU2 dance"],
        [ALL, "U2 dance"],
        [ALL, "U2 dance", "status"],
        [ALL, "unready"],
        ["unready", ALL],
        [ALL, "clear"],
        [ALL, "surrender"],
        ["ready\nunready", ALL],
    ],
)
async def test_what_keeps_a_side_from_being_in(waiting, messages):
    for message in messages:
        await waiting.alice.dm(message)
    await waiting.wait(HOUR)
    assert not waiting.reports()


async def test_a_question_edited_in_does_not_excuse_a_refused_line(waiting):
    message = await waiting.alice.send(f"{ALL}\nU2 dance")
    await waiting.alice.edit(message, f"{ALL}\nU2 dance\nstatus")
    await waiting.wait(HOUR)
    assert not waiting.reports()


async def test_mending_a_refused_line_starts_the_ten_minutes(waiting):
    await waiting.alice.dm(f"{ALL}\nU2 dance")
    await waiting.wait(HOUR)
    await waiting.alice.dm("U2 defend")
    assert await closes_after_ten_minutes(waiting)


async def test_a_change_takes_ready_back_and_a_repeat_does_not(war):
    await war.alice.dm("U1 attack P7\nready")
    assert "**You are in.**" in await war.alice.dm("U1 attack P7")
    assert "not in yet" in await war.alice.dm("U1 attack P8")
    await war.bob.dm("ready")
    assert not war.reports()


async def test_saved_orders_count_at_the_deadline_without_ready(war):
    await war.alice.dm("U1 attack P7\nunready")
    await war.wait(48 * HOUR - 1)
    assert not war.reports()
    await war.wait(2)
    assert "1st Guards: attack Saltmarsh" in war.reports()[0].content


async def test_submissions_apply_in_timestamp_order(war):
    war.fail("GET", "/channels/*/messages", 500)
    async with war.bot_down():
        await war.alice.send("U1 attack P7\nU2 attack P7")
        war.skip(5)
    await war.alice.dm("U1 recover\nready")
    war.stop_failing()
    await war.wait(MINUTE)
    assert "A later message has changed U1" in war.alice.dms[-1].content
    await war.bob.dm("ready")
    assert "1st Guards: recover" in war.reports()[0].content
    assert "3rd Lancers: attack Saltmarsh" in war.reports()[0].content


async def test_an_event_that_arrives_again_is_taken_once(war):
    sent = await war.alice.send("U1 attack P7")
    await war.alice.dm("U1 recover")
    answers = len(war.alice.dms)
    again = await war.bot.get_partial_messageable(war.alice.dm_channel.id).fetch_message(sent.id)
    war.bot.dispatch("message", again)
    await war.env.settle()
    assert len(war.alice.dms) == answers
    assert "**recover**" in await war.alice.dm("status")


@pytest.fixture
async def held(war):
    """Alice wrote after turn 1 closed, and before her briefing for turn 2 arrived."""
    war.fail("POST", f"/channels/{war.alice.dm_channel.id}/messages", 500)
    await war.mod.slash("turn resolve", force=True)
    await war.alice.send("U1 attack P7")
    war.stop_failing()
    await war.wait(MINUTE)
    return war


async def test_a_dm_between_turns_is_kept_behind_a_button(held):
    answer, briefing = held.alice.dms[-2:]
    assert "Not saved yet" in answer.content
    assert "Crown, turn 2" in briefing.content
    assert "Saltmarsh" not in await held.alice.dm("status")
    assert "**attack Saltmarsh**" in (await held.alice.press(held.alice.dms, "Use for turn 2?")).text
    await held.mod.slash("turn resolve", force=True)
    assert "1st Guards: attack Saltmarsh" in held.reports()[1].content


async def test_the_button_asks_again_once_its_turn_has_passed(held):
    await held.mod.slash("turn resolve", force=True)
    again = await held.alice.press(held.alice.dms, "Use for turn 2?")
    assert "Saltmarsh" not in await held.alice.dm("status")
    assert "**attack Saltmarsh**" in (await held.alice.press(again, "Use for turn 3?")).text
