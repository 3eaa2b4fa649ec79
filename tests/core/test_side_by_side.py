"""Writes that no campaign's lock covers, made at the same moment, and values that PostgreSQL is strict about."""

import asyncio

import pytest

from bot.rules.errors import Refusal
from bot.rules.stargrunt.muster import Request
from bot.services.core.notices import Said
from bot.services.orders.sorting import Incoming
from bot.services.tools.army_store import MOST_ARMIES
from tests.club import ALICE, BOB, MOD
from tests.databases import all_rows

pytestmark = pytest.mark.postgres


async def winners(*calls):
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert not [each for each in results if isinstance(each, Exception) and not isinstance(each, Refusal)]
    return [each for each in results if not isinstance(each, Refusal)]


async def test_armies_keep_their_own_names_and_their_limit(club):
    def new(name):
        return club.services.armies.new(club.actor(ALICE), name, {}, None)

    assert len(await winners(*(new("Guards") for _ in range(6)))) == 1
    assert len(await winners(*(new(f"Army {number}") for number in range(MOST_ARMIES + 5)))) == MOST_ARMIES - 1


async def test_draws_are_numbered_without_gaps_and_revealed_once(club):
    markers = club.services.markers
    muster = await markers.prepare(club.actor(ALICE), Request(squads=3, size=8))
    draws = await winners(*(markers.draw(club.actor(ALICE), muster, private=True) for _ in range(6)))
    assert sorted(draw.stub.number for draw in draws) == [1, 2, 3, 4, 5, 6]
    assert len(await winners(*(markers.reveal(club.actor(ALICE), draws[0].id) for _ in range(6)))) == 1
    with pytest.raises(Refusal, match="has had 6 draws"):
        await markers.show(club.actor(ALICE), 2**53)
    assert await markers.own_draws(club.actor(ALICE), 10**30) == []


async def test_one_upload_of_several_changes_the_tables(club):
    rules, admin = club.services.house_rules, club.actor(MOD, manages=True)
    changed = (await rules.download(admin)).text.replace("price = ", "price = 1", 1)
    said = await winners(*(rules.upload(admin, changed) for _ in range(6)))
    assert sorted(each.text.split()[0] for each in said) == ["Changed:", *["Nothing"] * 5]


async def test_a_channel_gets_one_campaign(club):
    services = club.services
    creating = [services.campaigns.create(club.actor(MOD, 50), "New", "freeform", None) for _ in range(6)]
    assert len(await winners(*creating)) == 1
    moving = [services.moving.move(club.actor(MOD, 51), name) for name in ("Kessar", "New")]
    assert len(await winners(*moving)) == 1


async def test_erasing_moving_and_delivering_at_once_all_finish(club, database_url):
    services = club.services
    for channel in range(20, 24):
        await club.start(channel)
    moves = [services.moving.move(club.actor(MOD, 30 + n), f"Kessar (campaign {n})") for n in (2, 3)]
    assert len(await winners(club.deliver(), club.deliver(), services.privacy.erase(BOB), *moves)) == 5
    assert BOB not in [seat.user_id for seat in (await all_rows(database_url))["seats"]]


async def test_any_text_is_kept_as_it_was_sent(club, database_url):
    text = "U2 recover\n\0 \uffff0 \uffff\0 \uffff1 🦓"
    await club.services.inbox.receive(Incoming(next(club.ids), ALICE, club.now, None, text))
    assert text in [row.text for row in (await all_rows(database_url))["submissions"]]
    assert not [notice for _, notice in await club.deliver() if isinstance(notice, Said) and notice.refusal]
