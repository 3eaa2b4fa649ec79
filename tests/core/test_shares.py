"""Heavy work: in a process of its own, and by turns."""

import asyncio
import os

import pytest

from bot.rules.errors import Refusal
from bot.rules.text import clean_name
from bot.services.core.shares import MOST_WAITING, Shares
from bot.worker import Process, Worker, WorkerLost

pytestmark = pytest.mark.postgres


async def test_a_worker_answers_refuses_and_outlives_its_process():
    worker = Worker(Process())
    assert await worker.run(os.getpid) != os.getpid()
    with pytest.raises(Refusal, match="needs a letter"):
        await worker.run(clean_name, "?")
    with pytest.raises(WorkerLost):
        await worker.run(os._exit, 1)
    assert await worker.run(clean_name, " Kessar ") == "Kessar"


async def test_one_persons_many_requests_delay_another_by_one_and_the_excess_is_refused():
    shares, served = Shares(), []

    async def ask(user):
        async with shares.bulk(user):
            await asyncio.sleep(0)
            served.append(user)

    results = await asyncio.gather(*map(ask, [1] * (MOST_WAITING + 1) + [2]), return_exceptions=True)
    assert served == [1, 2] + [1] * (MOST_WAITING - 1)
    assert [type(each) for each in results if each] == [Refusal]
