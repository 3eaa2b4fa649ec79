"""Random play through the real bot. benchmarks/random_play.py runs the same for longer."""

import pytest

from tests.random_play.play import play

STEPS = 100


@pytest.mark.threads
async def test_random_play_leaks_nothing_and_sticks_nowhere(table):
    tally = await play(table, "suite", STEPS)
    assert not [
        each
        for each in (
            "marks seen and judged",
            "marked letters read",
            "marked pictures read",
            "marked notes read",
            "exports verified",
            "optional options given",
            "resolved under fog",
            "edits",
            "lobby edits",
            "results tried",
            "restarts",
            "clock jumps",
        )
        if not tally[each]
    ]
