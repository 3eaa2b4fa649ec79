"""Letters reach their readers once, touch no order, and leave no trace for anyone else."""

import re
import tempfile

from bot.rules import limits
from tests.exports import export
from tests.photos import colours, picture
from tests.privacy.test_privacy import erase, holding, rows
from tests.table import labels, open_table
from tests.two_worlds import assert_alike, everything_shown

SIDES = ("Sweden", "Denmark", "Russia")


async def nations(table):
    await table.start(kind="freeform", sides=SIDES, players=(table.alice, table.bob, table.spectator))
    return table.mod, table.alice, table.bob, table.spectator


async def test_a_letter_arrives_once_and_is_answered_refused_and_erased(table):
    mod, alice, bob, _ = await nations(table)
    await alice.dm("Dig in\nready")
    sent = await alice.send("To Denmark: zebra, shall we?", [("plan.png", picture())])
    assert "a letter, not an order" in alice.dms[-1].content and await colours(bob.dms) == ["red"]
    assert "changed nothing" in await alice.edit(sent, "To Russia: zebra?")
    async with table.bot_down():
        await alice.send("Umpire, can my zebra cross the river?")
    assert (bob.dms_since(0).count("zebra"), mod.dms_since(0).count("zebra")) == (1, 1)
    assert "You are in" in await alice.dm("status") and len(rows(table)["submissions"]) == 1
    await bob.fill_in(await bob.press(bob.dms, "Reply"), "Gladly")
    await mod.fill_in(await mod.press(mod.dms, "Reply"), "It can")
    assert "Gladly" in alice.dms[-2].content and "It can" in alice.dms[-1].content
    async with table.bot_down():
        await mod.send("To Sweden: but not in winter")
    assert "not in winter" in alice.dms[-1].content
    assert await colours((await bob.slash("letters")).messages) == ["red"]
    await bob.press(bob.dms, "Refuse their letters")
    assert "did not reach **Denmark**" in (await alice.slash("letter", to="All", text="Anyone?")).text
    answers = [await alice.dm("To Russia: hello") for _ in range(limits.LETTERS_A_MINUTE)]
    assert "letters a minute" in answers[-1]
    assert "1 file" in (await alice.slash("privacy")).text
    table.fail("POST", f"/channels/{mod.dm_channel.id}/messages", 503)
    table.skip(120)
    await alice.dm("GM: one more zebra?")
    await erase(alice)
    assert not (holding(table, "zebra") or holding(table, alice.id) or rows(table)["file_bytes"])


async def test_a_doubtful_dm_waits_for_its_writer_and_loses_nothing(table):
    _, alice, bob, carol = await nations(table)
    assert "Not sent or saved" in await alice.dm("To Denmark: all we have") and "we have" not in bob.dms_since(0)
    assert "Not sent or saved" in await alice.dm("Burn Lund\nTo Denmark: peace?", [("route.png", picture())])
    asked = alice.dms[-1]
    assert "> Burn Lund\n> 📎 route" in (await alice.press(asked, "Send the letter, save the orders")).text
    assert "peace" in bob.dms[-1].content and "Lund" not in bob.dms_since(0) and not await colours(bob.dms)
    assert "It went to **Denmark**" in await alice.dm("To Denmark: the ford at dawn")
    await alice.dm("To Denmark: 3 armies")
    assert "2 messages saved" in (await alice.press(alice.dms, "Save as orders")).text
    await alice.dm("To the Tsar: your health")
    await alice.pick(alice.dms, "Russia")
    assert "your health" in carol.dms[-1].content
    await table.start(table.guild.create_text_channel("east"), name="East", kind="freeform", sides=SIDES[:2])
    await alice.dm("To Denmark: which war is this?")
    await alice.press(alice.dms, "East: Send to Denmark")
    assert "East" in bob.dms[-1].content and "which war" in bob.dms[-1].content


async def test_held_letters_are_passed_on_delayed_or_lost_unseen(war):
    mod, alice, bob = war.mod, war.alice, war.bob
    await mod.slash("mod settings", letters="held")
    posts, receipts = len(war.posts()), set()
    for word, label in (("otter", "Pass it on"), ("heron", "Delay a turn"), ("zebra", "Lose it")):
        receipts.add(await alice.dm(f"To League: {word}"))
        await mod.press(mod.dms, label)
    assert len(receipts) == 1 and len(war.posts()) == posts and "heron" not in bob.dms_since(0)
    await mod.slash("turn resolve", force=True)
    assert [word in bob.dms_since(0) for word in ("otter", "heron", "zebra")] == [True, True, False]
    assert "a letter from" not in (await alice.slash("campaign record")).text
    await mod.slash("mod settings", letters="off")
    assert "are off" in await alice.dm("To League: hello")
    await mod.press(await mod.slash("mod end"), "End the campaign")
    assert "lost a letter from Crown to League" in (await alice.slash("campaign record")).text
    assert b"otter" not in b"".join((await export(war)).values())


async def test_a_moderator_who_plays_reads_a_question_only_once_its_writer_agrees(table):
    await table.start(players=(table.alice, table.mod))
    assert "never played" in (await table.mod.slash("mod settings", letters="held")).text
    assert "plays **League**" in await table.alice.dm("Umpire: can a zebra swim?")
    assert "zebra" not in table.mod.dms_since(0) + (await table.mod.slash("letters")).text
    assert labels(table.alice.dms[-1]) == ["Send it anyway", "Cancel"]
    await table.alice.press(table.alice.dms, "Send it anyway")
    assert "zebra" in table.mod.dms[-1].content


async def _world(*, writes):
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(folder) as table:
            mod, alice, _, carol = await nations(table)
            if writes:
                await alice.dm("To Denmark: hello", [("plan.png", picture())])
                await alice.dm("", [("route.png", picture())])
            for person in (mod, carol):
                for command in ("letters", "campaign status", "campaign record", "campaign board", "campaign export"):
                    await person.slash(command)
            return [each[:3] for each in await everything_shown(table, (mod, carol), _timeless)]


def _timeless(data):
    return re.sub(rb"[0-9a-f]{64}|<t:\d+|T[\d:]{8}", b"#", data)


async def test_a_letter_and_a_sealed_picture_make_no_difference_to_anyone_else():
    assert_alike(await _world(writes=True), await _world(writes=False))


async def test_a_moderators_first_letter_is_read_back_after_an_outage(war):
    await war.mod.dm("help")
    async with war.bot_down():
        await war.mod.send("To Crown: the river is frozen")
    assert "frozen" in war.alice.dms[-1].content


async def test_discords_own_reply_to_a_letter_is_asked_about(table):
    mod, alice, bob, _ = await nations(table)

    async def reply(person, text, to):
        await person.member.user.send_dm(text, reference={"channel_id": person.dm_channel.id, "message_id": to.id})
        return person.dms[-1]

    await alice.dm("To Denmark: shall we both attack?")
    letter = bob.dms[-1]
    assert "Not sent or saved" in (await reply(bob, "Yes, at dawn", letter)).content
    await bob.press(bob.dms, "Send to Sweden")
    assert "Yes, at dawn" in alice.dms[-1].content and not rows(table)["submissions"]
    saved = await bob.press(await reply(bob, "Stay at home", letter), "Save as orders")
    assert "> Stay at home" in saved.text and "at home" not in alice.dms_since(0)
    assert "2 messages saved" in (await reply(bob, "Dig in", bob.dms[0])).content
    await alice.dm("Umpire, is the river frozen?")
    await mod.press(await reply(mod, "It is", mod.dms[-1]), "Send to Sweden")
    await alice.press(await reply(alice, "Thank you", alice.dms[-1]), "Send to the umpire")
    assert "Thank you" in mod.dms[-1].content
