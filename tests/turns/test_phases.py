import re
from pathlib import Path

import pytest

import bot
from bot.services.core.loading import game_in
from bot.services.turns import phases
from bot.storage.models import Phase
from tests.club import CHANNEL


def test_only_the_table_changes_a_phase():
    sources = Path(bot.__file__).parent.rglob("*.py")
    assigning = [path.name for path in sources if re.search(r"\.phase\b[\w., ]* = ", path.read_text(encoding="utf-8"))]
    assert assigning == ["phases.py"]


async def test_a_window_resolves_only_once_and_only_after_it_is_locked(club):
    async with club.services.transactions.writing() as work:
        game = await game_in(work, CHANNEL)
        with pytest.raises(RuntimeError, match="from open to resolved"):
            phases.move(game, game.window, Phase.RESOLVED)
        phases.move(game, game.window, Phase.LOCKED)
        phases.move(game, game.window, Phase.RESOLVED)
        for phase in set(Phase) - {Phase.UNDONE}:
            with pytest.raises(RuntimeError):
                phases.move(game, game.window, phase)
