"""Edits, previews, proxy orders and substitutes."""

from datetime import timedelta

from bot.services.orders.sorting import Incoming
from tests.table import HOUR, MINUTE, open_table


async def test_an_edit_takes_ready_back_and_returns_orders_for_good(war):
    first = await war.alice.send("U1 attack Saltmarsh\nU2 attack Karst Pass")
    await war.wait(MINUTE)
    await war.alice.dm("ready")
    assert await war.alice.suggestions("mod edit", "target") == []
    assert "Only this campaign's" in (await war.alice.slash("mod edit", target="U5", field="destroy")).text
    (label,) = await war.mod.suggestions("mod edit", "target", "salt")
    assert "holder" in await war.mod.suggestions("mod edit", "field", target=label)

    seen = len(war.alice.dms)
    done = await war.mod.slash("mod edit", target=label, field="holder", value="crown")
    assert done.private and "was League, and is now Crown" in done.text
    assert "U1 1st Guards: attack Saltmarsh" in war.alice.dms_since(seen)
    assert "say ready again" in war.bob.dms[-1].content
    await war.bob.dm("ready")

    late = Incoming(first.id + 1, war.alice.id, first.created_at + timedelta(seconds=1), None, "U3 recover")
    with war.env._bot_scope():
        await war.bot.services.inbox.receive(late)
    await war.wait(HOUR)
    assert not war.reports()
    await war.mod.slash("mod edit", target="Crown", field="reinforce", value="two artillery, named Big Guns")
    await war.alice.dm("big guns attack P5\nready")
    await war.bob.dm("ready")
    report = war.reports()[0].content
    assert "3rd Lancers and Big Guns v Free Brigade" in report
    assert "7th Guards: recover" in report and "attack Saltmarsh" not in report


async def test_what_the_moderator_sees_is_the_same_whatever_was_ordered(tmp_path):
    seen = []
    for number, orders in enumerate(("U1 attack Saltmarsh\nU2 attack P5", "U3 recover")):
        (folder := tmp_path / str(number)).mkdir()
        async with open_table(folder) as table:
            await table.start()
            await table.alice.dm(orders)
            before, dms = len(table.posts()), len(table.bob.dms)
            answers = [
                await table.mod.slash("turn preview", orders="U5 attack Fort Anvil; Crown: rest defend; U9 dance"),
                await table.mod.slash("mod edit", target="U1", field="readiness", value="spent"),
                await table.mod.slash("mod proxy", side="Crown", orders="U4 attack P8; U1 attack P5"),
            ]
            assert all(answer.private for answer in answers)
            assert "Free Brigade: attack Fort Anvil" in answers[0].text and "dance" in answers[0].text
            assert "attack" not in await table.bob.dm("status")
            posts = [post.content for post in table.posts()[before:]]
            seen.append(([answer.text for answer in answers], posts, table.bob.dms[dms].content))
    assert seen[0] == seen[1]


async def test_a_side_can_be_taken_out_and_put_back(war):
    await war.mod.slash("mod edit", target="League", field="out")
    assert "nothing to order now" in war.bob.dms[-1].content
    await war.mod.slash("mod edit", target="League", field="back in")
    assert "attack Highcourt" in await war.bob.dm("U5 attack P1")
    await war.mod.slash("mod edit", target="League", field="out")
    await war.alice.dm("ready")
    assert "Crown wins" in war.reports()[0].content


async def test_an_edit_waits_for_dms_sent_in_an_outage(war):
    async with war.bot_down():
        await war.alice.send("ready")
        war.fail("GET", f"/channels/{war.alice.dm_channel.id}/messages", 429, times=None)
    assert "still reading" in (await war.mod.slash("mod edit", target="U1", field="destroy")).text
    assert "still reading" in (await war.mod.slash("mod proxy", side="Crown", orders="all recover")).text


async def test_proxy_orders_replace_the_set_and_can_be_overwritten(war):
    await war.alice.dm("U1 attack Saltmarsh\nU2 recover\nready")
    assert "nothing changed" in (await war.mod.slash("mod proxy", side="Crown", orders="dance")).text
    assert "Only this campaign's" in (await war.bob.slash("mod proxy", side="Crown", orders="all recover")).text
    box, stale = [await war.mod.slash("mod proxy", side="crown") for _ in range(2)]
    receipt = await war.mod.member.submit_modal(box.result, {"text": "U3 attack P8\nU4 attack P8"})
    assert "U3 7th Guards: attack Widow" in receipt.response.content
    assert "The moderator entered these orders" in war.alice.dms[-1].content
    assert "by proxy" in war.text() and "attack" not in war.text()
    await war.bob.dm("ready")
    assert not war.reports()
    await war.alice.dm("U4 defend\nready")
    report = war.reports()[0].content
    assert "7th Guards: attack Widow" in report
    assert "Own: attack" not in report and "attack Saltmarsh" not in report
    assert "has closed" in (await war.mod.member.submit_modal(stale.result, {"text": "all recover"})).response.content


async def test_a_substitute_is_briefed_and_sees_no_earlier_order(war):
    carol, sent = war.person("carol"), await war.alice.send("U1 attack Widow's Ridge\nU2 recover")
    await war.seat("Crown", carol)
    assert "Crown, turn 1" in carol.dms_since(0)
    assert "no longer play in Kessar" in await war.alice.dm("status")
    assert "no longer hold" in await war.alice.edit(sent, "U1 recover")
    assert "no side" in (await war.alice.press(war.alice.dms, "Ready")).text
    await war.mod.slash("mod edit", target="U2", field="destroy")
    await carol.dm("status")
    assert "attack Widow" not in carol.dms_since(1) and "U2:" not in carol.dms_since(1)
    await war.mod.slash("mod seat", side="League", computer=True)
    await carol.dm("ready")
    assert "1st Guards: attack Widow" in war.reports()[0].content
