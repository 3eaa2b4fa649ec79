"""Two worlds differ only in Crown's open orders. Nobody else may be able to tell them apart."""

import asyncio
import json
import re
import tempfile
from functools import cache

from discord import app_commands
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tests.table import MINUTE, components, files, labels, messages_in, open_table, options

# Each command, with the options to try it with. A command that is missing here fails the last test.
LOOKS = {
    "help": [{}],
    "orders": [{}],
    "campaign status": [{}],
    "campaign board": [{}],
    "campaign rules": [{}],
    "campaign history": [{}, {"turn": 1}, {"turn": 2}],
    "campaign list": [{}],
    "campaign unit": [{}, {"name": "U1"}],
    "campaign create": [{"name": "Again"}],
    "campaign start": [{}],
    "turn resolve": [{}],
    "mod settings": [{}],
    "mod end": [{}],
    "campaign submissions": [{"turn": 1}, {"turn": 2}],
    "campaign record": [{}],
    "campaign reminders": [{"enabled": True}],
    "turn undo": [{}],
    "turn open": [{}],
    "turn battles": [{}],
    "turn result": [{"battle": "P5", "winner": "Crown"}],
    "mod delete": [{}],
    "privacy": [{}],
    "letters": [{}],
    "mod drafts": [{}],
    "sheet show": [{}],
}
ARMY = {"army": "Host"}
UNIT = {**ARMY, "unit": "Wolves", "element": "artillery"}
SQUAD = {"squad": "Squad 1"}
# These are tried by the moderator alone, who can do the most with them.
TOOLS = {
    "campaign export": [{}],
    "turn preview": [{"orders": "U5 attack P1; Crown: rest defend"}],
    "turn deadline": [{"when": "+1h"}],
    "turn pause": [{}],
    "turn resume": [{}],
    "mod modifier": [{"side": "Crown", "place": "P5", "amount": 1, "reason": "Fog"}],
    "mod ruling": [{"text": "Carry on."}],
    "mod import": [{"file": ("record.json", b"{}")}],
    "mod map": [{"remove": True}],
    "letter": [{"to": "League", "text": "Are you there?"}],
    "campaign scenario": [{}],
    "sheet give": [{"to": "League", "counter": "gold", "amount": 1}],
    "sheet download": [{}],
    "sheet upload": [{"file": ("sheets.csv", b"side,gold\nCrown,1")}],
    "army keep": [{"name": "Survivors", "side": "Crown"}],
    "mod move": [{"campaign": "Kessar"}],
    "roll": [{"dice": "2d6"}, {"dice": "d8 vs d6", "private": True}],
    "odds": [{"dice": "2d6"}],
    "points": [{}],
    "tables download": [{}],
    "tables upload": [{"file": ("t.toml", b"aims = []")}],
    "tables reset": [{}],
    "army roll": [{}],
    "army new": [{"name": "Host"}],
    "army add": [{**ARMY, "echelon": "division", "name": "Wolves"}],
    "army attach": [UNIT],
    "army detach": [UNIT],
    "army force": [{**ARMY, "division": "Wolves"}],
    "army officers": [ARMY],
    "army budget": [{**ARMY, "rp": 9000}],
    "army list": [{}],
    "army show": [ARMY],
    "army export": [ARMY],
    "army field": [{**ARMY, "side": "Crown"}],
    "army import": [{"file": ("a.toml", b"name = 'Crown'")}],
    "army remove": [{**ARMY, "unit": "Wolves"}],
    "army rename": [{**ARMY, "name": "Horde"}],
    "army delete": [{"army": "Horde"}],
    "markers draw": [{"squads": 5, "size": 8}],
    "markers show": [{}],
    "markers list": [{}],
    "markers reveal": [{}],
    "markers pool": [{}],
    "markers confidence": [{**SQUAD, "threat": 1}],
    "markers reaction": [{**SQUAD, "threat": 1}],
    "markers correct": [{**SQUAD, "confidence": "Steady"}],
    "battle skirmish": [{"attacker": "raiders"}],
    "battle quick": [{}, {"odds": True}],
    "battle fleet": [{"attacker": "2 fleets"}],
    "battle starbase": [{"attacker": "20 ships"}],
    "battle boarding": [{"attacker": "80 marines"}],
}
# These name people or change who sits where, so `pry` runs them itself.
MOVES = {"campaign join", "campaign leave", "army allow", "mod seat", "mod edit", "mod proxy"}
DMS = ["status", "help", "roll 2d6", "U1 attack P1\n1st Guards recover\nrest defend", "same", "clear"]

LINES = st.sampled_from(
    [
        *(f"U{unit} {order}" for unit in (1, 2, 3) for order in ("attack P5", "destroy P6", "reserve P1", "recover")),
        "surrender confirm",
        "surrender",
        "clear",
        "same",
        "nonsense",
        "status",
    ]
)
MESSAGES = st.lists(st.lists(LINES, min_size=1, max_size=3).map("\n".join), max_size=3)
# U4 has no order until a plan ends, so nothing before that puts Crown in.
ENDINGS = {"waiting": ["", "all defend\nunready", "all defend\nxyzzy"], "in": ["ready", "all reserve", "all attack P7"]}


@st.composite
def twin_plans(draw):
    endings = st.sampled_from(ENDINGS[draw(st.sampled_from(sorted(ENDINGS)))])
    return [(draw(MESSAGES), draw(endings), draw(st.booleans())) for _ in range(2)]


async def give_orders(table, messages, ending, by_panel):
    """Takes eleven minutes, at the tenth of which a side that ends up in is in."""

    async def say(text):
        if by_panel:
            await table.alice.fill_in(await table.alice.press(await table.alice.slash("orders"), "Type orders"), text)
        else:
            await table.alice.dm(text)

    for message in messages:
        await say(message)
    await say("drop these")
    if ending not in ("", "ready"):
        await say(ending)
    await table.wait(10 * MINUTE)
    if ending == "ready":
        await say(ending)
    await table.wait(MINUTE)


async def pry(table):
    """Everything that the enemy, a spectator and the moderator can get from the bot."""
    others, found = (table.bob, table.spectator, table.mod), []
    for person in others:
        for command, tries in LOOKS.items():
            for given_options in tries:
                await person.slash(command, **given_options)
        found.append(await person.suggestions("campaign join", "side"))
        for text in DMS:
            await person.dm(text)
        for label in ("Give orders", "Who is in?", "Board in words"):
            await person.press(table.posts(), label)

    for command, tries in TOOLS.items():
        for given_options in tries:
            await table.mod.slash(command, **given_options)
    await table.mod.slash("army allow", player=table.alice.member, army="Host", units=9)

    menu = await table.bob.pick(await table.bob.slash("orders"), "U5 Free Brigade")
    await table.bob.pick(await table.bob.press(menu, "Odds first"), "Attack Highcourt")
    # The edit makes some of the orders that Crown may have given illegal.
    await table.mod.slash("mod edit", target="P5", field="holder", value="Crown")
    await table.seat("Crown", table.spectator, let_in_by=table.alice)
    await table.spectator.dm("status")
    await table.spectator.slash("campaign leave")

    await table.spectator.slash("campaign join", side="Crown")
    await table.spectator.slash("orders")
    await table.alice.slash("campaign leave")
    await table.bob.slash("campaign join", side="Crown")
    await table.bob.slash("campaign leave")
    await table.mod.slash("campaign join", side="Crown")
    panel = await table.mod.slash("orders")
    found.append(options((await table.mod.pick(panel, "U1 1st Guards")).message))
    for text in ["status", "U2 attack P5", *DMS[3:]]:
        await table.mod.dm(text)
    await table.mod.slash("mod proxy", side="Crown", orders="U3 recover; rest defend")
    await table.mod.slash("mod seat", side="Crown", computer=True)
    await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    for command in ("campaign history", "campaign submissions"):
        await table.mod.slash(command, turn=2)
    await table.mod.slash("campaign export")

    for person in others:
        for message in (*messages_in(table.channel, viewer=person.member), *person.dms):
            found.append((message.content, components(message), await files(message), message.created_at))
    return found


async def world(plan):
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(folder) as table:
            await table.start()
            await table.alice.dm("7th reserve highcourt")
            await table.mod.slash("turn resolve", force=True)
            await give_orders(table, *plan)
            return await pry(table)


@cache
def seen_in(plan):
    return asyncio.run(world(json.loads(plan)))


@settings(max_examples=2, phases=[Phase.explicit, Phase.generate])
@given(twin_plans())
@example([([], "ready", False), (["surrender confirm"], "all attack P7", True)])
@example([([], "", False), (["U2 attack P5\nU1 reserve P1"], "all defend\nunready", False)])
def test_open_orders_make_no_difference_to_anyone_else(plans):
    first, second = (seen_in(json.dumps(plan)) for plan in plans)
    assert first == second


async def test_the_open_turns_seed_is_nowhere_to_be_seen(war):
    await war.alice.dm("U1 attack P5")
    for command, tries in LOOKS.items():
        await war.mod.slash(command, **tries[-1])
    sent = war.env.transcript() + str([request.json for request in war.env.http_requests])
    await war.mod.slash("turn resolve", force=True)
    (seed,) = re.findall(r"Seed `(\w{64})`", war.text())
    assert seed not in sent


async def test_orders_from_before_a_player_sat_down_stand_unseen(war):
    await war.alice.dm("U1 attack Saltmarsh")
    await war.alice.slash("campaign leave")
    await war.spectator.slash("campaign join", side="crown")
    assert "Saltmarsh" not in await war.spectator.dm("U2 recover")
    assert "Ready" in labels((await war.spectator.slash("orders")).message)
    await war.mod.slash("turn resolve", force=True)
    assert "1st Guards: attack Saltmarsh" in war.reports()[0].content


async def test_every_command_takes_part(table):
    commands = {
        each.qualified_name for each in table.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
    }
    assert commands == {*LOOKS, *TOOLS, *MOVES}
