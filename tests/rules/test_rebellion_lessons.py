"""The source's lessons, over a few seeded wars. docs/rebellion.md has the figures from many."""

from functools import cache

from benchmarks.rebellion import PLANS, SOUND, outcomes


@cache
def played(plan):
    return outcomes(plan, 8, "lessons")


def test_a_sound_plan_wins_in_12_to_30_months():
    assert played(SOUND).campaigns >= 0.75
    assert 12 <= played(SOUND).months[0] <= played(SOUND).months[-1] <= 30


def test_training_counts_for_more_than_firepower():
    for plan in ("ships in place of training", "tech 10 in place of training"):
        assert played(plan).campaigns < played(SOUND).campaigns
        assert all(months > played(SOUND).months[-1] for months in played(plan).months)


def test_a_border_with_open_flanks_loses_colonies():
    assert played("open flanks").colonies_lost >= played(SOUND).colonies_lost + 5


def test_a_dash_for_the_capital_wins_the_war_and_loses_the_peace():
    dash = played("a dash for the capital")
    assert (dash.capitals > 0.5, dash.campaigns) == (True, 0)


def test_a_siege_with_attacks_in_all_three_outer_quadrants_does_best():
    others = [plan for plan in PLANS if "siege" in plan]
    assert len(others) == 5
    assert max(played(plan).campaigns for plan in others) < played(SOUND).campaigns
