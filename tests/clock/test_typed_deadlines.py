"""Deadlines and clock settings as moderators type them: each is read as meant, or asked about."""

import random
import tomllib
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from string import ascii_lowercase
from zoneinfo import ZoneInfo

import pytest

from bot.rules.errors import Refusal
from bot.services.clock.deadlines import Cadence, read_length, read_moment
from bot.services.clock.lengths import in_words
from bot.services.clock.zones import places, read_time_zone, zone_named

NEW_YORK = ZoneInfo("America/New_York")
NOW, DUE = datetime(2026, 1, 1, 20, tzinfo=UTC), datetime(2026, 1, 4, 1, tzinfo=UTC)
TURN, CADENCE, ZONE, GRACE = "turn deadline", "mod settings deadline", "mod settings time_zone", "mod settings grace"
READERS = {
    TURN: lambda text: f"{read_moment(text, NOW, DUE, NEW_YORK).astimezone(NEW_YORK):%a %d %b %H:%M}",
    CADENCE: lambda text: str(Cadence.read(text)),
    ZONE: read_time_zone,
    GRACE: lambda text: in_words(read_length(text)) or "none",
}
SPELLINGS = {"refuse": "ask", "a fixed offset of +2 hours": "UTC+2"}
EXAMPLES = [
    (case["command"], case["text"], SPELLINGS.get(case["meant"], case["meant"]))
    for name in ("typed.toml", "fresh_deadlines.toml")
    for case in tomllib.loads((Path(__file__).parent.parent / "examples" / name).read_text("utf-8"))["deadlines"]
]


def reading(command, text):
    try:
        return READERS[command](text)
    except Refusal:
        return "ask"


@pytest.mark.parametrize(("command", "text", "meant"), EXAMPLES)
def test_an_example_is_read_as_meant(command, text, meant):
    assert reading(command, text) in meant.split(" or ")


@pytest.mark.parametrize(
    ("command", "meant", "forms"),
    [
        (TURN, "Fri 02 Jan 00:00", "midnight tonight|12 midnight|12am|00:00|today 24:00|tonight at 12"),
        (TURN, "Fri 02 Jan 01:00", "tonight 1am|tonight 1:00|thursday night at one|2026-01-02 1:00"),
        (TURN, "Fri 02 Jan 20:30", "fri 830pm|fri eight thirty pm|half past eight tomorrow evening|fri 2030 hrs"),
        (TURN, "Fri 02 Jan 13:00", "fri 8pm (UTC+2)|fri 20:00+02:00|fri 8pm EET|2026-01-02T18:00:00Z|fri 6pm London"),
        (TURN, "Tue 13 Jan 20:00", "13/1 8pm|1/13 8pm|13.01.2026 20:00|the thirteenth at 8pm|Jan. 13 8pm|13jan 2000"),
        (TURN, "Sat 10 Jan 20:00", "sat 10/1 8pm|in nine days at 8pm|extend to 10 Jan 20:00|+1 week|7 more days"),
        (TURN, "Thu 01 Jan 15:30", ".5h|½ hour|half hour|in thirty minutes|move it to 3:30pm"),
        (TURN, "Sat 03 Jan 18:30", "-1½ hours|shorten by ninety minutes|bring it forward one and a half hours"),
        (CADENCE, "Mon, Tue, Wed, Thu, Fri, Sat 20:00", "daily except sunday 8pm|mon through sat 20:00"),
        (CADENCE, "Sun 20:00", "weekly on Sunday at 8pm|Sunday evenings at 8|every week, sun 20:00"),
        (CADENCE, "14 days", "fortnightly|every other week|two weeks"),
        (ZONE, "UTC+2", "utc +2|GMT+2|+02:00|UTC+0200"),
        (ZONE, "America/New_York", "edt|Eastern Standard Time|new york"),
    ],
)
def test_forms_of_one_meaning_read_the_same(command, meant, forms):
    assert {form: reading(command, form) for form in forms.split("|")} == dict.fromkeys(forms.split("|"), meant)


@pytest.mark.parametrize(
    ("command", "text", "says"),
    [
        (TURN, "tomorrow 12am", "midnight in its place for the end, or 00:00"),
        (TURN, "fri 8:30", "8:30am or 8:30pm"),
        (TURN, "tonight 4:30", "4:30am or 4:30pm"),
        (TURN, "2/3 6pm", "3 February or 2 March"),
        (TURN, "next fri 8pm", "2 January or 9 January"),
        (TURN, "second friday 8pm", "Give the date"),
        (TURN, "fri 10 jan 8pm", "Saturday 10 January"),
        (TURN, "Monday", "at what time"),
        (TURN, "fri 8pm CST", "America/Chicago or Asia/Shanghai"),
        (TURN, "20 March 8pm EST", "Type EDT for the time on those clocks, or UTC-5"),
        (TURN, "tomorrow 8pm JST", "It is Friday in Asia/Tokyo"),
        (TURN, "christmas 8pm", 'understand "christmas"'),
        (TURN, "move the deadline 2 hours", "which way"),
        (TURN, "move it back 2h", "earlier or later"),
        (TURN, "extend to fri 8pm", "no later than the present deadline"),
        (TURN, "2 days 3 days", "two lengths"),
        (TURN, "fri 8pm to 9pm", 'both "8pm" and "9pm"'),
        (TURN, "every fri 8pm", "/mod settings deadline"),
        (TURN, "48", "48h for hours"),
        (CADENCE, "every 2 weeks on sunday 8pm", 'cannot use "2 weeks"'),
        (CADENCE, "monthly", "30d"),
        (CADENCE, "noon", "daily 12:00"),
        (ZONE, "Etc/GMT+2", "opposite"),
        (ZONE, "UTC+15", "UTC-12 to UTC+14"),
        (ZONE, "EST+1", "no time zone"),
        (GRACE, "90 seconds", "whole minutes"),
    ],
)
def test_a_question_names_the_doubt_and_what_to_type(command, text, says):
    with pytest.raises(Refusal) as refusal:
        READERS[command](text)
    assert says in str(refusal.value)


@pytest.mark.parametrize("text", ["tonight 2am", "thursday night at 2", "2am"])
def test_in_the_small_hours_the_night_is_the_one_that_has_begun(text):
    now = datetime(2026, 1, 2, 0, 30, tzinfo=NEW_YORK)
    assert read_moment(text, now, DUE, NEW_YORK) == now.replace(hour=2, minute=0)


def test_an_abbreviation_that_the_campaign_uses_is_its_own():
    chicago = ZoneInfo("America/Chicago")
    assert read_moment("fri 8pm CST", NOW, DUE, chicago) == datetime(2026, 1, 2, 20, tzinfo=chicago)


def test_whatever_is_stored_reads_as_itself():
    for name in (*places(), "UTC+5:30", "UTC-12"):
        assert read_time_zone(name) == name
    assert zone_named("UTC-3:30").utcoffset(None) == -timedelta(hours=3.5)
    for minutes in range(0, 24 * 60, 30):
        for days in ((0,), (1, 5), tuple(range(7))):
            cadence = Cadence(days=days, clock=time(*divmod(minutes, 60)))
            assert Cadence.read(str(cadence)) == cadence
    for minutes in range(5, 90 * 24 * 60, 433):
        assert Cadence.read(in_words(timedelta(minutes=minutes))).length == timedelta(minutes=minutes)


QUALIFIERS = (
    "not|no|never|unless|if|or|maybe|about|before|after|ago|last|next|every other|except|but|until further notice|"
    "ish|my time|business|twice|half|cancel|?|~|❌|明日"
)


def test_a_qualifier_or_an_unknown_word_never_leaves_a_reading_unchanged():
    chance = random.Random(13)
    valid = [(command, text) for command, text, _ in EXAMPLES if reading(command, text) != "ask"]
    assert len(valid) > 40
    for command, text in valid:
        words, before = text.split(), reading(command, text)
        unknown = ["".join(chance.choices(ascii_lowercase, k=chance.randint(5, 9))) for _ in range(5)]
        for extra in (*QUALIFIERS.split("|"), *unknown):
            for place in range(len(words) + 1):
                changed = " ".join([*words[:place], extra, *words[place:]])
                # The date says which Saturday is the next one.
                assert reading(command, changed) != before or changed.startswith("next Saturday 10 Jan"), changed


def test_any_jumble_of_a_deadlines_words_is_read_or_refused():
    chance = random.Random(14)
    words = [word for _, text, _ in EXAMPLES for word in text.split()] + [
        "0",
        "99999",
        "31",
        "feb",
        "24:00",
        "-",
        "+",
        ".",
        "/",
        "2999-12-31",
    ]
    for _ in range(1500):
        text = chance.choice((" ", " ", "")).join(chance.choices(words, k=chance.randint(1, 4)))
        assert all(reading(command, text) for command in READERS), text


async def settings(war, **given):
    return (await war.mod.slash("mod settings", **given)).text.replace("\\", "")


async def test_a_moderator_sets_the_clock_in_plain_words(war):
    shown = await settings(war, deadline="daily at midnight", time_zone="UTC+5:30", grace="half an hour")
    assert "Deadlines are daily 00:00.\nThe time zone is UTC+5:30.\nA late side gets 30 minutes of grace." in shown
    sunday_night = int(datetime(2026, 1, 4, 18, 30, tzinfo=UTC).timestamp())
    assert f"<t:{sunday_night}:" in (await war.mod.slash("turn deadline", when="Sunday at midnight")).text
    assert f"<t:{sunday_night + 1800}:" in (await war.mod.slash("turn deadline", when="extend by half an hour")).text
    asked = await war.mod.slash("turn deadline", when="tomorrow at 8")
    assert asked.private
    assert "8am or 8pm" in asked.text
    await war.mod.slash("turn resolve", force=True)
    assert f"<t:{sunday_night - 3 * 86400}:" in war.text()


async def test_a_zone_after_a_fixed_time_is_taken_only_if_none_was_chosen(war):
    assert "America/New_York" in await settings(war, deadline="fridays 8pm EST")
    assert "Sat 21:00" in await settings(war, deadline="sat 9pm ET")
    assert "also set time_zone to Europe/Berlin" in await settings(war, deadline="mon 8pm CET")
    assert "Sat 21:00" in await settings(war)
    assert "Mon 20:00" in await settings(war, deadline="mon 8pm CET", time_zone="Paris")
    assert (await war.mod.suggestions("mod settings", "time_zone", "est"))[0] == "America/New_York"
    assert (await war.mod.suggestions("mod settings", "time_zone", "utc-3")) == ["UTC-3"]
