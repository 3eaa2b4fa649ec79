"""A rebellion, as its players meet it."""

import re

from bot.rules.dice.stream import Dice
from bot.rules.rebellion.planner import Plan
from bot.rules.rebellion.war import REBELS
from bot.services.core.loading import game_in
from tests.exports import export
from tests.record.test_record import verdict_on
from tests.rules.rebels import KIND
from tests.table import components, files, labels, options


async def rising(table, *, government=False):
    sides, players = ("Rebels", "Government")[: 1 + government], (table.alice, table.bob)[: 1 + government]
    return await table.start(name="The Rising", kind="rebellion", sides=sides, players=players)


async def as_the_rebels_know_it(table):
    async with table.bot.services.transactions.reading() as work:
        return (await game_in(work, table.channel.id)).seen_by(REBELS).known


def typed(war, orders):
    lines = (f"{unit if unit in war.fleets else ''} {KIND.describe(war, order)}" for unit, order in orders.items())
    return "\n".join(lines)


async def test_a_whole_rebellion_is_played_by_dm_to_the_war_and_the_peace_across_a_restart(table):
    await rising(table)
    assert "Spend 5,000 points" in table.alice.dms[-1].content
    assert "The difficulty is easy" in (await table.mod.slash("mod settings", difficulty="easy")).text
    assert "changed nothing" in (await table.mod.slash("mod settings", difficulty="easy")).text
    await table.mod.slash("mod edit", target="Rebels", field="budget", value="9000")
    assert "you begin the war with 520 ships" in await table.alice.dm("troops 400, crews 600, tech 10")
    await table.alice.dm("ready")
    for month in range(1, 49):
        war = await as_the_rebels_know_it(table)
        if war.ending:
            break
        assert any(f"Rebels, turn {month}" in part.content for part in table.alice.dms[-2:])
        assert "map.png" in await files(table.alice.dms[-1])
        if month == 3:
            await table.restart()
        assert "Not taken" not in await table.alice.dm(f"{typed(war, Plan()(war, REBELS, Dice(b'')))}\nready")

    assert "The rebels win the war and the peace" in table.reports()[-1].content
    assert re.search(rf"The capital fell in month {war.month}\.\nThe peace: won\. 1\d of 16", table.text())
    assert "win the war and the peace" in table.alice.dms[-1].content
    assert war.month > 3
    assert len(table.reports()) == war.month + 1
    assert "Orders of Government" in (await table.spectator.slash("campaign history", turn=2)).text


async def test_the_budget_and_a_month_are_played_by_menu_alone(table):
    await rising(table)
    alice = table.alice
    panel = await alice.pick(await alice.pick(await alice.slash("orders"), "stealth Stealth"), "Yes")
    assert "290 ships" in panel.text
    await alice.press(panel, "Ready")

    menu = await alice.pick(await alice.slash("orders"), "F1 1st Fleet", "F2 2nd Fleet")
    odds = await alice.pick(await alice.press(menu, "Odds first"), "Attack Lantern (B1)")
    assert re.search(r"you win the orbit (over|about) 9\d%", odds.text)
    panel = await alice.press(odds, "Give this order")
    panel = await alice.pick(await alice.pick(panel, "F3 3rd Fleet"), "Post 3 pickets")
    directives = await alice.pick(panel, "directives Standing directives")
    assert [option["label"] for option in options(directives.message)][:2] == [
        "Do not ask for surrender",
        "Hold to the end",
    ]
    panel = await alice.pick(directives, "Hold to the end")
    panel = await alice.pick(await alice.pick(panel, "All 3 without an order"), "Move to the Edge")
    assert "Ready" in labels(panel.message)
    await alice.press(panel, "Ready")

    report = table.text().split("## Turn 1:")[-1]
    assert "F1, F2: attack Lantern (B1)" in report
    assert "F3, F4, F5: move to the Edge" in report
    assert "F3 posts 3 pickets" in report
    assert "Directives: ask for surrender, hold to the end" in report


async def test_a_player_can_take_the_government_and_overrule_its_script(table):
    await rising(table, government=True)
    await table.alice.dm("ready")
    await table.alice.dm("F1 F2 F3 land Far Reach\nready")
    await table.bob.dm("ready")
    assert "The rebels take Far Reach" in table.text()
    assert "attack Far Reach" in await table.bob.dm("status")
    await table.bob.dm("G1 move to the capital\nready")
    await table.alice.dm("ready")
    assert "G1: move to Meridian" in table.bob.dms_since(0)
    assert "G1" not in table.text() + table.alice.dms_since(0)


def menus(reply):
    return [each for each in components(reply.message) if "options" in each]


async def test_the_budgets_panel_changes_one_item_at_a_time_and_offers_no_odds(table):
    await rising(table)
    item = await table.alice.pick(await table.alice.slash("orders"), "stealth Stealth")
    assert item.text.startswith("**Change this to what?**")
    panel = await table.alice.pick(item, "Yes")
    assert [(menu["placeholder"], menu["max_values"]) for menu in menus(panel)] == [("Choose what to change…", 1)]
    assert labels(panel.message) == ["Ready", "Type orders"]


async def test_a_fleets_menus_say_what_they_hold_and_nothing_calls_it_a_unit(table):
    await rising(table)
    await table.alice.dm("troops 400\nready")
    panel = await table.alice.slash("orders")
    shown = [panel.text, *(option["label"] for option in options(panel.message)), menus(panel)[0]["placeholder"]]
    orders = await table.alice.pick(panel, "F1 1st Fleet")
    prompts = [menu["placeholder"] for menu in menus(orders)]
    assert prompts == ["Hold, attack, besiege, move, merge, post…", "Post, split…"]
    shown += [orders.text, await table.alice.dm("all hold"), (await table.mod.slash("turn resolve")).text]
    assert "unit" not in " ".join(shown)


async def test_submissions_and_previews_speak_of_fleets_as_a_receipt_does(table):
    await rising(table)
    await table.alice.dm("stealth\nready")
    preview = await table.mod.slash("turn preview", orders="F1 attack C1")
    assert "beyond Government space" in preview.text
    assert "You have no fleet" not in preview.text
    await table.alice.dm("F1 split 10 move Edge\nF2 picket 1\nready")
    shown = (await table.spectator.slash("campaign submissions", turn=1)).text
    assert all(
        each in shown for each in ("Stealth: yes", "F1 splits off 10 ships to move to the Edge", "F2 posts 1 picket")
    )


async def test_splits_and_pickets_are_told_in_the_players_words_wherever_they_show(table):
    await rising(table)
    await table.alice.dm("stealth\nready")
    proxy = await table.mod.slash("mod proxy", side="Rebels", orders="F1 split 10 move Edge; F1 picket 1; F2 hold")
    assert "> F1 posts 1 picket\n" in proxy.text
    assert "> F2 2nd Fleet: hold at the Rim" in proxy.text
    assert "\n**F1 posts 1 picket**" in table.alice.dms[-1].content
    await table.mod.slash("mod edit", target="F1", field="ships", value="0")
    assert 'Not taken: "F1 posts 1 picket"' in table.alice.dms[-1].content
    await table.alice.dm("ready")
    sent = (await table.spectator.slash("campaign submissions", turn=1)).text
    assert "Read as: Stealth: yes" in sent
    assert not re.search(r"F1\\?>", proxy.text + sent + table.alice.dms_since(0))


async def test_a_teammate_who_only_says_ready_is_not_said_to_have_changed_the_orders(table):
    await rising(table, government=True)
    mate = table.spectator
    await table.seat("Rebels", mate, let_in_by=table.alice)
    await table.alice.dm("ready")
    for text, told in (
        ("F1 move Edge\nready", "changed your side's orders"),
        ("unready", "says that your side is not ready"),
        ("ready", "says that your side is ready"),
        ("clear\nready", "changed your side's orders"),
    ):
        await mate.dm(text)
        assert f"{mate.mention} {told}." in table.alice.dms[-1].content


async def test_a_preview_of_the_budget_says_what_it_buys(table):
    await rising(table)
    assert "Preview: The rebels gather 290 ships" in (await table.mod.slash("turn preview", orders="stealth")).text


async def test_a_panel_that_cannot_open_says_why(table):
    await rising(table, government=True)
    assert "Your side has nothing to order until" in (await table.bob.slash("orders")).text
    await table.alice.dm("ready")
    await table.mod.slash("turn resolve", force=True)
    await table.mod.press(await table.mod.slash("turn undo"), "Replay")
    assert "Turn 1 has closed. /campaign status says" in (await table.alice.slash("orders")).text


async def test_an_order_to_all_names_the_fleets_that_cannot_obey(table):
    await rising(table)
    await table.alice.dm("ready")
    await table.alice.dm("F1 F2 move Edge\nready")
    await table.alice.dm("F1 F2 besiege A1\nready")
    assert "blockading Meridian (A1)" in table.alice.dms_since(0)
    assert "F1 and F2 cannot. Lantern (B1) is beyond" in await table.alice.dm("all attack B1")


async def test_a_moderators_modifier_shows_in_the_briefing_the_odds_and_the_report_for_one_month(table):
    await rising(table)
    alice, why = table.alice, "the party blew the gate"
    reply = await table.mod.slash("mod modifier", side="the Government", place="lantern", amount=-2, reason=why)
    assert f"-2 for Government at Lantern (B1): {why}" in reply.text
    await alice.dm("ready")
    assert f"-2 for Government: {why}" in alice.dms_since(0)

    menu = await alice.pick(await alice.slash("orders"), "F1 1st Fleet", "F2 2nd Fleet")
    odds = await alice.pick(await alice.press(menu, "Odds first"), "Attack Lantern (B1)")
    assert f"With -2 for Government at Lantern (B1): {why}." in odds.text
    await alice.press(odds, "Give this order")
    await alice.dm("rest hold\nready")
    assert f"Modifier -2 for Government: {why}." in table.text()
    assert not (await as_the_rebels_know_it(table)).modifiers


async def test_two_commands_and_a_played_government_set_up_and_play_a_rolled_war_from_their_phones(table):
    mod, alice, bob, carol = table.mod, table.alice, table.bob, table.spectator
    await mod.slash("campaign create", name="Rising", kind="rebellion", sides="Red, Gold, Hegemony")
    menu = await mod.pick(await mod.press(table.posts(), "Set up"), "Hard")
    await mod.press(menu, "Reroll")
    assert "The difficulty is hard" in table.text()
    for player, side in ((alice, "Red"), (bob, "Hegemony"), (carol, "Gold")):
        await player.slash("campaign join", side=side)
    await mod.slash("campaign start")
    await alice.dm("ready")
    temperament = re.search(r"temperament is (steady|vengeful|cunning|wary)", bob.dms_since(0))[0]

    assert "F4 is commanded by Gold" in await alice.dm("F4 hold")
    await alice.dm("F1 attack C4\nF3 give to Gold\nready")
    fleet = await carol.pick(await carol.slash("orders"), "F4 4th Fleet")
    label = next(each["label"] for each in options(fleet.message) if re.match(r"Attack.*C4", each["label"]))
    await carol.press(await carol.pick(fleet, label), "Ready")
    yards = await bob.pick(await bob.slash("orders"), "build The yards")
    label = next(each["label"] for each in options(yards.message) if re.match(r"Build troops.*A2", each["label"]))
    await bob.press(await bob.pick(yards, label), "Ready")
    assert "Red handed F3 over to Gold" in table.text()
    assert re.search(r"new members joined the outpost of \w+ \(A2\)", bob.dms_since(0))
    assert temperament not in table.text() + alice.dms_since(0) + carol.dms_since(0)

    await bob.dm("surrender confirm")
    await mod.slash("turn resolve", force=True)
    assert temperament in table.text()
    assert not verdict_on((await export(table))["record.json"]).not_replayed
