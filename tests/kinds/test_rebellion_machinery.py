"""What the shared machinery does for a kind with hidden state, and with a first turn of two whole windows."""

import json
import re

import pytest

from tests.exports import export
from tests.rebellions import begin, edit, raise_the_net, record_of, resolve, second_month, surrender
from tests.record.test_record import verdict_on
from tests.table import HOUR, MINUTE, files, labels


@pytest.fixture
async def rising(table):
    """Month 2, with a fleet that only the Government knows of."""
    await second_month(table)
    await edit(table, "Side: Government", "new fleet", "9")
    return table


async def pictures(messages):
    return [data for message in messages for name, data in (await files(message)).items() if not name.endswith(".txt")]


async def test_the_first_attacks_get_a_whole_turn_with_its_own_reminders_and_grace(table):
    await begin(table, computer=True)
    await table.mod.slash("mod settings", grace="1h")
    for windows in (1, 2):
        await table.wait(48 * HOUR + MINUTE)
        assert len(table.reports()) == windows - 1
        assert table.alice.dms_since(0).count("is not in for") == 2 * windows
        assert table.text().count("I will wait 1 hour more") == windows
        await table.wait(HOUR)
        assert len(table.reports()) == windows
    assert "I have paused the campaign" in table.text()


async def test_same_repeats_the_last_window_and_is_offered_only_with_something_to_repeat(table):
    await begin(table, computer=True)
    await table.alice.dm("training 1\nready")
    assert "Same as last turn" not in labels(table.alice.dms[-1])
    await table.alice.dm("F1 move Edge\nready")
    assert "✅ `F1`" in (await table.alice.press(table.alice.dms[-1], "Same as last turn")).text
    await table.alice.dm("clear\nF1 picket 1\nready")
    assert "Rebels, turn 3" in table.alice.dms_since(0)
    assert "Same as last turn" not in labels(table.alice.dms[-1])
    assert "Same as last turn" not in labels((await table.alice.slash("orders")).message)
    assert "None of last turn's orders" in await table.alice.dm("same")


async def test_the_government_is_told_to_wait_while_the_rebels_spend(table):
    await begin(table)
    assert "nothing to order" in await table.bob.dm("status")
    assert "nothing to order until I brief you" in await table.bob.dm("ready")
    held = table.bob.dms[-1]
    assert "Your part in turn 1 has not opened" in (await table.bob.press(held, "Use for turn 1?")).text
    await table.bob.dm("ready")
    held = table.bob.dms[-1]
    await table.alice.dm("ready")
    assert "You are in" in (await table.bob.press(held, "Use for turn 1?")).text


async def test_each_side_gets_its_own_report_and_map_and_the_last_shows_all(rising):
    posted, told = len(rising.posts()), len(rising.bob.dms)
    await resolve(rising)
    public, private = rising.posts()[posted:], rising.bob.dms[told:]
    assert "Seed `withheld` until the war ends" in rising.text()
    assert "Orders of Government" in rising.bob.dms_since(told)
    assert "Orders of Government" not in rising.text()
    assert len(await pictures(private)) == 1 and await pictures(private) != await pictures(public)
    assert await pictures(public) == await pictures(rising.alice.dms[-1:])
    for command, given in (("campaign board", {}), ("campaign history", {"turn": 2})):
        reply = await rising.bob.slash(command, **given)
        assert reply.private
        assert await pictures(reply.messages) == await pictures(private)

    await surrender(rising)
    for shown in ("Orders of Government", "Strike Fleet", "secrets and seed are now in"):
        assert shown in rising.text()
    assert re.search(r"Seed `\w{64}`\n", rising.text())


async def test_a_proxy_can_order_only_the_fleets_that_its_moderator_knows_of(rising):
    blind = (await rising.mod.slash("mod proxy", side="Government", orders="all hold")).text
    assert "nothing changed" in blind
    assert "hidden from you" in blind
    await raise_the_net(rising)
    assert "hold at Meridian" in (await rising.mod.slash("mod proxy", side="Government", orders="all hold")).text


async def test_a_peek_at_the_government_is_posted_recorded_and_waited_for(table):
    await second_month(table, computer=True)
    await table.seat("Government", table.mod)
    assert f"{table.mod.mention} plays Government. They can see its secrets." in table.text()
    await table.mod.slash("campaign leave")
    assert "Strike Fleet" not in (await table.mod.slash("campaign board")).text
    await table.mod.slash("mod seat", side="Government", computer=True)
    await table.seat("Rebels", table.mod)
    await table.alice.press(table.posts(), "Agree")
    assert "will play Rebels from the next turn" in table.text()
    assert "You hold no side" in (await table.mod.slash("orders")).text
    await resolve(table)
    record = (await table.spectator.slash("campaign record")).text
    assert f"{table.mod.mention} plays Government" in record
    for text in (record, table.text()):
        assert f"{table.mod.mention} now plays Rebels. They have played Government" in text


@pytest.mark.parametrize("asks_first", [True, False])
async def test_an_undo_is_no_way_round_the_wait(table, asks_first):
    async def ask():
        await table.seat("Rebels", table.spectator, let_in_by=table.alice)

    await second_month(table, computer=True)
    await table.seat("Government", table.spectator)
    await table.spectator.slash("campaign leave")
    if asks_first:
        await ask()
    question = await table.mod.slash("turn undo")
    assert "cannot be unlearned" in question.text
    await table.mod.press(question, "Reopen")
    if not asks_first:
        await ask()
    await resolve(table, 2)
    assert "You hold no side" in (await table.spectator.slash("orders")).text
    await resolve(table)
    assert "Rebels, turn 3" in (await table.spectator.slash("orders")).text


async def test_a_won_war_imports_whole_and_cannot_be_undone(rising):
    there = rising.guild.create_text_channel("there")
    await rising.bob.dm("all move Concord")
    await resolve(rising)
    refusal = await rising.mod.slash("mod import", there, file=("r.json", (await export(rising))["record.json"]))
    assert "only when it is over" in refusal.text
    await surrender(rising)
    ended = (await export(rising))["record.json"]
    assert "Its war is over" in (await rising.mod.slash("mod import", there, file=("r.json", ended))).text
    assert "every hash matches" in rising.text(there)
    again = (await export(rising, there))["record.json"]
    assert json.loads(again)["links"][:-1] == json.loads(ended)["links"]
    assert not verdict_on(again).not_replayed
    for channel in (None, there):
        assert "move to Concord" in (await rising.alice.slash("campaign history", channel, turn=2)).text
        assert "secrets have been published" in (await rising.mod.slash("turn undo", channel)).text


async def test_ending_in_mid_war_publishes_past_turns_and_never_the_open_one(rising):
    await rising.bob.dm("all move Concord")
    await resolve(rising)
    await rising.bob.dm("all move bASTION")
    question = await rising.mod.slash("mod end")
    assert "are published" in question.text
    await rising.mod.press(question, "End the campaign")
    history = (await rising.spectator.slash("campaign history", turn=2)).text
    assert "move to Concord" in history
    assert "withheld" not in history
    ended = (await export(rising))["record.json"]
    assert b"bASTION" not in ended
    assert not verdict_on(ended).not_replayed
    assert "secrets have been published" in (await rising.mod.slash("turn undo")).text

    await rising.mod.slash("mod import", file=("r.json", ended))
    await rising.alice.slash("campaign join", side="Rebels")
    await rising.mod.slash("campaign start")
    await resolve(rising)
    later = await record_of(rising)
    assert "state" not in later["links"][-1]
    assert "seed" not in later["links"][-1]["reveal"]
    assert [gap.what for gap in verdict_on(json.dumps(later).encode()).gaps] == ["Turn 3"]


@pytest.mark.parametrize(("command", "given"), [("campaign board", {}), ("campaign history", {"turn": 2})])
async def test_once_the_secrets_are_published_everyone_sees_the_whole_board(rising, command, given):
    async def map_for(person):
        return await pictures((await person.slash(command, **given)).messages)

    await resolve(rising)
    whole = await map_for(rising.bob)
    assert await map_for(rising.spectator) != whole
    await rising.mod.press(await rising.mod.slash("mod end"), "End the campaign")
    assert await map_for(rising.spectator) == await map_for(rising.alice) == whole
