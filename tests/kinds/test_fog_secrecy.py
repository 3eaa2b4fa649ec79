"""Wars under fog at the table. Two that differ only out of West's sight must look the same to it, but for hashes."""

import asyncio
import json
import tempfile
from dataclasses import replace

import pytest

from bot.rules.ground import fog
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify
from tests.core.test_secrecy import LOOKS
from tests.exports import export
from tests.rebellions import resolve
from tests.rules.test_fog import VALLEY
from tests.table import HOUR, MINUTE, components, files, labels, open_table
from tests.two_worlds import all_text, assert_alike, everything_shown

# What Red and Gold say in turns 1 to 3. In both worlds Red takes the Shrine, and then Gold's Dock.
PLAIN = (
    {"Red": "Lancers attack Shrine"},
    {"Red": "Hussars attack Dock"},
    {},
)
BUSY = (
    {
        "Red": "Hussars attack Shrine\nLancers move Hills\nKnives mission Mine\nbuild 3 heavy armor at Forge",
        "Gold": "build 2 militia at Mine",
    },
    {"Red": "Lancers attack Dock\nHussars attack Dock\nbuild 4 artillery at Keep", "Gold": "Miners recover"},
    {"Red": "Hussars recover\nLancers attack Mine\nbuild 2 militia at Mill"},
)
DMS = [
    "status",
    "U5 attack P1\nLancers recover\nGuards attack Keep\nScouts mission Mine",
    "same",
    "Guards attack Tower",
]
EDITS = [("U5", "readiness", "worn"), ("Detachment", "name", "X"), ("Side: Red", "treasury", "5")]
PROXIES = ["Pickets attack Wall", "Lancers move Lakes; U6 recover", "build 9 heavy armor at Forge", "all recover"]


async def begin(table):
    """Alice is Blue and the moderator her ally Teal. Bob is Red, and Gold is on its own."""
    table.gold = table.person("gold")
    sides, players = ("Blue", "Teal", "Red", "Gold"), (table.alice, table.mod, table.bob, table.gold)
    await table.start(sides=sides, players=players, file=("valley.toml", VALLEY.encode()))


async def give_orders(table, orders):
    """However much is said, nobody is in, and the clock has moved on as far."""
    for side, text in orders.items():
        assert "✅" in await {"Red": table.bob, "Gold": table.gold}[side].dm(f"{text}\nunready")
    await table.wait(11 * MINUTE)


async def pry(table):
    """Try everything that an enemy, a playing moderator and a spectator can, and return what leaves no message."""
    alice, mod, found = table.alice, table.mod, []
    for person in (alice, mod, table.spectator):
        for command, tries in LOOKS.items():
            await person.slash(command, **tries[-1])
        await person.press(table.posts(), "My side's report")
        found.append(await person.suggestions("campaign unit", "name"))
    for name in ("Lancers", "U7", "Detachment"):
        await alice.slash("campaign unit", name=name)
    for text in DMS:
        await alice.dm(text)
    for unit in ("U1 Guards", "U2 Scouts"):
        found.append(components((await alice.pick(await alice.slash("orders"), unit)).message))
    found.append((await alice.press(await alice.slash("orders"), "Odds")).text)
    await alice.dm("clear")

    await mod.slash("turn preview", orders="Guards attack Tower; Red: Lancers attack Mine; Red: build 1 militia")
    for target in (None, "U5", "P6", "Side: Red"):
        filled = {"target": target} if target else {}
        found.append(await mod.suggestions("mod edit", "field" if target else "target", **filled))
    for target, field, value in EDITS:
        await mod.slash("mod edit", target=target, field=field, value=value)
    for orders in PROXIES:
        await mod.slash("mod proxy", side="Red", orders=orders)
    await table.wait(11 * MINUTE)
    await mod.slash("campaign join", side="Red")
    await mod.press(await mod.slash("turn undo"), "Replay")
    for player in (alice, table.bob, table.gold):
        await player.press(table.posts(), "Agree")
    await resolve(table)
    assert "Replayed with the same orders and dice" in table.text()
    # A moderator with no side can change what is hidden, but must learn nothing by it.
    await mod.slash("campaign leave")
    await mod.slash("turn preview", orders="Red: Lancers attack Mine")
    found.append(await mod.suggestions("mod edit", "target"))
    for target, field, value in EDITS:
        await mod.slash("mod edit", target=target, field=field, value=value)
    await mod.slash("campaign record")
    assert "exported" in (await table.spectator.slash("campaign export")).text
    return found


def play(plan, then, *, is_watched=True):
    async def played():
        with tempfile.TemporaryDirectory() as folder:
            async with open_table(folder) as table:
                await begin(table)
                for orders in plan[:-1]:
                    await table.mod.slash("turn deadline", when="2h")
                    await give_orders(table, orders)
                    # Somebody is in, or the campaign would pause.
                    await table.alice.dm("ready" if is_watched else "status")
                    await table.wait(2 * HOUR)
                assert f"Turn {len(plan)} is open" in table.text()
                await give_orders(table, plan[-1])
                return await then(table) + await everything_shown(table, (table.alice, table.mod, table.spectator))

    return asyncio.run(played())


def test_what_is_done_out_of_sight_makes_no_difference_to_an_enemy_a_moderator_or_a_spectator():
    assert_alike(play(PLAIN, pry), play(BUSY, pry))


def test_the_comparison_notices_a_leak(monkeypatch):
    async def look(table):
        return [(await table.alice.slash("campaign unit", name="Lancers")).text]

    honest = fog.known
    monkeypatch.setattr(fog, "known", lambda war, side: replace(honest(war, side), units=war.units))
    plain, busy = (play((plan[0], {}), look) for plan in (PLAIN, BUSY))
    assert "Hills" in busy[0]
    with pytest.raises(AssertionError):
        assert_alike(plain, busy)


def test_a_pause_for_silence_does_not_tell_whether_an_enemy_sent_orders():
    async def nothing(table):
        assert "I have paused the campaign" in table.text()
        return []

    plans = (({}, {}, {}), ({"Red": "Lancers recover"}, {"Gold": "Miners recover"}, {}))
    assert_alike(*(play(plan, nothing, is_watched=False) for plan in plans))


async def first_turn(table):
    await table.alice.dm("Guards attack Tower\nbuild 2 militia at Harbor")
    await table.bob.dm("hussars ATTACK shrine\nbuild 3 artillery at Forge")
    await resolve(table)


async def test_each_side_has_its_own_report_by_dm_or_by_button(table):
    await begin(table)
    table.gold.close_dms()
    await first_turn(table)
    [public] = table.reports()
    assert "Red takes Shrine" in public.content
    outside = await all_text(table, [table.spectator])
    assert not any(word in outside for word in ("Orders of", "Began", "Cost to"))

    ally = table.mod.dms_since(0)
    assert all(words in ally for words in ("Blue's Guards v Pickets", "Orders of Blue", "Began 2 militia"))
    assert not any(words in ally for words in ("Orders of Red", "3 artillery", "Red's Hussars v"))
    assert "Red's Hussars v the neutral garrison" in table.bob.dms_since(0)

    own = await table.gold.press(table.posts(), "My side's report")
    assert own.private
    assert "Orders of Gold" in own.text
    assert "Hussars v" not in own.text
    boards = [(await files(message)).get("board.png") for message in (public, own.messages[-1])]
    assert all(boards)
    assert boards[0] != boards[1]
    assert "Orders of" not in (await table.spectator.press(table.posts(), "My side's report")).text


async def test_a_substitute_reads_only_the_turns_since_they_sat_down(table):
    await begin(table)
    await first_turn(table)
    await table.seat("Red", table.spectator)
    assert "They can see its secrets" in table.text()
    await table.mod.press(await table.mod.slash("turn undo"), "Replay")
    for player in (table.alice, table.bob, table.gold):
        await player.press(table.posts(), "Agree")
    await resolve(table)
    assert "Replayed with the same orders and dice" in table.text()
    assert "Orders of Red" not in table.spectator.dms_since(0)
    await resolve(table)
    for person, turn, reads in ((table.spectator, 1, False), (table.spectator, 2, True), (table.bob, 2, False)):
        assert ("Orders of Red" in (await person.slash("campaign history", turn=turn)).text) == reads
    for person in (table.spectator, table.mod):
        assert "ATTACK" not in (await person.slash("campaign submissions", turn=1)).text


async def test_a_side_that_is_out_is_told_no_more_than_its_team(table):
    await begin(table)
    for player in (table.alice, table.gold):
        await player.dm("surrender confirm")
    await resolve(table)
    assert "surrender" not in await all_text(table, [table.spectator])
    before = len(table.alice.dms), len(table.gold.dms)
    await table.bob.dm("Hussars attack Shrine")
    await resolve(table)
    assert "Orders of Teal" in table.alice.dms_since(before[0])
    assert "Hussars" not in table.alice.dms_since(before[0]) + table.gold.dms_since(before[1])


async def test_the_end_publishes_everything_and_the_record_then_verifies_and_moves(table):
    async def verified():
        record = (await export(table))["record.json"]
        verdict = verify(unpack([("record.json", record)]))
        assert not verdict.difference
        return not verdict.not_replayed, record

    async def imported(record):
        return (await table.mod.slash("mod import", elsewhere, file=("record.json", record))).text

    elsewhere, secrets = table.guild.create_text_channel("elsewhere"), ("hussars ATTACK shrine", "Began 3 artillery")
    await begin(table)
    await table.mod.slash("mod seat", side="Gold", computer=True)
    await first_turn(table)
    is_whole, record = await verified()
    assert not is_whole
    assert b'"computer"' in record
    assert "withholds" in await imported(record)
    before = await all_text(table, [table.mod])

    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    is_whole, record = await verified()
    assert is_whole
    history = await table.spectator.slash("campaign history", turn=1)
    assert "My side's report" not in labels(history.messages[-1])
    await table.spectator.slash("campaign submissions", turn=1)
    assert "at Shrine" in (await table.spectator.slash("campaign unit", name="Hussars")).text
    after = await all_text(table, [table.spectator])
    [seed] = [link["reveal"]["seed"] for link in json.loads(record)["links"] if "reveal" in link]
    for secret in (seed, *secrets):
        assert secret not in before
        assert secret in after

    await imported(record)
    assert "Play goes on at turn 2" in table.text(elsewhere)
    assert "last seen" in (await table.spectator.slash("campaign unit", elsewhere, name="Hussars")).text
