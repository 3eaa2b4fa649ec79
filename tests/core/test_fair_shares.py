"""What one member can make the bot keep, or go on doing."""

import re

import pytest

from bot.rules import limits
from bot.rules.freeform import typed
from bot.rules.reading.submission import MOST_REFUSALS
from tests.exports import export
from tests.photos import picture
from tests.rebellions import second_month
from tests.table import MINUTE

JUNK = [("junk.txt", b"x y\n" * (limits.ORDERS_BYTES // 4 - 1))]
# As large, and still with more lines than a receipt lists, but quicker to read.
WIDE_JUNK = [("junk.txt", ((b"x y".ljust(63, b"y") + b"\n") * (limits.ORDERS_BYTES // 64))[:-4])]


@pytest.mark.parametrize(
    ("text", "attach"),
    [
        ("1st guards defnd", ()),
        ("wait, I'm not ready", ()),
        ("surrender", ()),
        ("", [("orders.png", b"\x89PNG\x00")]),
        ("U1 defend", JUNK),
    ],
    ids=["typo", "plea", "question", "picture", "too long"],
)
async def test_a_refused_message_after_ready_takes_the_side_out(war, text, attach):
    await war.alice.dm("1st guards attack Karst Pass\nready")
    assert ("You are not in" if "not ready" in text else "taken your side out") in await war.alice.dm(text, attach)
    await war.bob.dm("ready")
    await war.wait(20 * MINUTE)
    assert not war.reports()
    await war.alice.dm("ready")
    assert "1st Guards: attack Karst Pass" in war.reports()[0].content


@pytest.mark.parametrize("text", ["status", "👍", "roll 2d6", "1st guards attack Karst Pass"])
async def test_a_message_that_changes_nothing_leaves_the_side_in(war, text):
    await war.alice.dm("1st guards attack Karst Pass\nready")
    await war.alice.dm(text)
    await war.bob.dm("ready")
    assert war.reports()


async def test_junk_cannot_swell_the_record_and_a_side_has_room_again_next_turn(war):
    answers = []
    for junk in (JUNK, *[WIDE_JUNK] * 33):
        war.skip(3)
        answers.append(await war.alice.dm("", junk))
    assert "more than I can keep" not in answers[20] and "more than I can keep" in answers[-1]
    await war.mod.slash("turn resolve", force=True)
    record = (await export(war))["record.json"]
    assert len(record) < 2.2 * limits.MIB and record.count(b'"reason"') <= len(answers) * MOST_REFUSALS
    assert "✅" in await war.alice.dm("U1 attack Saltmarsh")


async def test_held_messages_have_a_pace_and_a_size(war):
    await war.start(war.guild.create_text_channel("second"), name="Second")
    answers = [await war.alice.dm(f"U1 attack P{5 + number % 2}") for number in range(limits.SUBMISSIONS_A_MINUTE + 1)]
    assert "Which is that for?" in answers[-2] and "30 submissions a minute" in answers[-1]
    war.skip(2 * MINUTE)
    answers = [await war.alice.dm("", WIDE_JUNK) for _ in range(16)]
    assert "Which is that for?" in answers[-2] and "too many of your messages" in answers[-1]


async def test_the_computer_does_not_play_on_alone_for_ever(table, monkeypatch):
    monkeypatch.setattr("bot.services.clock.reminders._UNWATCHED_TURNS", 3)
    await table.mod.slash("campaign create", name="Kessar")
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    for _ in range(5):
        await table.wait(MINUTE + 1)
    assert len(table.reports()) == 3 and "played 3 turns alone" in table.text()
    await table.mod.slash("turn resume")
    await table.wait(MINUTE + 1)
    assert len(table.reports()) > 3


async def test_edits_cannot_take_a_war_past_what_its_record_can_hold(table):
    await second_month(table, computer=True)
    replies = []
    for _ in range(11):
        added = await table.mod.slash("mod edit", target="Side: Rebels", field="new fleet", value="1")
        fleet = re.search(r"F\d+", added.text)[0]
        replies.append((await table.mod.slash("mod edit", target=fleet, field="ships", value="5000")).text)
        if "Done" not in replies[-1]:
            break
    assert "Done" in replies[0] and "50,000" in replies[-1]


async def test_one_player_uses_up_only_their_own_letters_pictures_and_gifts(table, monkeypatch):
    for module, name in ((limits, "LETTERS_A_TURN"), (limits, "FILES_A_MINUTE"), (typed, "GIFTS_A_TURN")):
        monkeypatch.setattr(module, name, 1)
    await table.start(kind="freeform")
    await table.mod.slash("mod edit", target="Every side", field="gold", value="40")

    async def refusals(person, to):
        answers = (
            await person.dm(f"To {to}: are you well?"),
            await person.dm("", [("route.png", picture())]),
            (await person.slash("sheet give", to=to, counter="gold", amount=1)).text,
        )
        return re.findall("letters a turn|files a minute|gifts in a turn", " ".join(answers))

    assert not await refusals(table.alice, "League")
    assert await refusals(table.alice, "League") == ["letters a turn", "files a minute", "gifts in a turn"]
    assert not await refusals(table.bob, "Crown")
    await table.mod.slash("turn resolve", force=True)
    await table.mod.slash("turn open")
    table.skip(2 * MINUTE)
    assert not await refusals(table.alice, "League")
