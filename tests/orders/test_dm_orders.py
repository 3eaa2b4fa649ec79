"""Orders by DM: what is taken, and what the player is told."""

import pytest

from tests.table import labels

IN, NOT_IN = "**You are in.**", "**You are not in"
LIMIT = 64 * 1024


async def resolve(table):
    await table.mod.slash("turn resolve", force=True)
    return table.reports()[-1].content


async def test_a_receipt_shows_what_was_understood_refused_and_left_to_default(war):
    receipt = await war.alice.dm("1st Guards attack Saltmarsh\nLancers attack Saltmash")
    assert "✅ `U1` 1st Guards: **attack Saltmarsh**" in receipt
    assert 'Not taken: "Lancers attack Saltmash"' in receipt
    assert "`U2` 3rd Lancers: defend Fort Anvil" in receipt.split("by default")[1]


async def test_orders_merge_unit_by_unit(war):
    await war.alice.dm("U1 attack P7\nU2 attack P7")
    await war.alice.dm("U2 recover")
    report = await resolve(war)
    assert "1st Guards: attack Saltmarsh" in report
    assert "3rd Lancers: recover" in report


async def test_a_file_is_read_with_the_text_beside_it(war):
    receipt = await war.alice.dm("ready", [("message.txt", "\ufeffU1 attack P7\r\nU3 reserve São Telmo".encode())])
    assert receipt.count("✅") == 2
    assert IN in receipt


async def test_a_file_of_exactly_the_limit_is_read(war):
    assert "**attack Saltmarsh**" in await war.alice.dm(attach=[("orders.txt", b"U1 attack P7".ljust(LIMIT, b"\n"))])


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("orders.txt", b"U1 attack P7".ljust(LIMIT + 1), "64 KiB"),
        ("orders.txt", "U3 reserve São Telmo".encode("cp1252"), "UTF-8"),
        ("orders.txt", "U1 attack P7".encode("utf-16-le"), "UTF-8"),
        ("map.png", b"\x89PNG\r\n\x1a\n".ljust(2 * LIMIT, b"\0"), "is a picture"),
    ],
    ids=["too large", "cp1252", "utf-16", "picture"],
)
async def test_an_unreadable_file_is_refused_and_the_typed_orders_survive(war, name, data, reason):
    receipt = await war.alice.dm("U2 recover\nready", [(name, data)])
    assert reason in receipt
    assert receipt.count("✅") == 1
    assert NOT_IN in receipt


async def test_ready_and_unready(war):
    assert IN in await war.alice.dm("Ready!")
    assert NOT_IN in await war.alice.dm("unready")
    await war.bob.dm("ready")
    assert not war.reports()
    await war.alice.dm("ready")
    assert len(war.reports()) == 1


async def test_ready_beside_a_refused_line_is_not_taken(war):
    await war.bob.dm("ready")
    assert "did not take your ready" in await war.alice.dm("U1 dance\nready")
    assert not war.reports()


async def test_status_shows_the_orders_and_clear_drops_them(war):
    await war.alice.dm("U1 attack P7\nready")
    status = await war.alice.dm("status")
    assert "**attack Saltmarsh**" in status
    assert IN in status
    cleared = await war.alice.dm("clear")
    assert "Saltmarsh" not in cleared
    assert NOT_IN in cleared


async def test_same_repeats_last_turn(war):
    assert "no orders from last turn" in await war.alice.dm("same")
    await war.alice.dm("U3 recover")
    await resolve(war)
    assert "✅ `U3` 7th Guards: **recover**" in await war.alice.dm("same")


async def test_help_is_answered_alone_among_orders_and_in_an_edit(war):
    assert "## Warturn" in await war.alice.dm("help")
    answer = await war.alice.dm("U1 attack P7\nhelp")
    assert "## Warturn" in answer
    assert "**attack Saltmarsh**" in answer
    message = await war.alice.send("U2 recover")
    assert "## Warturn" in await war.alice.edit(message, "U2 recover\nhelp")


async def test_a_word_counts_only_alone_on_a_line(war):
    await war.alice.dm("U1 attack P7")
    for line in ("I am not sure I am ready", "ready?", "clear the ridge", "same as Bob", "help U2", "status of U1"):
        receipt = await war.alice.dm(line)
        assert "Not taken" in receipt
        assert "**attack Saltmarsh**" in receipt
        assert NOT_IN in receipt


async def test_every_dm_gets_an_answer(table):
    assert "not playing" in await table.spectator.dm("hello")
    assert "## Warturn" in await table.spectator.dm("help")
    await table.mod.slash("campaign create", name="Kessar")
    await table.alice.slash("campaign join", side="Crown")
    await table.bob.slash("campaign join", side="League")
    assert "has not started" in await table.alice.dm("U1 attack P7")
    await table.mod.slash("campaign start")
    assert "no orders" in await table.alice.dm("👍")
    assert "no orders" in await table.alice.dm(attach=[("empty.txt", b"")])
    await table.alice.dm("surrender confirm")
    await resolve(table)
    assert "is over" in await table.alice.dm("U1 attack P7")


async def test_text_that_cannot_be_encoded_is_answered(war):
    assert "**attack Saltmarsh**" in await war.alice.dm("U1 attack P7\nU2 \ud83d")


async def test_surrender_needs_its_confirmation(war):
    assert "until you confirm" in await war.alice.dm("surrender")
    assert "surrender" not in (await resolve(war)).lower()
    assert "closed" in (await war.alice.press(war.alice.dms, "Confirm")).text
    await war.alice.dm("surrender")
    assert "You surrender" in (await war.alice.press(war.alice.dms, "Confirm")).text
    assert "surrender" in (await resolve(war)).lower()
    assert "is over" in await war.bob.dm("status")


async def test_an_edit_applies_only_its_changed_lines(war):
    message = await war.alice.send("U1 attack P7\nU2 attack P7")
    await war.alice.dm("U1 recover")
    assert (await war.alice.edit(message, "U1 attack P7\nU2 attack P8")).count("✅") == 1
    report = await resolve(war)
    assert "1st Guards: recover" in report
    assert "3rd Lancers: attack Widow's Ridge" in report


async def test_an_edit_belongs_to_the_turn_of_its_original(war):
    message = await war.alice.send("U3 recover")
    await resolve(war)
    assert "turn 1, which has closed" in await war.alice.edit(message, "U3 attack P7")
    assert "Saltmarsh" not in await war.alice.dm("status")


async def test_an_edit_of_a_message_that_was_not_saved_reads_its_file(war):
    for _ in range(30):
        await war.alice.send("U3 recover")
    message = await war.alice.send("U2 recover", [("orders.txt", b"U1 attack P7")])
    await war.wait(60)
    assert "**attack Saltmarsh**" in await war.alice.edit(message, "U2 defend")


async def test_deleting_a_line_or_a_message_changes_nothing(war):
    message = await war.alice.send("U1 attack P7\nU2 recover")
    assert "changes nothing" in await war.alice.edit(message, "U2 recover")
    await war.alice.member.user.delete(message)
    report = await resolve(war)
    assert "1st Guards: attack Saltmarsh" in report
    assert "3rd Lancers: recover" in report


async def test_thirty_submissions_a_minute(war):
    for _ in range(30):
        assert "✅" in await war.alice.dm("U1 recover")
    assert "30 submissions a minute" in await war.alice.dm("U1 attack P7")
    assert "**recover**" in await war.alice.dm("status")
    assert "✅" in await war.bob.dm("U5 recover")
    await war.wait(60)
    assert "**attack Saltmarsh**" in await war.alice.dm("U1 attack P7")


async def test_a_player_in_two_campaigns_is_asked_which(war):
    other = war.guild.create_text_channel("other")
    await war.start(other, name="Second")
    assert "Which is that for?" in await war.alice.dm(attach=[("orders.txt", b"U1 attack P7")])
    asked = war.alice.dms[-1]
    assert labels(asked) == ["Kessar: Crown, turn 1", "Second: Crown, turn 1"]
    await war.restart()
    assert "**attack Saltmarsh**" in (await war.alice.press(asked, "Second: Crown, turn 1")).text
    first, second = (await war.alice.dm("status")).split("· Second")
    assert "Saltmarsh" not in first
    assert "Saltmarsh" in second


async def test_choosing_a_campaign_late_does_not_override_newer_orders(war):
    await war.start(war.guild.create_text_channel("other"), name="Second")
    await war.alice.dm("U1 attack P7")
    older = war.alice.dms[-1]
    await war.wait(5)
    await war.alice.dm("U1 recover")
    await war.alice.press(war.alice.dms[-1], "Kessar: Crown, turn 1")
    assert "that one stands" in (await war.alice.press(older, "Kessar: Crown, turn 1")).text
    assert "1st Guards: recover" in await resolve(war)


async def test_a_dm_that_starts_with_roll_is_dice_for_anyone(war):
    assert "**7**" in await war.spectator.dm("Roll 7d1")
    await war.alice.dm("all defend")
    assert "Not taken" not in await war.alice.dm("roll 2d6")
    assert "count as in" in await war.alice.dm("status")


async def test_a_roll_among_orders_is_rolled_once(war):
    message = await war.alice.send("roll 7d1\nU1 recover")
    assert ["7d1" in war.alice.dms[-2].content, "**recover**" in war.alice.dms[-1].content] == [True, True]
    edited = await war.alice.edit(message, "roll 7d1\nU1 reserve")
    assert "**reserve in Heartland**" in edited
    assert "7d1" not in edited


async def test_half_an_emoji_in_a_form_or_a_command_loses_nothing(war):
    box = await war.alice.press(await war.alice.slash("orders"), "Type orders")
    assert "attack Saltmarsh" in (await war.alice.fill_in(box, "U1 attack P7\nU2 \ud83d")).text
    assert "for luck" in (await war.alice.slash("roll", dice="1d6 for luck \ud83d")).text
