import discord
import pytest

from bot.rules.ground import game
from tests.table import HOUR


async def test_the_deadline_resolves_saved_orders_without_ready(war):
    await war.alice.dm("U1 attack Saltmarsh")
    await war.wait(48 * HOUR - 1)
    assert not war.reports()
    await war.wait(2)
    (report,) = war.reports()
    assert "1st Guards: attack Saltmarsh" in report.content
    assert "The deadline passed" in report.content


async def test_resolve_names_who_is_not_in_and_asks_first(war):
    await war.alice.dm("ready")
    question = await war.mod.slash("turn resolve")
    assert "**League** is not in" in question.text
    assert not war.reports()
    await war.mod.press(question, "Resolve anyway")
    assert f"Resolved by the moderator {war.mod.mention}" in war.reports()[0].content


async def test_a_confirmation_cannot_resolve_the_next_turn(war):
    question = await war.mod.slash("turn resolve")
    await war.alice.dm("ready")
    await war.bob.dm("ready")
    assert "has closed" in (await war.mod.press(question, "Resolve anyway")).text
    assert len(war.reports()) == 1


async def test_only_a_moderator_resolves_by_command_or_by_button(war):
    await war.mod.slash("mod settings", resolution="moderator")
    await war.alice.dm("ready")
    await war.bob.dm("ready")
    await war.wait(100 * HOUR)
    assert war.text().count("It resolves when you say so") == 2
    for person in (war.alice, war.spectator):
        for refusal in (await person.slash("turn resolve", force=True), await person.press(war.posts(), "Resolve")):
            assert "Only this campaign's moderators" in refusal.text
            assert refusal.private
    assert not war.reports()
    await war.mod.press(war.posts(), "Resolve")
    assert len(war.reports()) == 1


@pytest.mark.parametrize("command", ["campaign start", "mod settings", "mod end"])
async def test_a_player_cannot_use_a_moderators_command(war, command):
    assert "Only this campaign's moderators" in (await war.alice.slash(command)).text


async def test_a_server_manager_can_take_over_but_not_quietly(war):
    role = war.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = war.person("admin", roles=[role])
    await admin.slash("turn resolve", force=True)
    assert f"{admin.mention} manages this server, and now moderates" in war.text()
    assert len(war.reports()) == 1


async def test_a_moderator_can_name_another_and_step_down(war):
    assert "needs a moderator" in (await war.mod.slash("mod settings", remove_moderator=war.mod.member)).text
    await war.mod.slash("mod settings", add_moderator=war.alice.member, remove_moderator=war.mod.member)
    assert "Only this campaign's" in (await war.mod.slash("turn resolve", force=True)).text
    await war.alice.slash("turn resolve", force=True)
    assert len(war.reports()) == 1


async def test_ending_discards_open_orders_and_frees_the_channel(war):
    await war.alice.dm("U1 attack Saltmarsh")
    await war.mod.press(await war.mod.slash("mod end"), "End the campaign")
    await war.wait(50 * HOUR)
    assert not war.reports()
    await war.start(name="Second war")
    assert "attack" not in await war.alice.dm("status")


@pytest.fixture
def broken_rules(monkeypatch):
    """The resolver fails whenever Saltmarsh is attacked."""
    play_turn = game.play_turn

    def faulty(war, orders, dice):
        if attack := [order for side in orders.values() for order in side.values() if order.targets == ("P7",)]:
            raise KeyError(str(attack[0]))
        return play_turn(war, orders, dice)

    monkeypatch.setattr(game, "play_turn", faulty)


@pytest.mark.expects_faults
async def test_an_error_in_the_rules_stops_only_that_campaign(war, broken_rules, caplog):
    other = war.guild.create_text_channel("other")
    await war.start(other, "Other", players=(war.person("carol"), war.person("dave")))
    board = (await war.bob.slash("campaign board")).text
    await war.alice.dm("U1 attack Saltmarsh\nU2 recover")
    await war.wait(100 * HOUR)

    assert len(war.reports(other)) == 2
    assert not war.reports()
    assert war.text().count("I hit an error while resolving turn 1") == 1
    assert (await war.bob.slash("campaign board")).text == board
    assert "KeyError" in caplog.text
    assert "U1 attack" not in caplog.text

    assert "Only this campaign's" in (await war.bob.press(war.posts(), "Reopen the turn")).text
    await war.mod.press(war.posts(), "Reopen the turn")
    assert "**attack Saltmarsh**" in await war.alice.dm("status")
    await war.alice.dm("U1 defend\nready")
    await war.bob.dm("ready")
    assert "3rd Lancers: recover" in war.reports()[0].content


@pytest.mark.expects_faults
async def test_a_failed_turn_can_be_tried_again_once_the_rules_are_mended(war, broken_rules, monkeypatch):
    await war.alice.dm("U1 attack Saltmarsh")
    await war.mod.slash("turn resolve", force=True)
    monkeypatch.undo()
    await war.mod.press(war.posts(), "Try again")
    assert "1st Guards: attack Saltmarsh" in war.reports()[0].content
