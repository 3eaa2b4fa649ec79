"""Rebellions at the table, set up without leaning on the balance of the rules."""

import json

from bot.services.core.loading import game_in
from tests.club import whole_state
from tests.exports import export


async def begin(table, *, computer=False):
    """The budget is open. Alice plays the rebels, and Bob or the computer plays the Government."""
    sides, players = ("Rebels", "Government"), (table.alice, table.bob)
    count = 1 if computer else 2
    return await table.start(name="The Rim", kind="rebellion", sides=sides[:count], players=players[:count])


async def resolve(table, times=1):
    for _ in range(times):
        await table.mod.slash("turn resolve", force=True)


async def second_month(table, *, computer=False):
    """Nobody has fought, and the net is down."""
    await begin(table, computer=computer)
    await resolve(table, 2)
    return table


async def edit(table, target, field, value):
    reply = await table.mod.slash("mod edit", target=target, field=field, value=value)
    assert "Done" in reply.text, reply.text


async def raise_the_net(table):
    await edit(table, "Side: Rebels", "comms", "yes")
    await edit(table, "Side: Rebels", "pickets", "1")


async def secretly(table, change):
    """Change the state with no post, as no moderator can."""
    async with table.bot.services.transactions.writing() as work:
        game = await game_in(work, table.channel.id)
        await game.store(json.dumps(game.kind.form.dump(change(whole_state(game)))))


async def surrender(table):
    await table.alice.dm("surrender confirm")
    await resolve(table)


async def record_of(table, channel=None):
    return json.loads((await export(table, channel))["record.json"])
