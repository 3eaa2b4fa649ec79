"""Nobody waits for the rules to finish with someone else's campaign."""

import asyncio
import gc
import threading
import weakref
from contextlib import suppress

import pytest

from benchmarks.limits import scenario
from bot.rules import kinds
from bot.rules.ground.game import GroundWar
from bot.rules.kind import Edit
from bot.services.core.giving_way import with_rules, worked_out
from tests.club import ALICE, BOB, MOD

pytestmark = pytest.mark.postgres


class Slow(GroundWar):
    """A ground war in which one rule, the first time that it runs, stops until it is let go."""

    def __init__(self, rule):
        self.reached, self.let_go, quick = threading.Event(), threading.Event(), getattr(self, rule)

        def slow(*arguments):
            if not self.reached.is_set():
                self.reached.set()
                assert self.let_go.wait(60)
            return quick(*arguments)

        setattr(self, rule, slow)


async def close_the_turn(club):
    await club.services.invitations.seat_computer(club.actor(MOD), "League")
    await club.services.turns.run_due()


REQUESTS = {
    "read": lambda club: club.services.orders.submit(club.actor(BOB), 1, 1, "U7 attack P2"),
    "edit": lambda club: club.services.edits.edit(club.actor(MOD), Edit("U1", "name", "Old Guard")),
    "computer": close_the_turn,
    "resolve": close_the_turn,
    "briefing": close_the_turn,
}


@pytest.mark.parametrize("rule", REQUESTS)
async def test_another_campaign_stores_an_order_while_a_rule_runs(club, monkeypatch, rule):
    await club.start(channel=10)
    monkeypatch.setitem(kinds.KINDS, "ground", slow := Slow(rule))
    first = asyncio.create_task(REQUESTS[rule](club))
    try:
        assert await asyncio.to_thread(slow.reached.wait, 60)
        receipt = await asyncio.wait_for(club.services.orders.submit(club.actor(ALICE, 10), 2, 2, "U1 recover"), 30)
        assert receipt.standing.lines[0].source == "new" and not first.done()
    finally:
        slow.let_go.set()
    await first


async def test_an_order_that_gave_way_is_read_again_against_what_changed_meanwhile(club, monkeypatch):
    monkeypatch.setitem(kinds.KINDS, "ground", slow := Slow("read"))
    order = asyncio.create_task(REQUESTS["read"](club))
    await asyncio.to_thread(slow.reached.wait, 60)
    await club.services.edits.edit(club.actor(MOD), Edit("U7", "destroy", ""))
    slow.let_go.set()
    assert [refused.line for refused in (await order).refused] == ["U7 attack P2"]


async def test_a_large_war_is_resolved_beside_the_others_and_only_once(club):
    services = club.services
    await services.campaigns.create(club.actor(MOD, 10), "Large", None, scenario(units=100, elements=2000, points=40))
    await services.campaigns.start(club.actor(MOD, 10), computer=True)
    for channel in (10, 9):
        await services.turns.call(club.actor(MOD, channel), force=True)
    for _ in range(2):
        await services.turns.run_due()
    assert (await services.queries.status(club.actor(MOD, 9))).turn.turn == 2
    await asyncio.gather(*services.turns._aside.values())
    assert (await services.queries.status(club.actor(MOD, 10))).turn.turn == 2


async def test_an_error_that_nobody_comes_back_for_stays_out_of_the_log(club, caplog):
    transactions, let_go = club.services.transactions, threading.Event()

    def rule():
        let_go.wait(60)
        raise ValueError("U1 attack Saltmarsh")

    with suppress(Exception), with_rules():
        async with transactions.writing() as work:
            other = asyncio.create_task(club.services.seats.mute(BOB, muted=True))
            await worked_out(work, rule, slow=False)
    let_go.set()
    await other
    await asyncio.sleep(0.1)
    gc.collect()
    assert "Saltmarsh" not in caplog.text


async def test_a_task_that_a_request_starts_keeps_none_of_its_results(club):
    with with_rules():
        async with club.services.transactions.reading() as work:
            result = weakref.ref(await worked_out(work, set, slow=False))
        lasting = asyncio.create_task(asyncio.Event().wait())
    await asyncio.sleep(0.1)
    gc.collect()
    assert result() is None
    lasting.cancel()
