"""A club sets up its own war from commands and menus, and fights it at its table."""

import pytest

from tests.campaigns.test_campaign_tables import war_in
from tests.exports import verified
from tests.table import HOUR, files, labels

SIDES = ("Orks", "Eldar", "Guard", "Tau", "Necrons", "Tyranids")


def battle(table, place):
    return next(each for each in reversed(table.posts()) if f"## ⚔️ Battle for {place}" in each.content)


async def set_up_for_six(table):
    """Take the moderator's ten steps, with the start. Sending a form counts as one."""
    mod, players = table.mod, [table.alice, table.bob, *map(table.person, ("carol", "dave", "erin", "frank"))]
    await mod.slash("campaign create", name="Armageddon", sides=", ".join(SIDES))
    menu = await mod.press(table.posts(), "Set up")
    posts = len(table.posts())
    await mod.pick(menu, "Small")
    await mod.press(menu, "Battles: dice")
    await mod.fill_in_form(await mod.press(menu, "Deadline"), deadline="3 days")
    await mod.slash("mod edit", target="U1", field="officer name", value="Ghazghkull")
    await mod.slash("mod edit", target="P1", field="name", value="Da Big Rok")
    assert len(table.posts()) <= posts
    assert all(part in table.text() for part in ("Ghazghkull", "Da Big Rok", "A turn lasts 3 days", "your own table"))
    for player, side in zip(players, SIDES, strict=True):
        assert f"You play **{side}**" in (await player.press(table.posts(), f"Join {side}")).text
    assert "has started" in (await mod.press(menu, "Start")).text
    return players


async def give_orders(players, *orders):
    for number, player in enumerate(players):
        assert "Not taken" not in await player.dm(f"{''.join(orders[number : number + 1])}\nready")


@pytest.mark.postgres
async def test_a_club_of_six_sets_up_its_own_war_and_fights_three_turns_at_its_table(table):
    players = await set_up_for_six(table)
    mod, (orks, eldar, guard, tau, *_) = table.mod, players
    place = {code: point.name for code, point in (await war_in(table)).points.items()}

    await give_orders(players, "U1 attack P13", "U4 attack P14")
    assert "officer: Ghazghkull" in battle(table, place["P13"]).content
    await orks.slash("turn result", battle=place["P13"], winner="Orks", attacker_losses="none")
    await table.restart()
    await mod.press(table.posts(), "Confirm")
    await mod.slash("turn result", battle=place["P14"], winner="Eldar")
    assert "Turn 2 is open" in table.text()

    await give_orders(players, "", "U5 U6 attack P13", "U7 U8 attack P14")
    await eldar.slash("turn result", battle=place["P13"], winner="Eldar")
    await orks.press(table.posts(), "Dispute")
    await table.restart()
    await mod.slash("turn result", battle=place["P13"], winner="Orks")
    await guard.press(battle(table, place["P14"]), "Roll it")
    await eldar.press(table.posts(), "Confirm")
    assert f"Orks holds {place['P13']}" in table.reports()[-1].content

    await give_orders(players, "U1 attack P3", "", "", "U10 attack P15")
    await orks.slash(
        "turn result",
        battle=place["P3"],
        winner="Orks",
        attacker_losses="U1 1 " + (await war_in(table)).units["U1"].make_up[0],
    )
    await eldar.press(table.posts(), "Confirm")
    await table.wait(71 * HOUR)
    assert "still waits for battles" in tau.dms[-1].content
    assert "Turn 4 is open" not in table.text()
    await table.wait(2 * HOUR)
    assert f"Orks takes {place['P3']}" in table.reports()[-1].content
    assert place["P15"] in table.reports()[-1].content
    assert "Turn 4 is open" in table.text()
    await verified(table)

    # The survivors go on to the next world.
    await mod.press(await mod.slash("mod end"), "End the campaign")
    veteran = (await war_in(table)).units["U1"]
    assert "Ghazghkull" in (await orks.slash("army keep")).text
    await mod.slash("campaign create", name="Next", sides="Orks, Eldar")
    await orks.slash("campaign join", side="Orks")
    await mod.slash("army allow", player=orks.member, army="Orks veterans", officers=True)
    await orks.slash("army field", army="Orks veterans")
    again = (await war_in(table)).units["U1"]
    assert (again.leaders, len(again.elements)) == (veteran.leaders, 3)
    assert "Kept as saved" in table.text()


@pytest.mark.postgres
async def test_seats_follow_their_sides_and_old_buttons_seat_nobody_wrongly(table):
    mod, alice, bob, carol = table.mod, table.alice, table.bob, table.spectator
    await mod.slash("campaign create", name="War", sides="Orks, Eldar, Guard, Tau")
    await alice.slash("campaign join", side="Orks")
    await mod.slash("mod seat", side="Guard", player=bob.member)
    await mod.slash("mod seat", side="Tau", computer=True)
    old = await carol.slash("campaign status")
    assert "Only this campaign's moderators" in (await alice.press(table.posts(), "Set up")).text

    menu = await mod.press(table.posts(), "Set up")
    await mod.pick(await mod.pick(menu, "Remove a side"), "Orks")
    await mod.fill_in(await mod.pick(menu, "Add a side"), "Necrons")
    assert "You no longer play Orks" in alice.dms[-1].content
    assert "has been removed" in (await carol.press(old, "Join Orks")).text
    assert "You play **Eldar**" in (await carol.press(old, "Join Eldar")).text
    assert "You play **Guard**" in (await bob.press(table.posts(), "Accept")).text
    assert "You play **Necrons**" in (await alice.press(table.posts(), "Join Necrons")).text
    assert "**Tau** · the computer" in (await carol.slash("campaign status")).text


async def test_a_reroll_asks_before_it_loses_a_change_and_the_file_makes_the_war_again(table):
    mod = table.mod
    await mod.slash("campaign create", name="War", sides="Orks, Eldar, Guard, Tau")
    menu = await mod.press(table.posts(), "Set up")
    await mod.press(menu, "Fog: off")
    await mod.pick(menu, "2 teams")
    [unit] = await mod.suggestions("mod edit", "target", "U20")
    await mod.fill_in(await mod.pick(await mod.pick(menu, "Name an officer"), unit), "Shadowsun")
    rolled = await mod.slash("points", count=3)
    assert "Only this campaign's" in (await table.alice.press(rolled, "Put in the lobby")).text
    assert "Orks now has" in (await mod.pick(await mod.press(rolled, "Put in the lobby"), "Orks")).text
    before = await war_in(table)
    text = (await files((await table.alice.slash("campaign scenario")).message))["scenario.toml"]

    asked = await mod.press(table.posts(), "Reroll")
    assert "Shadowsun" in asked.text
    assert await war_in(table) == before
    assert "Fog: on" in labels((await mod.press(asked, "Reroll anyway")).message)
    after = await war_in(table)
    assert (after.points != before.points, after.sides) == (True, before.sides)

    await mod.press(await mod.slash("mod end"), "End the campaign")
    await mod.slash("campaign create", name="Again", file=("scenario.toml", text))
    assert await war_in(table) == before
