from datetime import UTC, datetime

import pytest

from bot.render.drawn import drawn
from bot.render.pictures.files import pictures
from bot.render.turns.reports import briefing
from bot.rules.kind import View
from bot.rules.starmap import Thrust
from bot.services.core.notices import CampaignRef, Notice, TurnRef
from bot.services.turns.notices import Briefing
from bot.worker import Process, Worker
from tests.pictures.test_board import board
from tests.pictures.test_starmap import fleet, stars, with_region

REBELLION = with_region(
    stars("C4", rim=(fleet("F1"),), thrusts=(Thrust(True, "Rim", "C4", True),)), "A1", guard=None, fate="splinters"
)
TURN = TurnRef(
    campaign=CampaignRef(id=1, name="The Rising", channel_id=2),
    window_id=3,
    turn=4,
    stage=None,
    deadline=datetime(2030, 1, 1, tzinfo=UTC),
    moderator_resolves=False,
    paused=False,
)


@pytest.mark.parametrize(("picture", "names"), [(board(), ["board.png"]), (REBELLION, ["map.png"]), (None, [])])
def test_a_picture_of_any_kind_survives_the_outbox_and_is_attached(picture, names):
    sent = Briefing(
        turn=TURN, side="Ours", news=None, view=View((), picture), map=picture, guide=None, can_repeat=False
    )
    loaded = Notice.load("Briefing", sent.model_dump_json())
    assert loaded.map == loaded.view.map == picture
    attached = [file for post in briefing(loaded) for file in post.files]
    assert [file.name for file in attached] == names
    assert attached == pictures(picture)


@pytest.mark.parametrize("picture", [board(), REBELLION])
async def test_a_worker_draws_the_same_pictures_and_loads_neither_discord_nor_the_database(picture):
    notice = Briefing(turn=TURN, side="Ours", news=None, view=View(()), map=picture, guide=None, can_repeat=False)
    worker = Worker(Process())
    assert await drawn(notice, worker.run) == briefing(notice)
    loaded = await worker.run(eval, "set(__import__('sys').modules)")
    assert loaded & {"PIL", "discord", "sqlalchemy"} == {"PIL"}
