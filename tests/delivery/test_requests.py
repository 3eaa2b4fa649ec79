"""What a turn costs against Discord's rate limit, and that nothing is lost by the saving."""

import re

import pytest
from sqlalchemy.exc import OperationalError

from benchmarks.club import ORDERS
from benchmarks.limits import scenario
from bot.render.delivery.traces import traces_in
from bot.rules.set_up import scenario_named
from tests.campaigns.test_server_changes import deny
from tests.table import HOUR, MINUTE, files, labels


def counted_since(table, start):
    made = ((each.method, each.path) for each in table.env.http_requests[start:])
    return [(method, path) for method, path in made if not path.startswith(("/interactions", "/webhooks"))]


def post_to(channel):
    return "POST", f"/channels/{channel.id}/messages"


async def both_ready(table):
    for player in (table.alice, table.bob):
        await player.dm("ready")


async def test_a_turn_takes_at_most_four_requests_besides_its_receipts(war):
    start, players = len(war.env.http_requests), (war.alice, war.bob)
    for player, orders in zip(players, ORDERS.values(), strict=True):
        await player.dm(f"{orders}\nready")
    await war.wait(HOUR)
    made = counted_since(war, start)
    assert [made.count(post_to(player.dm_channel)) for player in players] == [2, 2]
    assert all("To win" in player.dms[-1].content for player in players)
    assert len(made) - len(players) <= 4 and war.text().count("⚔️") == 3

    last = war.posts()[-1]
    assert re.search(r"-# Record `\w{64}`\n## Turn 2 is open\n.*-# Dice seed hash `\w{64}`$", last.content, re.DOTALL)
    assert {user.id for user in last.mentions} == {player.id for player in players}
    assert labels(last)[0] == "Give orders" and "Check the dice" in labels(last)
    assert [file.filename[-3:] for file in last.attachments] == ["png", "txt"]

    await war.wait(48 * HOUR)
    assert "## Turn 2:" in war.text()


def fail_to_record_a_report(table, monkeypatch, meanwhile=lambda: None):
    outbox = table.bot.services.outbox
    sent = outbox.sent

    async def fail_once(parcel, *arguments, **named):
        if parcel.opening:
            monkeypatch.undo()
            meanwhile()
            raise OperationalError("", None, OSError("disk full"))
        return await sent(parcel, *arguments, **named)

    monkeypatch.setattr(outbox, "sent", fail_once)


@pytest.mark.expects_faults
async def test_a_joined_post_that_was_not_recorded_keeps_its_nonce(war, monkeypatch):
    fail_to_record_a_report(war, monkeypatch)
    start = len(war.env.http_requests)
    await both_ready(war)
    await war.wait(3 * MINUTE)
    first, again = (each for each in war.env.http_requests[start:] if (each.method, each.path) == post_to(war.channel))
    assert first.json["nonce"] == again.json["nonce"] and "Turn 2 is open" in again.json["content"]


async def test_an_opening_outlives_a_report_that_discord_blocks(war):
    war.fail(*post_to(war.channel), 400, 200000, times=2)
    await both_ready(war)
    assert "## Turn 1:" not in war.text() and war.posts()[-1].content.startswith("## Turn 2 is open")


async def test_a_report_outlives_a_block_on_the_message_that_it_shares_with_the_opening(war):
    war.fail(*post_to(war.channel), 400, 200000, times=1)
    await both_ready(war)
    assert [post.content[:10] for post in war.posts()[-2:]] == ["## Turn 1:", "## Turn 2 "]


async def test_a_player_who_left_is_found_once_their_side_is_silent(war):
    war.guild.remove_member(war.alice.member)
    await war.mod.slash("turn resolve", force=True)
    await war.wait(11 * MINUTE)
    assert war.text().count(f"{war.alice.mention}, who played **Crown**, has left") == 1


async def test_a_moderator_who_left_is_found_by_the_fifth_turn_though_nothing_waits_for_them(war):
    war.guild.remove_member(war.mod.member)
    start = len(war.env.http_requests)
    for _ in range(4):
        await both_ready(war)
        await war.wait(20 * HOUR)
    assert not [path for _, path in counted_since(war, start) if "/members/" in path]
    await both_ready(war)
    await war.wait(11 * MINUTE)
    assert war.text().count("has no moderator") == 1


async def a_long_turn(table, settings="", town="Town"):
    """Resolve a turn whose briefings take two messages, and whose report and opening take three."""
    war = scenario(2, 30, 120, 30).replace("artillery", "light infantry").replace("Unit", "Grand Old Regiment")
    await table.start(sides=("Side 0", "Side 1"), file=("war.toml", (settings + war.replace("Town", town)).encode()))
    for player, first, target in ((table.alice, 1, 16), (table.bob, 16, 1)):
        receipt = await player.dm("\n".join(f"U{first + each} attack P{target + each // 3}" for each in range(15)))
        assert "Not taken" not in receipt
    start = len(table.env.http_requests)
    await table.mod.slash("turn resolve", force=True)
    return counted_since(table, start)


async def test_what_would_take_more_messages_goes_on_in_an_embed(table):
    made = await a_long_turn(table)
    assert sorted(made) == sorted(
        map(post_to, (table.channel, table.channel, table.alice.dm_channel, table.bob.dm_channel))
    )
    briefing, (report, opening) = table.alice.dm_channel.history()[-1], table.channel.history()[-2:]
    assert "To win" in briefing.content and briefing.content.endswith("turn on embeds in Discord's chat settings.")
    assert briefing.embeds[0].description.startswith("### ") and "Ready" in labels(briefing)
    assert all(f"`P{number}`" in table.alice.dms[-1].content for number in range(1, 31))
    assert report.content.startswith("## Turn 1:") and "\nRecord `" in report.embeds[0].description
    assert opening.content.startswith("## Turn 2 is open") and len(opening.mentions) == 2


async def test_without_embed_links_the_same_report_takes_more_messages(table):
    deny(table, table.channel, embed_links=True)
    assert (await a_long_turn(table)).count(post_to(table.channel)) > 2
    assert not any(post.embeds for post in table.posts())
    assert "-# Record `" in table.reports()[0].content and "Turn 2 is open" in table.text()


async def test_asking_who_is_still_there_costs_a_request_only_for_someone_who_seems_gone(war):
    war.guild.remove_member(war.bob.member)
    start = len(war.env.http_requests)
    await war.mod.slash("turn resolve", force=True)
    await war.wait(11 * MINUTE)
    assert [path.split("/")[-1] for _, path in counted_since(war, start) if "/members/" in path] == [str(war.bob.id)]


async def test_a_report_in_an_embed_still_shows_a_restored_bot_that_its_turn_was_played(table):
    await a_long_turn(table)
    report = table.channel.history()[-2]
    [record] = re.findall(r"Record `(\w{64})`", report.embeds[0].description)
    assert record in [trace.digest for trace in traces_in(report, 1, table.channel.id, None)]


@pytest.mark.expects_faults
async def test_a_report_in_an_embed_is_sent_the_same_way_again_whatever_has_changed(table, monkeypatch):
    fail_to_record_a_report(table, monkeypatch, lambda: deny(table, table.channel, embed_links=True))
    await a_long_turn(table)
    await table.wait(3 * MINUTE)
    tries = [each.json for each in table.env.http_requests if "## Turn 1:" in str(each.json)]
    assert len(tries) == 2 and tries[0]["nonce"] == tries[1]["nonce"]


async def under_fog(table):
    return await table.start(file=("fog.toml", f"fog = true\n{scenario_named('kessar')}".encode()))


async def test_a_secret_report_and_the_next_briefing_are_one_message_with_one_map(table):
    await under_fog(table)
    start = len(table.env.http_requests)
    await both_ready(table)
    made = counted_since(table, start)
    assert made.count(post_to(table.alice.dm_channel)) == 2 and len(made) - 2 <= 4
    both = table.alice.dms[-1]
    assert re.match(r"## Turn 1:.*Record `\w{64}`\n+## Crown, turn 2\n.*Reply with", both.content, re.DOTALL)
    assert list(await files(both)) == ["board.png", "turn-1-log.txt"]
    assert labels(both)[0] == "Order by menu" and "Check the dice" in labels(both)
    assert "Not saved" not in await table.alice.dm("U1 defend")
    assert "U1 defend" not in table.text()


async def test_a_briefing_outlives_a_secret_report_that_discord_refuses(table):
    await under_fog(table)
    await table.alice.dm("ready")
    table.fail(*post_to(table.alice.dm_channel), 400, 200000, times=2)
    await table.bob.dm("ready")
    assert table.alice.dms[-1].content.startswith("## Crown, turn 2")


async def test_a_secret_report_too_long_to_share_a_message_is_followed_by_the_briefing(table):
    await a_long_turn(table, "fog = true\n", "Town by the Long and Winding River of the North")
    report, briefing = table.alice.dms[-2:]
    assert report.content.startswith("## Turn 1:") and briefing.content.startswith("## Side 0, turn 2")
