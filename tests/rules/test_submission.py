import pytest

from bot.rules.reading.edited import edited
from bot.rules.reading.styles import LINES
from bot.rules.reading.submission import glance
from bot.rules.reading.words import Word
from tests.rules.builder import GROUND, kessar, orders_in


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        *((text, Word.READY) for text in ("Ready!", "||ready||", "U1 defend\nready", "ready\nunready\nready")),
        *((text, Word.READY) for text in ("U1 defend; ready", "U1 defend ready", "I’m ready, thanks", "Done!")),
        *((text, Word.UNREADY) for text in ("not ready", "ready\nunready")),
        *((text, None) for text in ("ready?", "ready ❌", "~ready~", "~~U1 defend\nready\nU2 defend~~")),
        *(
            (text, None)
            for text in (
                "U1 ready",
                "U1 defend when ready",
                "U1 defend and be ready",
                "almost done",
                "U1 atack P5\nready",
                "surrender\nready",
            )
        ),
    ],
)
def test_ready_counts_only_in_a_sound_message(text, stance):
    assert kessar().submit("Crown", text).stance is stance


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("U1 defend\nclear\nU2 defend", ["U2 defend"]),
        ("clear\nU1 defend\nclear", []),
        ("U1 defend\nsame", ["U1 attack P5"]),
        ("same\nstatus\nU1 defend", ["U1 defend"]),
        ("same\nclear\nU2 defend", ["U2 defend"]),
        ("rest recover", ["U1 recover", "U2 recover"]),
        ("clear\nsame\nrest recover", ["U1 attack P5", "U2 recover", "U3 recover", "U4 recover"]),
    ],
)
def test_words_apply_where_they_stand(text, reads):
    last_turn = kessar().read("Crown", "U1 attack P5").orders
    assert orders_in(kessar().orders(crown="U3, U4 reserve").submit("Crown", text, last_turn).reading) == reads


def test_same_keeps_only_what_is_still_legal():
    last_turn = kessar().read("Crown", "U1 attack Saltmarsh; U2 defend").orders
    reading = kessar().with_point("Saltmarsh", holder=0).submit("Crown", "same", last_turn).reading
    assert orders_in(reading) == ["U2 defend"]
    assert [refused.line for refused in reading.refused] == ["U1 attack P7"]


def changed_lines(before, after):
    return edited(GROUND, kessar().state, 0, before, after, "").text


def test_an_edit_applies_its_changed_lines():
    assert changed_lines("U1 defend\nU2 defend", "U1 defend\nU2 recover") == "U2 recover"


def test_an_edit_inside_a_strike_through_stays_struck_out():
    assert kessar().read("Crown", changed_lines("~~a\nU1 defend\nb~~", "~~a\nU1 recover\nb~~")).orders == {}


def test_only_a_message_of_questions_only_asks():
    assert glance("status\n\n?", LINES).asks == {Word.STATUS, Word.HELP}
    assert glance("status\nU1 defend", LINES).asks == set()
