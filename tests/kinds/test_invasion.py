"""The computer opponent, random wars, staged turns, the board's picture and the odds, as players meet them."""

import threading

import pytest

from bot.render.pictures import files as pictures
from bot.rules.errors import Refusal
from bot.rules.ground import game
from bot.services.core.actor import Actor
from tests.table import HOUR, MINUTE, files, labels, open_table

LANDING = b"""
[[sides]]
name = "Fleet"
invader = true
units = [
  { name = "Marines", echelon = "brigade", corps = "expeditionary" },
  { name = "Line", echelon = "brigade", corps = "regular" },
]
points = [
  { name = "Red Beach", role = "landing zone" },
  { name = "Blue Beach", role = "landing zone" },
  { name = "Palace" },
]
[[sides]]
name = "Home"
units = [{ name = "Guard", echelon = "brigade", infantry = "light", armor = "light" }]
points = [{ name = "Capital" }]
"""


async def alone(table, **given):
    await table.mod.slash("campaign create", name="Solo", **given)
    await table.mod.press(table.posts(), next(label for label in labels(table.posts()[-1]) if "Join" in label))
    await table.mod.press(await table.mod.press(table.posts(), "Start"), "Start, with the computer playing")


async def test_one_person_plays_the_computer_to_the_end(table):
    await alone(table, scenario="first-landing")
    assert "the computer" in table.posts()[-1].content
    for _ in range(12):
        if "The end of the war" in table.text():
            break
        await table.mod.dm("ready")
    assert "Defender wins the war" in table.reports()[-1].content
    for report in table.reports():
        assert any(data.startswith(b"\x89PNG") for data in (await files(report)).values())
    (chart,) = table.posts()[-1].attachments
    assert "strength" in chart.description.lower()


async def test_the_computers_orders_do_not_depend_on_the_players(tmp_path):
    async def computers_orders(text):
        (folder := tmp_path / text.split()[1]).mkdir()
        async with open_table(folder) as table:
            await alone(table)
            await table.mod.dm(f"{text}\nready")
            return (
                (await files(table.reports()[0]))["turn-1-log.txt"].decode().split("side: League")[1].split("salt")[0]
            )

    assert await computers_orders("all attack P7") == await computers_orders("all recover") != ""


async def test_a_side_goes_to_the_computer_and_back_in_mid_turn(war):
    assert "Only this campaign's" in (await war.alice.slash("mod seat", side="League", computer=True)).text
    await war.mod.slash("mod seat", side="League", computer=True)
    assert "**League** is in · the computer" in (await war.alice.slash("campaign status")).text
    assert "no longer play" in await war.bob.dm("all recover")
    assert "The computer plays" in (await war.bob.slash("campaign join", side="League")).text

    await war.seat("League", war.spectator)
    assert "League, turn 1" in war.spectator.dms[-1].content
    await war.alice.dm("ready")
    assert not war.reports()


async def test_a_war_of_computers_is_slow_enough_to_watch(table):
    await table.mod.slash("campaign create", name="Show")
    await table.mod.press(await table.mod.slash("campaign start"), "Start, with the computer playing")
    await table.wait(2 * MINUTE + 1)
    assert len(table.reports()) == 2


async def test_the_moderator_rerolls_a_random_war_until_the_start(table):
    await table.mod.slash("campaign create", name="Chance", scenario="Random")
    first = table.posts()[-1]
    assert "tech level" in table.text()
    await table.alice.slash("campaign join", side="Invader")
    assert "Only this campaign's" in (await table.alice.press(first, "Reroll")).text
    before = (await files(first))["scenario.toml"]
    await table.mod.press(first, "Reroll")
    [lobby] = [post for post in table.posts() if "Reroll" in labels(post)]
    rolled = (await files(lobby))["scenario.toml"]
    assert rolled != before

    await table.bob.slash("campaign join", side="Defender")
    await table.mod.slash("campaign start")
    assert "in orbit" in table.alice.dms_since(0)
    assert not any("Reroll" in labels(post) for post in table.posts())
    late_press = Actor(table.mod.id, table.guild.id, table.channel.id, 1, first.created_at, False)
    with pytest.raises(Refusal, match="only before the start"):
        await table.bot.services.lobbies.reroll(late_press, 1)
    other = table.guild.create_text_channel("again")
    await table.mod.slash("campaign create", other, name="Copy", file=("scenario.toml", rolled))
    here, there = [(await table.bob.slash("campaign board", where)).text for where in (table.channel, other)]
    assert here.split("\n")[1:] == there.split("\n")[1:]


async def staged(table):
    await table.mod.slash("campaign create", name="Landing", file=("landing.toml", LANDING))
    await table.mod.slash("mod settings", pace="staged")
    for player, side in ((table.alice, "Fleet"), (table.bob, "Home")):
        await player.slash("campaign join", side=side)
    await table.mod.slash("campaign start")
    await table.alice.dm("marines land at red beach\nline attack blue beach\nbombard red beach\nready")
    await table.bob.dm("guard reserve red beach\nready")


async def test_a_staged_turn_stops_for_the_side_with_a_choice(table):
    await staged(table)
    assert "Orders are revealed" in table.reports()[0].content
    assert "placing reserves" in table.bob.dms[-1].content
    status = (await table.spectator.slash("campaign status")).text
    assert "**Home** is not in yet" in status
    assert "**Fleet** is" not in status
    assert "are locked" in await table.alice.dm("status")
    assert "Not saved yet" in await table.alice.dm("marines defend")

    await table.restart()
    panel = await table.bob.pick(
        await table.bob.pick(await table.bob.slash("orders"), "U3 Guard"), "Reserve for Blue Beach"
    )
    await table.bob.press(panel, "Ready")
    assert "Line v the garrison, reinforced by Guard" in table.reports()[1].content
    assert "Fleet, turn 2" in table.alice.dms[-1].content
    assert (await table.bob.slash("campaign history", turn=1)).text.count("## Turn 1:") == 2


async def test_the_second_window_is_shorter_and_the_lists_are_its_defaults(table):
    await staged(table)
    await table.wait(12 * HOUR + 1)
    assert "Marines v the garrison, reinforced by Guard" in table.reports()[1].content


async def test_strikes_are_ordered_from_the_menu_but_are_not_awaited(table):
    await table.start(sides=("Fleet", "Home"), file=("landing.toml", LANDING))
    assert "count as in" in await table.alice.dm("rest wait")
    menu = await table.alice.pick(await table.alice.slash("orders"), "strikes Orbital strikes")
    assert "**bombard Capital**" in (await table.alice.pick(menu, "Bombard Capital")).text


async def test_a_player_weighs_an_attack_before_giving_it(war):
    menu = await war.alice.pick(await war.alice.slash("orders"), "U1 1st Guards")
    odds = await war.alice.pick(await war.alice.press(menu, "Odds first"), "Attack Karst Pass")
    assert odds.private
    assert odds.text.count("%") >= 2
    assert "attack" not in await war.alice.dm("status")
    panel = await war.alice.press(odds, "Give this order")
    assert "**attack Karst Pass**" in panel.text
    assert "Karst Pass" in (await war.alice.press(panel, "Odds")).text


@pytest.mark.threads
async def test_resolving_and_drawing_happen_off_the_event_loop(war, monkeypatch):
    threads = {}

    def watch(module, name):
        real = getattr(module, name)

        def watched(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread())
            return real(*arguments)

        monkeypatch.setattr(module, name, watched)

    watch(game, "play_turn")
    watch(pictures, "_drawn")
    # Another test may have left this very board remembered.
    pictures._remembered.cache_clear()
    await war.mod.slash("turn resolve", force=True)
    board = await war.spectator.slash("campaign board")
    assert board.message.attachments[0].description
    assert set(threads) == {"play_turn", "_drawn"}
    assert all(threading.main_thread() not in used for used in threads.values())


async def test_the_board_counts_every_point_that_it_lists_under_a_side(table):
    await alone(table, scenario="first-landing")
    board = (await table.mod.slash("campaign board")).text
    assert "holds 2 of its 2 home points · strength 1,180 · also holds 3 other points" in board
