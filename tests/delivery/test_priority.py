"""Answers to DMs go ahead of reports, and reports wait for a backlog of turns."""

from datetime import timedelta

import pytest

from benchmarks.club import CROWN, LEAGUE, MODERATOR, STRIDE, open_club, populate
from bot.services.core.notices import Said
from bot.services.core.transactions import Duty
from bot.services.turns.notices import Briefing
from bot.storage.models import Campaign, Heartbeat

pytestmark = pytest.mark.postgres


async def pass_the_deadline(club):
    club.now += timedelta(hours=49)
    # A long silence would count as an outage, for which time is given back.
    async with club.services.transactions.writing() as work:
        await work.session.merge(Heartbeat(id=1, at=club.now))
    await club.services.turns.run_due()


@pytest.fixture
async def backlog(tmp_path):
    """Three campaigns whose reports and briefings are all unsent."""
    async with open_club(await populate(tmp_path / "war.db", 3)) as club:
        await pass_the_deadline(club)
        yield club


async def test_an_answer_overtakes_other_campaigns_and_the_players_own_briefing(backlog):
    outbox, player = backlog.services.outbox, LEAGUE + 2 * STRIDE
    await backlog.dm(player, "status")
    await backlog.dm(player, "help")
    [first] = await outbox.claim(1)
    second = await outbox.sent(first, 1, and_next=True)
    assert (first.address.id, first.type, second.type) == (player, "Standing", "Help")
    third = await outbox.sent(second, 2, and_next=True)
    assert sum(isinstance(notice, Briefing) for notice in await backlog.deliver()) == 5
    assert isinstance(third.notice(), Briefing)


async def test_a_courier_leaves_its_reports_for_an_answer(backlog):
    outbox = backlog.services.outbox
    report = next(parcel for parcel in await outbox.claim(9) if parcel.type == "Report")
    await backlog.dm(MODERATOR, "help")
    assert await outbox.sent(report, 1, and_next=True) is None
    assert [parcel.type for parcel in await outbox.claim(2)] == ["Help", "Opening"]


async def test_an_answer_never_passes_a_teammates_older_receipt(tmp_path):
    async with open_club(tmp_path / "war.db") as club:
        await club.start()
        await club.services.seats.join(club.actor(9), "Crown")
        await club.services.seats.answer_request(club.actor(CROWN), 1, 3, welcome=True)
        await club.deliver()
        await club.dm(9, "U1 recover")
        await club.dm(CROWN, "U1 reserve")
        first = next(parcel for parcel in await club.services.outbox.claim(9) if parcel.address.id == CROWN)
        assert first.notice().teammate == 9


async def test_reports_wait_for_a_backlog_of_turns_but_not_for_ever(tmp_path):
    async with open_club(await populate(tmp_path / "war.db", 51)) as club:
        outbox = club.services.outbox
        await pass_the_deadline(club)
        assert await outbox.claim(8) == []
        assert await outbox.next_due() > club.now
        await club.dm(CROWN, "help")
        assert await outbox.next_due() <= club.now
        [answer] = await outbox.claim(8)
        assert (answer.type, await outbox.sent(answer, 1, and_next=True)) == ("Help", None)
        club.now = await outbox.next_due()
        assert len(await outbox.claim(8)) == 8


@pytest.mark.parametrize(("seconds", "wakes"), [(1, 0), (6, 1)])
async def test_a_post_wakes_delivery_if_the_wait_ran_out_before_its_commit(tmp_path, seconds, wakes):
    async with open_club(tmp_path / "war.db") as club:
        await club.start()
        transactions, woken = club.services.transactions, []
        transactions.hold_reports(club.now + timedelta(seconds=5))
        transactions.wakers[Duty.DELIVERY] = lambda: woken.append(club.now)
        async with transactions.writing() as work:
            await work.announce(await work.session.get_one(Campaign, 1), Said(text="Late news"))
            club.now += timedelta(seconds=seconds)
        assert len(woken) == wakes
