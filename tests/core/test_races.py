"""Two users cannot act at once in the simulator, so races are run at the services."""

import asyncio
import itertools
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.services.orders.notices import Held, Receipt
from bot.services.orders.sorting import Incoming
from bot.services.turns.notices import Opening, Report
from tests.club import ALICE, BOB, MOD, Club
from tests.databases import all_rows

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize("order", list(itertools.permutations(range(4))), ids=lambda order: "".join(map(str, order)))
async def test_every_way_of_closing_at_once_gives_one_resolution_and_a_true_receipt(club, order, one_by_one):
    services = club.services
    club.now += timedelta(hours=48)
    change = Incoming(next(club.ids), ALICE, club.now, None, "U1 attack Saltmarsh")
    bob, mod = club.actor(BOB), club.actor(MOD)
    racers = [
        lambda: services.orders.submit(bob, 1, 1, "ready"),
        services.turns.run_due,
        lambda: services.turns.call(mod, force=True),
        lambda: services.inbox.receive(change),
    ]
    batches = [[index] for index in order] if one_by_one else [order]
    for batch in batches:
        results = await asyncio.gather(*(racers[index]() for index in batch), return_exceptions=True)
        assert all(isinstance(result, Refusal) for result in results if isinstance(result, Exception))
    await asyncio.gather(services.turns.run_due(), services.turns.run_due())

    sent = await club.deliver()
    (report,) = [notice for _, notice in sent if isinstance(notice, Report)]
    assert [notice.turn.turn for _, notice in sent if isinstance(notice, Opening)] == [2]
    (answer,) = [notice for to, notice in sent if to == ALICE and isinstance(notice, Receipt | Held)]
    assert report.seals[0].orders == ("U1 attack P7" if isinstance(answer, Receipt) else "U1 attack P5")
    next_turn = await services.orders.standing(club.actor(ALICE), 1, None)
    assert (next_turn.turn.turn, {line.source for line in next_turn.lines}) == (2, {"default"})


async def test_a_window_left_locked_by_a_crash_is_resolved_with_its_seed(club, database_url):
    promised = (await club.services.queries.status(club.actor(MOD))).commitment
    await club.services.turns.call(club.actor(MOD), force=True)
    await club.services.close()
    after = Club(database_url)
    await after.services.open()
    await after.services.turns.run_due()
    (report,) = [notice for _, notice in await after.deliver() if isinstance(notice, Report)]
    await after.services.close()
    assert (commitment(bytes.fromhex(report.seed)), report.seals[0].orders) == (promised, "U1 attack P5")


async def test_orders_sent_all_at_once_are_all_kept(club):
    lines = {ALICE: ["U2 recover", "U3 recover", "U4 recover"], BOB: [f"U{unit} recover" for unit in range(5, 10)]}
    await asyncio.gather(
        *(club.services.orders.submit(club.actor(user), 1, 1, line) for user in lines for line in lines[user])
    )
    for user in lines:
        standing = await club.services.orders.standing(club.actor(user), 1, 1)
        assert {line.source for line in standing.lines if not line.optional} == {"saved"}


async def test_a_press_that_discord_delivers_twice_counts_once(club):
    press = club.actor(ALICE)
    await club.services.orders.submit(press, 1, 1, "U1 recover")
    await club.services.orders.submit(club.actor(ALICE), 1, 1, "U1 defend")
    again = await club.services.orders.submit(press, 1, 1, "U1 recover")
    assert again.lines[0].order == "defend Highcourt"


@pytest.mark.parametrize("age", [timedelta(), timedelta(hours=1)])
async def test_copies_of_a_dm_are_stored_and_answered_once(club, database_url, age):
    message = Incoming(next(club.ids), ALICE, club.now, None, "U2 recover\nroll d6")
    club.now += age
    await asyncio.gather(*(club.services.inbox.receive(message) for _ in range(4)))
    assert [notice.tag for _, notice in await club.deliver()] == ["Rolled", "Receipt"]
    assert [row.source_id for row in (await all_rows(database_url))["submissions"]].count(message.id) == 1


async def test_a_dm_that_arrives_after_its_own_edit_changes_nothing(club):
    original = Incoming(next(club.ids), ALICE, club.now, None, "U1 recover")
    club.now += timedelta(seconds=1)
    await club.services.inbox.receive(replace(original, edited_at=club.now, typed="U1 defend"))
    await club.services.inbox.receive(original)
    assert len(await club.deliver()) == 1
    assert (await club.services.orders.standing(club.actor(ALICE), 1, 1)).lines[0].order == "defend Highcourt"


async def test_two_people_reaching_for_one_side_do_not_both_get_it(club):
    await club.services.seats.leave(club.actor(BOB))
    joined = await asyncio.gather(*(club.services.seats.join(club.actor(user), "League") for user in (4, 5)))
    assert sorted(each.seating for each in joined) == ["asking", "seated"]
