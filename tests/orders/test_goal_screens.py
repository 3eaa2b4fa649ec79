"""The screens tell a player how to win, and what became of what they typed."""

from bot.render.orders.panel import UNITS_A_PAGE


async def test_every_screen_gives_the_goal(table):
    await table.mod.slash("campaign create", name="Landing", scenario="first-landing")
    assert table.text().count("🎯") == 2
    await table.alice.press(table.posts(), "Join Invader")
    await table.bob.press(table.posts(), "Join Defender")
    await table.mod.slash("campaign start")
    briefing = table.alice.dms[-1]
    commands = [(await table.alice.slash(name)).text for name in ("orders", "help", "campaign status")]
    for screen in (briefing.content, *commands):
        assert all(words in screen for words in ("To win:", "Score:", "Still missing: a beachhead", "turns left"))
    assert "Enemy rear" in briefing.content
    assert "Targets" not in table.bob.dms[-1].content
    watching = (await table.spectator.slash("campaign status")).text
    assert "Score:" in watching
    assert "To win" not in watching
    rules = await table.spectator.slash("campaign rules")
    assert len(rules.messages) == 1
    assert "beachhead" in rules.text
    assert (await table.alice.press(briefing, "Rules")).text == rules.text


async def test_the_last_turn_says_so_in_the_channel_and_in_briefings(table):
    await table.start()
    assert "last turn" not in table.text()
    await table.mod.slash("mod edit", target="war", field="turn limit", value="2")
    await table.alice.dm("ready")
    await table.bob.dm("ready")
    assert "This is the last turn" in table.posts()[-1].content
    assert "This is the last turn" in table.alice.dms[-1].content


async def test_help_typed_in_the_panel_is_answered(table):
    await table.start()
    box = await table.alice.press(await table.alice.slash("orders"), "Type orders")
    answer = await table.alice.fill_in(box, "help")
    assert "Write them like this" in answer.text
    assert answer.private


async def test_an_order_typed_for_another_page_gets_a_receipt(table):
    await table.start(name="Rising", kind="rebellion", sides=("Rebels",), players=(table.alice,))
    await table.alice.dm("ready")
    await table.alice.dm("\n".join(f"F{number} split 10 move Edge" for number in range(1, 7)) + "\nready")
    box = await table.alice.press(await table.alice.slash("orders"), "Type orders")
    panel = await table.alice.fill_in(box, f"F{UNITS_A_PAGE + 1} hold")
    assert f"Saved, on other pages\n✅ `F{UNITS_A_PAGE + 1}`" in panel.text


async def test_status_and_the_panel_keep_what_the_receipt_said_of_the_orders(table):
    await table.start(name="Rising", kind="rebellion", sides=("Rebels",), players=(table.alice,))
    assert "330 ships" in await table.alice.dm("status")
    screens = [await table.alice.dm("stealth"), await table.alice.dm("status")]
    for screen in (*screens, (await table.alice.slash("orders")).text):
        assert screen.count("290 ships") == 1


async def test_a_players_help_is_one_message_with_the_commands_behind_a_button(table):
    await table.start(name="Rising", kind="rebellion", sides=("Rebels",), players=(table.alice,))
    await table.alice.dm("ready")
    answer = await table.alice.slash("help")
    assert len(answer.messages) == 1
    assert "/mod" not in answer.text
    assert "/mod" in (await table.alice.press(answer, "All commands")).text
