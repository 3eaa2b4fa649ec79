"""The largest campaigns and the most awkward names, within Discord's limits."""

import json
import re

from discord import app_commands

from tests.table import components, files, labels, options


def scenario(sides, units, points, name):
    def side(index):
        army = (
            f'{{ name = {name("unit", index, n)}, echelon = "regiment", infantry = "militia" }}' for n in range(units)
        )
        places = (f"{{ name = {name('point', index, n)} }}" for n in range(points))
        return f"[[sides]]\nname = {name('side', index, 0)}\nunits = [{','.join(army)}]\npoints = [{','.join(places)}]"

    return "war.toml", "\n".join(map(side, range(sides))).encode()


def long_name(what, side, number):
    return json.dumps(f"{what} {side} n{number} ".ljust(70, "_") + "🛡" * 10, ensure_ascii=False)


def check_sizes(messages):
    for message in messages:
        assert len(message.content.encode("utf-16-le")) <= 2 * 2000
        assert all(len(embed.description.encode("utf-16-le")) <= 2 * 4096 for embed in message.embeds)
        assert sum(len(embed.description.encode("utf-16-le")) for embed in message.embeds) <= 2 * 6000
        assert all(len(each["custom_id"]) <= 100 for each in components(message))
        assert all(len(label.encode("utf-16-le")) <= 2 * 80 for label in labels(message))
        assert all(len(option["label"].encode("utf-16-le")) <= 2 * 100 for option in options(message))


async def whole_text(messages):
    attached = [data.decode() for each in messages for name, data in (await files(each)).items() if ".txt" in name]
    return "\n".join([message.content for message in messages] + attached)


async def test_nothing_is_cut_off_at_200_units_a_side(table):
    await table.start(sides=("side 0", "side 1"), file=scenario(2, 200, 100, long_name))
    briefing = await whole_text(table.alice.dms)
    assert all(f"unit 0 n{number} " in briefing for number in range(200))

    before = len(table.alice.dms)
    orders = "\n".join(f"U{number + 1} attack P{101 + number // 2}" for number in range(200))
    await table.alice.dm(attach=[("message.txt", orders.encode())])
    receipt = await whole_text(table.alice.dms[before:])
    assert all(re.search(rf"unit 0 n{number} .*attack point 1 n{number // 2} ", receipt) for number in range(200))
    assert "count as in" in table.alice.dms[-1].content

    panel = await table.bob.press(await table.bob.slash("orders"), "Next page")
    menu = await table.bob.pick(panel, *(option["label"] for option in options(panel.message)))
    menu = await table.bob.press(menu, "More orders")
    check_sizes([menu.message])
    await table.bob.pick(menu, options(menu.message)[0]["label"])

    before = len(table.posts())
    await table.mod.slash("turn resolve", force=True)
    posts = table.posts()[before:]
    assert len(posts) <= 5
    assert "Seed `" in "".join(post.content for post in posts)
    report = await whole_text(posts)
    assert all(re.search(rf"(takes|holds) point 1 n{number} ", report) for number in range(100))
    check_sizes([*table.channel.history(), *table.alice.dm_channel.history(), *table.bob.dm_channel.history()])


async def test_twenty_sides_each_get_a_button(table):
    await table.mod.slash("campaign create", name="Everyone", file=scenario(20, 1, 1, long_name))
    assert sum(label.startswith("Join") for post in table.posts() for label in labels(post)) == 20
    assert len(await table.alice.suggestions("campaign join", "side")) == 20
    check_sizes([*table.posts(), *(await table.alice.slash("campaign status")).messages])


async def test_players_text_stays_text(table):
    def awkward(what, side, number):
        return json.dumps(f"# {what}{side} @everyone <@{table.spectator.id}> [a](https://b.example) ||c||")

    await table.start(name="`x` @here", sides=("side0", "side1"), file=scenario(2, 1, 1, awkward))
    await table.alice.dm("U1 attack P2\n**@everyone** https://b.example/ <t:1:R>")
    await table.mod.slash("turn resolve", force=True)
    shown = table.text() + table.alice.dms_since(0)
    for markup in ("@everyone", "@here", table.spectator.mention, "[a]", "https://", "||", "`x`", "<t:1:R>", "# # "):
        assert markup not in shown
    sends = [request.json for request in table.env.http_requests if request.path.endswith("/messages") and request.json]
    assert all(send["allowed_mentions"]["parse"] == [] for send in sends)


def characters(part):
    """As Discord counts them towards a command's limit."""
    inner = [*part.get("options", ()), *part.get("choices", ())]
    return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(map(characters, inner))


async def test_the_command_tree_is_one_that_discord_takes(table):
    tree = table.bot.tree
    for command in tree.walk_commands():
        described = [command, *(command.parameters if isinstance(command, app_commands.Command) else ())]
        assert all(1 < len(each.description) <= 100 for each in described), command.qualified_name
    roots = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    assert all(root["default_member_permissions"] is None for root in roots.values())
    assert all(characters(root) <= 8000 for root in roots.values())
    assert {name for name, root in roots.items() if 1 in root["contexts"]} == {
        "orders",
        "letter",
        "letters",
        "sheet",
        "help",
        "roll",
        "odds",
        "points",
        "privacy",
    }
    assert not any((table.bot.intents.members, table.bot.intents.presences, table.bot.intents.message_content))
