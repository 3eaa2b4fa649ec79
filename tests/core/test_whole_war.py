import hashlib
import re

from tests.table import HOUR, files, labels, options


def targets(briefing):
    return re.findall(r"`(P\d)`", briefing.split("### Targets")[1].split("### Your points")[0])


async def test_kessar_is_played_by_dm_to_a_winner_across_a_restart(war):
    for turn in range(1, 13):
        briefing = war.alice.dms_since(-2).rpartition("## Crown")[2]
        assert briefing.startswith(f", turn {turn}")
        assert "Not taken" not in await war.alice.dm(f"all attack {targets(briefing)[-1]}")
        if turn == 2:
            await war.restart()
            assert "attack" in await war.alice.dm("status")
        await war.alice.dm("ready")
        await war.wait(HOUR)
        await war.bob.dm("everyone recover\nready")
        assert len(war.reports()) == turn
        if "the war" in war.reports()[-1].content.split("\n")[0]:
            break

    assert "Crown wins the war" in war.reports()[-1].content
    assert "League holds none of its own points" in war.reports()[-1].content
    assert all("Crown wins the war" in player.dms[-1].content for player in (war.alice, war.bob))
    assert "is over" in (await war.spectator.slash("campaign status")).text
    promised = re.findall(r"seed hash `(\w+)`", war.text())
    revealed = re.findall(r"Seed `(\w+)`", war.text())
    assert [hashlib.sha256(bytes.fromhex(seed)).hexdigest() for seed in revealed] == promised
    assert len(set(revealed)) == turn


async def test_a_turn_is_played_by_buttons_alone_with_dms_closed(table):
    table.alice.close_dms()
    table.bob.close_dms()
    await table.mod.slash("campaign create", name="Kessar", scenario="KESSAR")
    assert "Your DMs are closed" in (await table.alice.press(table.posts(), "Join Crown")).text
    await table.bob.press(table.posts(), "Join League")
    await table.mod.press(table.posts(), "Start")

    panel = await table.alice.press(table.posts(), "Give orders")
    assert panel.private
    panel = await table.alice.pick(await table.alice.pick(panel, "U1 1st Guards", "U2 3rd Lancers"), "Attack Saltmarsh")
    for priority in ("Reserve for São Telmo", "Reserve for P3, then Highcourt"):
        panel = await table.alice.pick(await table.alice.pick(panel, "U3 7th Guards"), priority)
    await table.restart()
    assert "You are in" in (await table.alice.press(panel, "Ready")).text
    assert "Saltmarsh" not in table.text().split("Dice seed hash")[1]

    panel = await table.bob.press(table.posts(), "Give orders")
    panel = await table.bob.pick(await table.bob.pick(panel, options(panel.message)[-1]["label"]), "Recover")
    await table.bob.press(panel, "Ready")

    (report,) = table.reports()
    assert "1st Guards and 3rd Lancers: attack Saltmarsh" in report.content
    assert "7th Guards: reserve for São Telmo, then Highcourt" in report.content
    assert "Iron Column, Reserve Rifles and Dockers: recover" in report.content
    assert "P7/1/ground to ground" in (await files(report))["turn-1-log.txt"].decode()
    assert not table.alice.dms


async def test_the_text_box_outlives_a_restart(war):
    box = await war.alice.press(await war.alice.slash("orders"), "Type orders")
    await war.restart()
    panel = await war.alice.fill_in(box, "lancers attack saltmarsh\nguards hold")
    assert panel.private
    assert "**attack Saltmarsh**" in panel.text
    assert "could be 1st Guards (U1) or 7th Guards (U3)" in panel.text


async def test_text_typed_for_a_turn_that_has_closed_is_handed_back(war):
    box = await war.alice.press(await war.alice.slash("orders"), "Type orders")
    await war.mod.slash("turn resolve", force=True)
    answer = await war.alice.fill_in(box, "lancers attack saltmarsh")
    assert "has closed" in answer.text
    assert await files(answer.result.followups[-1]) == {"typed.txt": b"lancers attack saltmarsh"}
    assert "attack" not in await war.alice.dm("status")


async def test_a_stale_ready_button_is_refused(war):
    old = war.alice.dms[-1]
    await war.mod.slash("turn resolve", force=True)
    assert "has closed" in (await war.alice.press(old, "Ready")).text
    assert "**Crown** is not in yet" in (await war.bob.slash("campaign status")).text


async def test_the_panel_works_in_a_dm_and_repeats_last_turn(war):
    await war.alice.dm("7th reserve highcourt")
    await war.mod.slash("turn resolve", force=True)
    panel = await war.alice.press(await war.alice.slash_in_dm("orders"), "Same as last turn")
    assert "**reserve for Highcourt**" in panel.text
    assert "Same as last turn" not in labels(panel.message)


async def test_the_menu_offers_only_legal_orders(war):
    menu = await war.alice.pick(await war.alice.slash("orders"), "U3 7th Guards")
    attacks = [option["value"] for option in options(menu.message) if not option["value"].startswith("reserve")]
    assert attacks == [*(f"attack P{n}" for n in (5, 6, 7, 8)), "destroy P6", "destroy P8", "recover"]


async def test_history_tells_each_turn_and_gives_its_report_again(war):
    await war.alice.dm("U1, U2 attack the ridge")
    await war.mod.slash("turn resolve", force=True)
    await war.mod.slash("turn resolve", force=True)
    history = await war.spectator.slash("campaign history")
    assert "**Turn 2** All quiet" in history.text
    again = await war.spectator.pick(history, "Turn 1")
    assert again.text == war.reports()[0].content
    assert await files(again.message) == await files(war.reports()[0])
    assert "has not been resolved" in (await war.spectator.slash("campaign history", turn=3)).text
