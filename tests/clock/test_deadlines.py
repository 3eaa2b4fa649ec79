from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.rules.errors import Refusal
from bot.services.clock.deadlines import Cadence, read_moment

pytestmark = pytest.mark.postgres


LONDON = ZoneInfo("Europe/London")
NOW = datetime(2027, 3, 24, 10, tzinfo=UTC)  # A Wednesday. The clocks go forward that Sunday.
DUE = NOW + timedelta(days=1)
CADENCES = {
    "36 hours": ("36h", " 36 HOURS ", "1.5d", "1d12h", "1 day and 12 hrs", "`36h`"),
    "3 days": ("3d", "every 3 days", "3 days."),
    "7 days": ("a week", "1w"),
    "Mon, Thu 20:00": ("mon,thu 20:00", "Mondays & Thursdays at 8 p.m.", "thurs/mon 20.00", "8pm mon and thu"),
    "Mon, Tue, Wed, Thu, Fri 12:00": ("mon–fri noon", "weekdays 12pm", "Monday to Friday 12:00"),
    "daily 00:00": ("daily 0:00", "every day at 12am"),
}
MOMENTS = {
    "03-25 22:00": ("+12h", "+ 12 hours", "36h", "in 36 hours", "36h from now", "tomorrow 10pm", "10pm tomorrow"),
    "03-25 04:00": ("-6h", "−6h", "–6h"),
    "03-24 20:00": ("20:00", "8 PM", "tonight 8:00", "weds 20:00", "<t:1805918400:F>"),
    "03-29 19:00": ("mon 20:00", "on Monday at 8pm", "2027-03-29T20:00", "29 March 20:00", "Mar 29th, 2027 8pm"),
}
UNCLEAR = ("", "36", "fri", "fri 8", "1,5 days", "3 months", "mon 25:00", "mon 13pm", "fri 12am", "9999w " * 30)


@pytest.mark.parametrize(("typed", "reads"), [(typed, reads) for reads, forms in CADENCES.items() for typed in forms])
def test_a_cadence_reads_as_people_type_it_and_as_it_is_stored(typed, reads):
    assert str(Cadence.read(typed)) == reads
    assert Cadence.read(reads) == Cadence.read(typed)


@pytest.mark.parametrize(("typed", "utc"), [(typed, utc) for utc, forms in MOMENTS.items() for typed in forms])
def test_a_moment_reads_as_people_type_it(typed, utc):
    assert f"{read_moment(typed, NOW, DUE, LONDON):%m-%d %H:%M}" == utc


@pytest.mark.parametrize("typed", [*UNCLEAR, "1m", "20:00", "mon 20:00, thu 18:00"])
def test_an_unclear_cadence_is_refused(typed):
    with pytest.raises(Refusal):
        Cadence.read(typed)


@pytest.mark.parametrize(
    "typed", [*UNCLEAR, "3/4 20:00", "next fri 8pm", "20:00 EST", "30 feb 8pm", "9:00", "-2d", "20 march 8pm", "91d"]
)
def test_an_unclear_past_or_distant_moment_is_refused(typed):
    with pytest.raises(Refusal):
        read_moment(typed, NOW, DUE, LONDON)


@pytest.mark.parametrize("early", [timedelta(), timedelta(hours=5)])
def test_fixed_times_hold_through_both_clock_changes_and_early_ends(early):
    cadence, due, seen = Cadence.read("mon,thu 20:00"), datetime(2027, 1, 4, 20, tzinfo=UTC), []
    for _ in range(100):
        seen.append(due := cadence.after(due - early, LONDON))
    assert {f"{each.astimezone(LONDON):%a %H:%M}" for each in seen} == {"Mon 20:00", "Thu 20:00"}
    assert {each.hour for each in seen} == {19, 20}
    assert f"{seen[-1]:%m-%d}" == "12-20"


@pytest.mark.parametrize(("day", "utc"), [((3, 27), "03-28 01:30"), ((10, 30), "10-31 00:30")])
def test_a_skipped_time_comes_an_hour_later_and_a_repeated_one_the_first_time(day, utc):
    assert f"{Cadence.read('sun 01:30').after(datetime(2027, *day, tzinfo=UTC), LONDON):%m-%d %H:%M}" == utc
