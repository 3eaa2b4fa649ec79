"""Orders that an unread line could qualify count only once their writer saves them."""

from tests.table import MINUTE, labels

DOUBTFUL = "All attack Saltmarsh\nunless it has been reinforced"


async def fought(table):
    await table.mod.slash("turn resolve", force=True)
    return table.reports()[0].content


async def test_held_orders_do_not_count_and_the_side_is_not_in(war):
    await war.bob.dm("ready")
    receipt = await war.alice.dm(f"{DOUBTFUL}\nready")
    assert receipt.count("⏸️") == 4 and "do not count until you save them" in receipt and "You are not in" in receipt
    assert labels(war.alice.dms[-1])[:2] == ["Save these", "Drop these"]
    assert "Save or drop them first" in await war.alice.dm("ready")
    assert "⏸️" in await war.alice.dm("status")
    await war.wait(20 * MINUTE)
    assert not war.reports()
    assert "attack Saltmarsh" not in await fought(war)
    assert "attack Saltmarsh (held)" in (await war.bob.slash("campaign submissions", turn=1)).text


async def test_save_these_works_after_a_restart_and_never_undoes_a_later_order(war):
    await war.alice.dm(DOUBTFUL)
    receipt = war.alice.dms[-1]
    await war.alice.dm("U4 recover")
    await war.restart()
    saved = await war.alice.press(receipt, "Save these")
    assert (saved.text.count("✅"), "⏸️" in saved.text, "Ready" in labels(saved.message)) == (3, False, True)
    assert "no longer held" in (await war.alice.press(receipt, "Save these")).text
    report = await fought(war)
    assert "1st Guards, 3rd Lancers and 7th Guards v" in report and "Queen's Own: recover" in report


async def test_an_old_button_does_not_save_what_was_held_since(war):
    await war.alice.dm("U1 attack P5\nmaybe")
    first = war.alice.dms[-1]
    await war.wait(1)
    await war.alice.dm("U2 attack P7\nmaybe")
    saved = await war.alice.press(first, "Save these")
    assert "✅ `U1`" in saved.text and "⏸️ `U2`" in saved.text
    assert "⏸️" not in (await war.alice.press(saved, "Drop these")).text


async def test_new_orders_with_ready_replace_what_was_held(war):
    await war.alice.dm(DOUBTFUL)
    receipt = await war.alice.dm("U1-U3 attack Saltmarsh, ready")
    assert "dropped what was held for U4" in receipt and "You are in" in receipt


async def test_the_panel_holds_and_saves_too(war):
    panel = await war.alice.fill_in(await war.alice.press(await war.alice.slash("orders"), "Type orders"), DOUBTFUL)
    assert panel.text.count("⏸️") == 4
    assert (await war.alice.press(panel, "Save these")).text.count("✅") == 4


async def test_an_edit_is_read_with_the_lines_that_qualify_it(war):
    message = await war.alice.send("Next turn:\nU1 attack P5")
    assert "⏸️ `U1` 1st Guards: **attack Saltmarsh" in await war.alice.edit(message, "Next turn:\nU1 attack P7")
    assert "✅ `U1`" in await war.alice.edit(message, "U1 attack P7")
    assert "⏸️ `U1`" in await war.alice.edit(message, "U1 attack P7\nif it is empty")
    assert "attack Saltmarsh" not in await fought(war)


async def test_an_edit_can_add_an_exception(war):
    message = await war.alice.send("All attack Saltmarsh")
    await war.alice.edit(message, "All attack Saltmarsh\nexcept U4")
    assert "1st Guards, 3rd Lancers and 7th Guards v" in await fought(war)


async def test_cancel_puts_one_unit_back_to_its_default(war):
    await war.alice.dm("U1, U4 attack P7\nready")
    receipt = await war.alice.dm("cancel U4")
    assert "U4 is back to its default" in receipt and "You are not in" in receipt
    report = await fought(war)
    assert "1st Guards: attack Saltmarsh" in report and "Queen's Own: attack" not in report


async def test_a_player_who_sat_down_later_neither_sees_nor_saves_them(war):
    await war.alice.dm(DOUBTFUL)
    await war.seat("Crown", war.spectator, let_in_by=war.alice)
    assert "Saltmarsh" not in await war.spectator.dm("status")
    assert "no longer held" in await war.spectator.dm("save these")
    assert "attack Saltmarsh" not in await fought(war)


async def test_a_proxy_is_taken_whole_or_not_at_all(war):
    assert "saved none of it" in (await war.mod.slash("mod proxy", side="Crown", orders="U1 attack P7; unless")).text
    assert "orders only" in (await war.mod.slash("mod proxy", side="Crown", orders="U1 attack P7, ready")).text
    assert "attack Saltmarsh" not in await fought(war)
