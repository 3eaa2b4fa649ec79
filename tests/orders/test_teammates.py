"""Alice gave private orders in turn 1. Carol joins her side in turn 2, and may not read them."""

from datetime import timedelta

import pytest

from bot.services.campaigns.settings import Changes
from bot.services.orders.notices import Receipt
from bot.services.orders.sorting import Incoming
from tests.club import ALICE, BOB, MOD, Club

pytestmark = pytest.mark.postgres


CAROL = 4
SECRET = "Burn the bridge"


@pytest.fixture
async def club(database_url):
    club = Club(database_url)
    services = club.services
    await services.open()
    await services.campaigns.create(club.actor(MOD), "Veiled", "freeform", None, "Red, Blue")
    await services.settings.settings(club.actor(MOD), Changes(scenario={"reveal": "moderators"}))
    await services.seats.join(club.actor(ALICE), "Red")
    await services.seats.join(club.actor(BOB), "Blue")
    await services.campaigns.start(club.actor(MOD))
    await services.orders.submit(club.actor(ALICE), 1, 1, SECRET)
    await services.turns.call(club.actor(MOD), force=True)
    await services.turns.run_due()
    await services.rulings.open_next(club.actor(MOD))
    await services.seats.join(club.actor(CAROL), "Red")
    await services.seats.answer_request(club.actor(ALICE), 1, 3, welcome=True)
    await club.deliver()
    yield club
    await services.close()


async def cross_on_the_way(club, first, second):
    """Two DMs arrive in the wrong order, as they can when they are read back after an outage."""
    messages = []
    for user, text in (first, second):
        club.now += timedelta(seconds=1)
        messages.append(Incoming(next(club.ids), user, club.now, None, text))
    for message in reversed(messages):
        await club.services.inbox.receive(message)


async def orders_of(club, user):
    standing = await club.services.orders.standing(club.actor(user), 1, None)
    return [line.order for line in standing.lines]


async def test_a_newcomers_late_dm_does_not_lose_what_a_teammate_repeated(club):
    await cross_on_the_way(club, (CAROL, "Hold the ford"), (ALICE, "same"))
    assert await orders_of(club, ALICE) == ["Hold the ford", SECRET]


async def test_a_teammates_late_dm_does_not_repeat_secrets_for_a_newcomer(club):
    await cross_on_the_way(club, (ALICE, "Hold the ford"), (CAROL, "same"))
    assert await orders_of(club, CAROL) == ["Hold the ford"]


@pytest.mark.parametrize(("writer", "reader", "can_repeat"), [(ALICE, CAROL, False), (CAROL, ALICE, True)])
async def test_a_teammate_is_offered_only_their_own_last_turn(club, writer, reader, can_repeat):
    await club.services.orders.submit(club.actor(writer), 1, 2, "unready")
    [told] = [notice for to, notice in await club.deliver() if to == reader and isinstance(notice, Receipt)]
    assert told.standing.can_repeat == can_repeat
