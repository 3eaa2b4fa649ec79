"""Short campaigns with one of everything in their records."""

import io

from bot.rules.record.packing import Span, pack, unpack
from bot.rules.record.steps import finish
from bot.rules.record.story import Story
from bot.rules.record.verify import verify
from tests.table import files


async def export(table, channel=None):
    reply = await table.mod.slash("campaign export", channel)
    return {name: data for message in reply.messages for name, data in (await files(message)).items()}


async def verified(table):
    """Export the campaign, and check that all of it replays."""
    verdict = verify(unpack([("record.json", (await export(table))["record.json"])]))
    assert (verdict.difference, verdict.gaps) == (None, [])


async def play_ground(table):
    await table.start()
    await table.alice.dm("1st attack the ridge\nU2 attack Saltmash")
    await table.mod.slash("mod proxy", side="League", orders="U7 attack P2")
    await table.mod.slash("turn resolve", force=True)
    await table.mod.press(await table.mod.slash("turn undo"), "Replay")
    for player in (table.alice, table.bob):
        await player.press(table.posts(), "Agree")
    await table.mod.press(table.posts(), "Replay now")


async def play_freeform(table, reveal="everyone"):
    scenario = f'kind = "freeform"\nsides = ["Red", "Blue"]\nreveal = "{reveal}"'
    await table.start(name="The Ford", sides=("Red", "Blue"), file=("ford.toml", scenario.encode()))
    await table.alice.dm("The cavalry crosses at São Telmo [[2d6]] 🐎\nready")
    await table.bob.dm("We dig in.\nready")
    await table.mod.press(await table.mod.slash("turn undo"), "Reopen")
    await table.mod.slash("mod edit", target="Red", field="name", value="Scarlet")
    await table.alice.dm("The cavalry waits [[d20]].\nready")
    await table.bob.dm("ready")
    await table.mod.slash("mod ruling", text="The ford is <script>held</script>.")
    await table.mod.slash("mod ruling", text="Your spy is caught.", side="Scarlet")
    await table.mod.press(table.posts(), "Open turn 2")


def packed(data, limit):
    return [(name, span.read()) for name, span in finish(pack(Span.rest(io.BytesIO(data)), limit, io.BytesIO()))]


def story_of(record):
    story = Story(record.head.kind)
    for link in record.links():
        story.follow(link)
    return story
