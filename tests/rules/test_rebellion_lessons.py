"""The source's lessons, over a few seeded wars. docs/rebellion.md has the figures from many."""

from dataclasses import replace
from functools import cache

import pytest

from benchmarks.rebellion import SOUND, TRIALS, outcomes


@cache
def played(name, difficulty="easy", wars=3):
    return outcomes(replace(TRIALS[name], keys={"difficulty": difficulty, "turn_limit": 24}), wars, "lessons")


def test_a_sound_plan_is_attacked_fights_most_months_and_wins_some_wars_but_not_all():
    sound = played(SOUND, "normal", 10)
    assert 0 < sound.campaigns < 1
    assert (sound.attacked, sound.quiet_months <= 0.15) == (1, True)


@pytest.mark.parametrize(
    "name", ["no training", "tech 10 in place of training", "no net", "no troops", "no blockade", "open flanks"]
)
def test_a_plan_that_ignores_a_lesson_does_worse_even_on_easy(name):
    assert played(name).campaigns < played(SOUND).campaigns == 1


def test_a_border_with_open_flanks_loses_colonies():
    assert played("open flanks").colonies_lost >= played(SOUND).colonies_lost + 5


def test_a_dash_for_the_capital_wins_the_war_and_loses_the_peace():
    dash = played("a dash for the capital")
    assert (dash.capitals > 0.5, dash.campaigns) == (True, 0)
