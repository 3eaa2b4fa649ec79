import tomllib

import discord

from bot.rules.kinds import built_in_scenario
from bot.services.core.actor import Actor
from tests.table import files, labels, options

# Three units at most.
PLAIN = {"tech_level": 3, "command_skill": 70, "unit_skill": 70}
WALKERS = 'elements = [{ name = "walkers", people = 200, price = 300, ga = 5, aa = 0, dv = 4, df = 6, atr = 4 }]'


async def exported(person, army):
    [data] = (await files((await person.slash("army export", army=army)).message)).values()
    return data


def manager(table):
    role = table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    return table.person("admin", roles=[role])


async def test_a_rolled_army_shows_its_working_and_anyone_can_save_it(table):
    rolled = await table.alice.slash("army roll", population=5_000_000, service_percent=2, tech_level=4, unit_skill=50)
    assert not rolled.private
    for part in ("2%: 100,000 personnel", "higher of d100=", "Tactics −1, Green", "× 0.75", "† House rule"):
        assert part in rolled.text
    await table.restart()
    saved = await table.bob.fill_in(await table.bob.press(rolled, "Save this army"), "Home Guard")
    assert saved.private
    assert "(Unit skill 50)" in saved.text
    assert "1st Division" in saved.text
    assert await table.bob.suggestions("army show", "army", "home") == ["Home Guard"]
    assert await table.alice.suggestions("army show", "army") == []
    assert "no army" in (await table.alice.slash("army show", army="Home Guard")).text
    assert "already have" in (await table.bob.slash("army new", name="HOME guard")).text

    await table.bob.slash("army rename", army="home guard", name="@everyone *Host*")
    listing = await table.bob.slash("army list")
    assert "@\u200beveryone \\*Host\\*" in listing.text
    assert "1st Division" in (await table.bob.pick(listing, "@everyone *Host*")).text
    assert (
        "Deleted" in (await table.bob.press(await table.bob.slash("army delete", army="host"), "Delete the army")).text
    )
    assert "no army" in (await table.bob.slash("army list")).text
    tiny = await table.alice.slash("army roll", population=10, private=True)
    assert tiny.private
    assert "too few" in tiny.text


async def test_building_with_menus(table):
    alice = table.alice
    sheet = await alice.slash("army new", name="Host", **PLAIN)
    sheet = await alice.pick(sheet, "Expeditionary brigade")
    for part in ("**Troops** 10,200", "**Price** 1,140 RP", "**Upkeep** 68 RP", "6 months", "**Units** 1 of 3"):
        assert part in sheet.text
    unit = await alice.pick(await alice.pick(sheet, "1st Brigade"), "artillery")
    unit = await alice.pick(unit, "medium marines (9)")
    assert "8 × medium marines" in unit.text
    assert "1 × artillery" in unit.text
    await table.restart()
    unit = await alice.fill_in(await alice.press(unit, "Rename"), "Sea Wolves")
    unit = await alice.press(unit, "Roll officer")
    assert "Sea Wolves, d100:" in unit.text
    sheet = await alice.press(unit, "Back")
    sheet = await alice.pick(await alice.pick(sheet, "Regular division"), "Regular division")
    sheet = await alice.pick(sheet, "Include 1st Division", "Include 2nd Division")
    sheet = await alice.press(await alice.press(sheet, "Roll officers"), "Roll again")
    assert "Rolled 4 officers" in sheet.text
    assert "Rides with 1st Division" in sheet.text
    assert list(await files((await alice.press(sheet, "Export")).message)) == ["host.toml"]
    sheet = await alice.press(await alice.pick(sheet, "Disband 1st Force"), "Remove it")
    assert "Disbanded" in sheet.text
    sheet = await alice.press(await alice.press(await alice.pick(sheet, "Sea Wolves"), "Remove"), "Remove it")
    assert "**Units** 2 of 3" in sheet.text
    await alice.press(await alice.slash("army remove", army="Host", unit="1st"), "Remove it")
    assert "has changed since" in (await alice.pick(sheet, "1st Division")).text


async def test_building_with_commands_and_the_limits(table):
    alice, mod = table.alice, table.mod
    await mod.slash("campaign create", name="Kessar")
    await alice.slash("army new", name="Host", budget=9000, **PLAIN)
    for name in ("Red", "Blue"):
        await alice.slash(
            "army add", army="host", echelon="Division", name=name, infantry="light", armor="light armour"
        )
    await alice.slash("army add", army="host", echelon="battalion", corps="expeditionary")
    assert await alice.suggestions("army force", "second", army="Host") == ["Red", "Blue"]
    assert await alice.suggestions("army detach", "element", army="Host", unit="1st") == ["medium marines"]
    assert await alice.suggestions("army attach", "element", "vt") == ["VTOL"]
    assert await alice.suggestions("army add", "infantry", "heavy") == ["heavy infantry"]
    assert await alice.suggestions("army add", "armor", "heavy") == ["heavy armor"]
    assert await alice.suggestions("army attach", "unit", army="nothing") == []
    assert "not a division" in (await alice.slash("army force", army="Host", division="1st")).text
    await alice.slash("army force", army="Host", division="blue", second="red", name="North")
    assert (
        "Rides with Navy"
        in (await alice.slash("army rename", army="Host", unit="blue", name="Navy")).text
        + (await alice.slash("army officers", army="Host", unit="North")).text
    )
    assert "has 1 VTOL" in (await alice.slash("army detach", army="Host", unit="red", element="vtol", count=2)).text
    assert (
        "4 units, and its leader can command 3" in (await alice.slash("army add", army="Host", echelon="regiment")).text
    )
    dear = {"army": "Host", "unit": "Red", "element": "heavy armor", "count": 30}
    assert "10,635 RP, and the budget is 9,000 RP" in (await alice.slash("army attach", **dear)).text
    assert "It already costs 5,235 RP" in (await alice.slash("army budget", army="Host", rp=10)).text

    grant = {"player": alice.member, "army": "Host", "units": 4, "rp": 11_000}
    assert "Only a moderator" in (await alice.slash("army allow", **grant)).text
    assert await table.bob.suggestions("army allow", "army", player=alice.member) == []
    assert await mod.suggestions("army allow", "army", player=alice.member) == ["Host"]
    assert "4 units and 11,000 RP" in (await mod.slash("army allow", **grant)).text
    assert "Attached 30" in (await alice.slash("army attach", **dear)).text
    assert "4 of 3 (4 allowed)" in (await alice.slash("army add", army="Host", echelon="regiment")).text
    assert "no budget" in (await alice.slash("army budget", army="Host", rp=0)).text

    data = await exported(alice, "Host")
    assert "⚠️ It has 4 units" in (await table.bob.slash("army import", file=("host.toml", data))).text
    assert await exported(table.bob, "Host") == data


async def test_fielding_replaces_one_side_within_the_limits(table):
    alice, bob, mod = table.alice, table.bob, table.mod
    scenario = (
        built_in_scenario("kessar")
        .replace("leadership = 0", 'officers = "roll"')
        .replace("tactics = -1", "budget = 1000")
    )
    await mod.slash("campaign create", name="Kessar", file=("war.toml", scenario.encode()))
    await alice.slash("campaign join", side="Crown")
    await bob.slash("campaign join", side="League")
    unit = '{{ name = "{}", echelon = "regiment", corps = "regular", officer = ["Attack +1"] }}'
    units = ", ".join(map(unit.format, ("Ants", "Bees", "Crabs")))
    await alice.slash("army import", file=("a.toml", f'name = "Host"\ntech_level = 2\nunits = [{units}]'.encode()))

    assert "Only a player of League" in (await alice.slash("army field", army="Host", side="League")).text
    refused = (await alice.slash("army field", army="Host")).text
    assert "3 units, and its leader can command 2" in refused
    assert "1,080 RP, and the budget is 1,000 RP" in refused
    grant = {"player": alice.member, "army": "Host", "units": 3, "rp": 1080}
    den = table.guild.create_text_channel("den")
    await alice.slash("campaign create", den, name="Mine")
    assert "may go up to" in (await alice.slash("army allow", den, **grant)).text
    assert "can command 2" in (await alice.slash("army field", army="Host")).text
    await manager(table).slash("army allow", den, **grant)
    assert "moderators" in (await alice.slash("army field", army="Host", keep_officers=True)).text
    assert "now fights as Crown" in (await alice.slash("army field", army="Host")).text
    post = table.text().split("Crown has a new army")[1]
    for part in ("Rolled afresh", "allowed it past", "`U3` Crabs", "Highcourt", "Iron Column"):
        assert part in post.replace("**", "")
    assert "1st Guards" not in post

    await mod.slash("campaign start")
    assert "attack Saltmarsh" in await alice.dm("Bees attack Saltmarsh")
    assert "only before the start" in (await alice.slash("army field", army="Host")).text
    await mod.slash("turn resolve", force=True)
    assert table.reports()


async def test_an_army_outlives_a_house_element(table):
    alice, house = table.alice, table.bot.services.house_rules
    admin = Actor(1, table.guild.id, table.channel.id, 1, None, manages_server=True)
    await house.upload(admin, WALKERS)
    scenario = built_in_scenario("kessar").replace('"artillery"', '"walkers"').encode()
    assert "You are the moderator" in (await alice.slash("campaign create", name="K", file=("k.toml", scenario))).text
    assert "Crown or League" in (await alice.slash("army import", file=("k.toml", scenario))).text
    imported = await alice.slash("army import", file=("k.toml", scenario), side="league", name="Host")
    assert "house tables: elements" in imported.text
    before = await exported(alice, "Host")

    await house.reset(admin, None)
    for answer in (
        await alice.slash("army show", army="Host"),
        await alice.slash("army add", army="Host", echelon="regiment"),
    ):
        assert 'unit "Dockers": elements: There is no element "walkers"' in answer.text
        assert "Nothing is lost" in answer.text
    assert await exported(alice, "Host") == before
    assert (
        "Iron Column"
        in (await alice.press(await alice.slash("army remove", army="Host", unit="Dockers"), "Remove it")).text
    )


async def test_the_largest_army_is_paged_and_exported_whole(table):
    units = ",".join(f'{{name="{"*" * 70} {n}", echelon="regiment", corps="regular"}}' for n in range(400))
    text = f'name = "Horde"\nofficers = "roll"\nunits = [{units}]'
    imported = await table.alice.slash("army import", file=("horde.toml", text.encode()))
    assert (await files(imported.messages[-1]))["officers.txt"].count(b"d100:") == 400
    sheet = await table.alice.press(await table.alice.slash("army show", army="Horde"), "Previous")
    assert "page 50 of 50" in sheet.text
    assert any("Next" in labels(message) and options(message) for message in sheet.messages)
    assert len(tomllib.loads((await exported(table.alice, "Horde")).decode())["sides"][0]["units"]) == 400


async def test_a_sheet_says_what_limits_its_units(table):
    await table.alice.slash("army new", name="Host", **PLAIN)
    added = await table.alice.slash("army add", army="Host", echelon="division")
    assert "At most (tech + Leadership + Tactics)" in added.text
