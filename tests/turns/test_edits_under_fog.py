"""A moderator's tools in a war under fog, at the table."""

import re

from bot.archive.arrival import Arrival
from bot.rules import set_up
from bot.rules.dice.stream import Dice
from bot.rules.files import validate
from bot.rules.forces.army import Army
from bot.rules.forces.sheet import Allowance
from bot.rules.record.steps import finish
from bot.rules.tables import standard_tables
from tests.exports import export
from tests.rebellions import resolve, secretly
from tests.rules.builder import three_rivers
from tests.rules.test_edits_under_fog import hiding_more
from tests.table import open_table

FILE = ("rivers.toml", three_rivers(fog=True).encode())
BLIND = [("U8", "damage", "1"), ("U3", "name", "Ghosts"), ("Blue", "treasury", "5"), ("Blue build 1", "cancel", "yes")]


async def begin(table, red):
    await table.start(sides=("Red", "Blue", "Gold"), players=(red, table.bob, table.person("carol")), file=FILE)


async def edit(table, target, field, value):
    return (await table.mod.slash("mod edit", target=target, field=field, value=value)).text


async def test_a_blind_edit_looks_the_same_to_all_but_its_side(tmp_path):
    heard, told = [], []
    for name, hide in (("one", lambda war: war), ("other", hiding_more)):
        (tmp_path / name).mkdir()
        async with open_table(tmp_path / name) as table:
            await begin(table, table.alice)
            await secretly(table, hide)
            posts, dms = len(table.posts()), len(table.alice.dms)
            found = [await edit(table, *each) for each in BLIND]
            assert all(answer.startswith("Sent.") for answer in found), found
            found += await table.mod.suggestions("mod edit", "target", "Blue")
            found.append((await table.mod.slash("campaign history")).text)
            found += [message.content for message in (*table.posts()[posts:], *table.alice.dms[dms:])]
            heard.append([re.sub(r"[0-9a-f]{8,}", "#", text) for text in found])
            told.append("\n".join(message.content for message in table.bob.dms))
    assert heard[0] == heard[1]
    assert "had no effect. Blue has 0 builds." in told[0]
    assert "is cancelled, for a refund" in told[1]


async def test_a_playing_moderator_edits_their_own_secrets_and_needs_consent_for_an_enemy_in_sight(table):
    await begin(table, table.mod)
    await table.mod.dm("U1 reserve")
    assert "was 1,200, and is now 4,321" in await edit(table, "Red", "treasury", "4321")
    assert "was 0, and is now 7" in await edit(table, "Gold", "treasury", "7")
    assert "hidden from your side" in await edit(table, "Blue", "treasury", "0")
    assert "Done" in await edit(table, "guards", "side", "Blue")
    assert "U1 is no longer yours" in table.mod.dms[-1].content
    assert "asked the sides" in await edit(table, "Blue Watch", "rebuild", "yes")
    assert "has lost no elements" in table.bob.dms[-1].content
    assert "4,321" not in table.text() + "".join(message.content for message in table.bob.dms)


async def test_a_war_with_blind_edits_verifies_when_it_is_over(table):
    await begin(table, table.alice)
    for each in (*BLIND, ("war", "turn limit", "1")):
        await edit(table, *each)
    await resolve(table)
    assert len(table.reports()) == 1
    arrival = Arrival()
    arrival.receive(1, "record.json", (await export(table))["record.json"])
    verdict = finish(arrival.check(b""))
    assert (verdict.over, verdict.not_replayed) == (True, 0)


async def test_the_staged_pace_is_refused_under_fog(table):
    await table.mod.slash("campaign create", name="Rivers", file=FILE)
    assert "cannot be played under fog" in (await table.mod.slash("mod settings", pace="staged")).text


def test_a_fielded_army_keeps_its_sides_terms_and_brings_its_worlds_limits():
    tables = standard_tables()
    lobby = set_up.first(None, three_rivers(fog=True), None, tables, Dice(b""))
    world = {"population": 10**6, "service_percent": 1, "tech_level": 5}
    army = validate(Army, {"name": "Host", **world, "units": [{"name": "Levy", "elements": ["2 militia"]}]})
    for side, team, treasury, people, region in ((0, "Dawn", 1200, 20_000, "West"), (1, "", 800, 10_000, "East")):
        fielding = set_up.fielded(lobby, side, army, Allowance(), False, tables, bytes(32))
        war = fielding.set_up.state
        own, [levy] = war.sides[side], war.units_of(side)
        assert (own.team, own.treasury, war.name_of(levy.region)) == (team, treasury, region)
        assert (own.pool, own.pool_binds) == (people - 2000, True)
        assert own.most_units == fielding.sheet.most_units > 0
