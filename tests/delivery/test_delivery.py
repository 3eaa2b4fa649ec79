"""The outbox, when Discord fails or refuses."""

import pytest
from sqlalchemy.exc import OperationalError

from tests.table import HOUR, MINUTE


def path(channel):
    return f"/channels/{channel.id}/messages"


def sends(table, channel, since=0):
    requests = table.env.http_requests[since:]
    return [each.json for each in requests if (each.method, each.path) == ("POST", path(channel))]


def titles(table):
    return [line[:9] for line in table.text().split("\n") if line.startswith("## Turn")]


async def both_ready(table):
    await table.alice.dm("ready")
    await table.bob.dm("ready")


@pytest.mark.parametrize("status", [500, 503, 429])
async def test_an_outage_backs_off_and_keeps_the_order(war, status):
    start = len(war.env.http_requests)
    war.fail("POST", path(war.channel), status)
    await both_ready(war)
    await both_ready(war)
    assert len(sends(war, war.channel, start)) == 1
    await war.wait(10 * MINUTE)
    assert 3 <= len(sends(war, war.channel, start)) <= 10
    war.stop_failing()
    await war.wait(15 * MINUTE)
    assert titles(war) == ["## Turn 1", "## Turn 1", "## Turn 2", "## Turn 2", "## Turn 3"]


async def test_each_chunk_keeps_its_nonce_across_retries_and_restarts(war, monkeypatch):
    outbox, dms = war.bot.services.outbox, war.alice.dm_channel
    chunk_sent = outbox.chunk_sent

    async def then_fail(*arguments):
        await chunk_sent(*arguments)
        raise ConnectionResetError

    monkeypatch.setattr(outbox, "chunk_sent", then_fail)
    start, before = len(war.env.http_requests), len(war.alice.dms)
    await war.alice.send("\n".join(f"U1 attack some place that is not on the map, number {n}" for n in range(25)))
    war.fail("POST", path(dms), 503)
    await war.wait(MINUTE)
    await war.restart()
    war.stop_failing()
    await war.wait(15 * MINUTE)
    first, *second = sent = sends(war, dms, start)
    assert len(second) >= 3
    assert len({each["nonce"] for each in second} - {first["nonce"]}) == 1
    assert all(each["enforce_nonce"] and len(each["nonce"]) <= 25 for each in sent)
    assert [message.content for message in war.alice.dms[before:]] == [first["content"], second[0]["content"]]


@pytest.mark.expects_faults
async def test_a_send_that_was_not_recorded_is_repeated_with_its_nonce(war, monkeypatch):
    async def fail_once(*arguments, **named):
        monkeypatch.undo()
        raise OperationalError("", None, OSError("disk full"))

    monkeypatch.setattr(war.bot.services.outbox, "sent", fail_once)
    start = len(war.env.http_requests)
    await war.alice.dm("status")
    await war.restart()
    await war.wait(3 * MINUTE)
    first, again = sends(war, war.alice.dm_channel, start)
    assert first["nonce"] == again["nonce"]


async def test_a_forbidden_channel_is_parked_and_its_moderator_told_once(war):
    other = war.guild.create_text_channel("other")
    await war.start(other, name="Second", players=(war.person("carol"), war.person("dave")))
    start = len(war.env.http_requests)
    war.fail("POST", path(war.channel), 403, 50013)
    await both_ready(war)
    await war.restart()
    await war.wait(49 * HOUR)
    [told] = war.mod.dms
    assert "I lack a permission" in told.content
    assert len(sends(war, war.channel, start)) < 20
    assert len(war.reports(other)) == 1
    war.stop_failing()
    await war.mod.press(told, "Try the channel now")
    assert titles(war) == ["## Turn 1", "## Turn 1", "## Turn 2"]


async def test_the_deadline_never_closes_a_turn_that_was_not_announced(war):
    war.fail("POST", path(war.channel), 403, 50001)
    await both_ready(war)
    await war.wait(72 * HOUR)
    assert "turn 2" in await war.alice.dm("status")
    war.stop_failing()
    await war.wait(6 * HOUR)
    assert "lost time back" in war.text()
    await war.wait(41 * HOUR)
    assert len(war.reports()) == 1
    await war.wait(8 * HOUR)
    assert len(war.reports()) == 2


async def test_a_blocked_post_holds_up_no_other(war):
    war.fail("POST", path(war.channel), 400, 200000, times=2)
    await both_ready(war)
    assert "Turn 2 is open" in war.text()
    assert "AutoMod" in war.mod.dms_since(0)


async def test_closed_dms_are_announced_once(war):
    war.alice.close_dms()
    await both_ready(war)
    await war.restart()
    await both_ready(war)
    assert len(war.reports()) == 2
    assert war.text().count(f"{war.alice.mention} has DMs closed") == 1


async def test_a_failed_receipt_is_never_announced(war):
    before = war.text()
    war.alice.close_dms()
    await war.alice.send("U1 attack P7")
    await war.wait(HOUR)
    assert war.text() == before
    assert not war.mod.dms
    assert "**attack Saltmarsh**" in (await war.alice.slash("orders")).text


@pytest.mark.expects_faults
@pytest.mark.parametrize(("service", "method"), [("turns", "run_due"), ("outbox", "claim"), ("missed_dms", "mark")])
async def test_a_job_survives_an_exception(war, monkeypatch, service, method):
    async def broken(*arguments):
        raise RuntimeError

    monkeypatch.setattr(getattr(war.bot.services, service), method, broken)
    await war.gateway("connect")
    await both_ready(war)
    await war.wait(5 * MINUTE)
    assert not war.reports()
    monkeypatch.undo()
    await war.wait(MINUTE + 1)
    assert len(war.reports()) == 1
