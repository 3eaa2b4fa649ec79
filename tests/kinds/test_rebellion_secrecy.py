"""Two rebellions differ only in what the net hides. But for hashes, only the Government may tell them apart."""

import asyncio
import re
import tempfile
from dataclasses import dataclass, replace

import pytest

from bot.rules.battles.ships import Ships
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Outpost, in_code_order
from tests.core.test_secrecy import LOOKS, TOOLS
from tests.exports import export
from tests.rebellions import edit, raise_the_net, record_of, resolve, second_month, secretly, surrender
from tests.table import HOUR, MINUTE, components, files, open_table
from tests.two_worlds import all_text, assert_alike, everything_shown, unhashed

DMS = ["status", "help", "F1 attack C4\nF2 attack G1\nG1 hold\nF3 attack A1 through", "same"]
PROXIES = [
    "G1 hold",
    "G2 move A2; G9 merge into G1",
    "all hold",
    "2nd Strike Fleet split 3 move A3",
    "stand at A3; build troops at A2; muster at A4",
    "surrender confirm",
]


@dataclass(frozen=True)
class Hidden:
    fleets: tuple[tuple[str, int], ...] = ()
    colonies: tuple[tuple[str, int], ...] = ()
    orders: tuple[str, ...] = ()
    temperament: str = "steady"
    yards: int = 0
    stand: str = ""

    def apply(self, war):
        war = replace(war, fleets=in_code_order(war.fleets_of(REBELS)), launched=(war.launched[REBELS], 0))
        war = replace(war, temperament=self.temperament, hides_temperament=True, yards=self.yards, stand=self.stand)
        for place, ships in self.fleets:
            war, _ = war.launch(GOVERNMENT, place, Ships(light=ships), mustered=ships)
        for code, size in self.colonies:
            war = war.with_region(code, guard=Ships(light=size), outpost=Outpost(infantry=size))
        return war


async def give_orders(table, hidden):
    """However much the Government says, it is not in, and the clock has moved on as far."""
    for text in hidden.orders:
        await table.bob.dm(f"{text}\nunready")
    await table.wait(11 * MINUTE)


async def pry(table):
    """Everything that the rebels, a spectator and the moderator can get from the bot."""
    alice, mod, found = table.alice, table.mod, []
    for person in (alice, table.spectator, mod):
        for command, tries in LOOKS.items():
            for given_options in tries[-1:]:
                await person.slash(command, **given_options)
    for text in DMS:
        await alice.dm(text)
    menu = await alice.pick(await alice.slash("orders"), "F1 1st Fleet")
    found.append(components(menu.message))
    found.append((await alice.press(await alice.slash("orders"), "Odds")).text)

    for command, tries in TOOLS.items():
        # An export is slow, and the one at the end holds all that this would.
        if command != "campaign export":
            await mod.slash(command, **tries[0])
    await mod.slash("turn preview", orders="F1 attack A1 through; G1 move B3; Government: all hold")
    for target in (None, "G1", "G2", "A2", "Side: Government"):
        filled = {"target": target} if target else {}
        found.append(await mod.suggestions("mod edit", "field" if target else "target", **filled))
    found.append(await mod.suggestions("mod edit", "target", "Strike"))
    for target, field, value in (("G1", "ships", "7"), ("A2", "guard", "9"), ("Side: Government", "new fleet", "9")):
        await mod.slash("mod edit", target=target, field=field, value=value)
    for orders in PROXIES:
        await mod.slash("mod proxy", side="Government", orders=orders)
    # Neither answer may tell what was there before. The first undo takes them back.
    for target, field, value in (("Side: Government", "yards", "0"), ("The war", "temperament", "steady")):
        await mod.slash("mod edit", target=target, field=field, value=value)
    await table.wait(11 * MINUTE)
    await mod.slash("campaign status")
    for how in ("Replay", "Reopen"):
        await mod.press(await mod.slash("turn undo"), how)
        await alice.press(table.posts(), "Agree")
        await table.bob.press(table.posts(), "Agree")
        await resolve(table, how == "Replay")
    await mod.slash("mod seat", side="Government", computer=True)
    await mod.slash("campaign status")
    assert "exported" in (await table.spectator.slash("campaign export")).text
    assert table.text().count("Turn 2 is undone") == 2

    return found + await everything_shown(table, (alice, table.spectator, mod))


def world(hidden):
    async def play():
        with tempfile.TemporaryDirectory() as folder:
            async with open_table(folder) as table:
                await second_month(table)
                await secretly(table, hidden.apply)
                await table.mod.slash("turn deadline", when="2h")
                await give_orders(table, hidden)
                await table.alice.dm("F1 hold\nready")
                await table.wait(2 * HOUR)
                assert "Turn 3 is open" in table.text()
                await give_orders(table, hidden)
                return await pry(table)

    return asyncio.run(play())


def test_without_a_net_the_governments_forces_orders_and_temperament_make_no_difference():
    """The fleets are in every region of A and beside the Rim. Two share the capital, and some follow the script."""
    fleets = (("A2", 40), ("C4", 9), ("A1", 5), ("A1", 99), ("A3", 30), ("A4", 12))
    colonies = (("A1", 5), ("A2", 77), ("A3", 99), ("A4", 14), ("C4", 1))
    orders = ("G1 move B3", "G2 split 2 move A4", "G5 hold", "nonsense", "stand at A3\nbuild guard at A4\nmuster at C1")
    assert_alike(world(Hidden()), world(Hidden(fleets, colonies, orders, "wary", 20, "B2")))


@pytest.mark.parametrize("computer", [False, True])
def test_the_channel_cannot_tell_whether_the_government_has_a_fleet_to_order(computer):
    async def watch(hidden):
        with tempfile.TemporaryDirectory() as folder:
            async with open_table(folder) as table:
                # So that its reminders come in the channel.
                table.bob.close_dms()
                await second_month(table, computer=computer)
                await secretly(table, hidden.apply)
                await table.mod.slash("turn deadline", when="2h")
                status = (await table.spectator.slash("campaign status")).text
                await table.alice.dm("ready")
                await table.wait(2 * HOUR + MINUTE)
                assert "Turn 3 is open" in table.text()
                assert computer or "**Government** is not in" in table.text()
                return [status, *((unhashed(post.content.encode()), post.created_at) for post in table.posts())]

    assert_alike(*(asyncio.run(watch(hidden)) for hidden in (Hidden(), Hidden((("A2", 40),)))))


async def all_shown(table):
    """To anyone but the Government."""
    return await all_text(table, (table.alice, table.spectator, table.mod))


async def test_the_net_shows_fleets_in_the_map_the_report_and_the_export(table):
    await second_month(table, computer=True)
    await secretly(table, Hidden((("A2", 73),)).apply)
    await resolve(table)
    assert "73 ships" not in table.text() + (await export(table))["chronicle.html"].decode()
    blind = await files((await table.spectator.slash("campaign board")).messages[-1])

    await raise_the_net(table)
    await edit(table, "G1", "ships", "74")
    maps = [await files((await table.spectator.slash("campaign board")).messages[-1])]
    await edit(table, "G1", "ships", "73")
    maps.append(await files((await table.spectator.slash("campaign board")).messages[-1]))
    assert blind and blind != maps[0] != maps[1]
    await resolve(table)
    [place] = re.findall(r"G1: 73 ships, at \w[\w ]* \((\w+)\)", table.text())
    assert "<b>1st Strike Fleet</b> 73 ships" in (await export(table))["chronicle.html"].decode()
    last = (await record_of(table))["links"][-1]
    assert "state" not in last
    seen = last["entry"]["known"]["fleets"]["G1"]
    assert (seen["at"], seen["ships"]["light"]) == (place, 73)
    assert last["entry"]["known"]["regions"]["A2"]["unseen"]


async def test_a_rolled_temperament_is_told_only_once_the_moderator_ends_the_war(table):
    async def told():
        await table.spectator.slash("campaign history", turn=1)
        return re.findall("temperament is (?:steady|vengeful|cunning|wary)", await all_shown(table))

    await table.start(kind="rebellion", scenario="random", sides=["Rebels"], players=[table.mod])
    await table.mod.slash("turn preview", orders="stealth")
    await resolve(table)
    await table.mod.slash("campaign scenario")
    await export(table)
    assert not await told()
    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    assert len(set(await told())) == 1


async def test_the_chronicle_of_a_war_that_the_moderator_ended_shows_what_the_net_hid(table):
    await second_month(table, computer=True)
    await secretly(table, Hidden((("A2", 73),)).apply)
    await resolve(table)
    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    assert "Strike Fleet</b> 73 ships" in (await export(table))["chronicle.html"].decode()


async def test_seeds_and_the_governments_orders_come_out_at_the_end_and_not_before(table):
    async def look():
        for person in (table.alice, table.spectator, table.mod):
            for turn in (1, 2):
                await person.slash("campaign history", turn=turn)
            await person.slash("campaign submissions", turn=2)
        await export(table)
        return await all_shown(table)

    await second_month(table)
    await edit(table, "Side: Government", "new fleet", "9")
    await table.bob.dm("aLL move Concord")
    await resolve(table)
    before = await look()
    await surrender(table)
    after = await look()
    seeds = [link["reveal"]["seed"] for link in (await record_of(table))["links"] if "reveal" in link]
    assert len(seeds) == 4
    for secret in (*seeds, "aLL move Concord", "move to Concord", "move A3", "Known only to the Government"):
        assert secret not in before
        assert secret in after
