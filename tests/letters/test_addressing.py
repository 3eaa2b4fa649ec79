"""Letters as people write them. Only a clear one is sent without a question."""

import pytest

from bot.rules.reading.addressing import read_mail

SIDES = ("Sweden", "Denmark", "Russia", "The Hanse")


def read(text):
    return read_mail(text, SIDES, 0, own_words=True)


@pytest.mark.parametrize(
    ("text", "sides", "body"),
    [
        ("To Denmark: shall we both attack?", (1,), "shall we both attack?"),
        ("To Denmark and Russia:\nGood day", (1, 2), "Good day"),
        ("to denmark, russia & the hanse: hello", (1, 2, 3), "hello"),
        ("to the Danes, will you join us", (1,), "will you join us"),
        ("To the Russians: peace", (2,), "peace"),
        ("Dear Denmark,\nWe march at dawn.\nYours", (1,), "We march at dawn.\nYours"),
        ("**To Denmark:** hello", (1,), "hello"),
        ("@Denmark Russia is weak", (1,), "Russia is weak"),
        ("@Denmark @Russia hello", (1, 2), "hello"),
        ("Umpire, can my army cross the river?", (), "can my army cross the river?"),
        ("GM: is it winter", (), "is it winter"),
        ("To all: good luck", (), "good luck"),
    ],
)
def test_a_plain_letter_is_clear(text, sides, body):
    mail = read(text)
    assert mail.is_clear and [(each.to.sides, each.text) for each in mail.letters] == [(sides, body)]


@pytest.mark.parametrize(
    "text",
    [
        "To the bridge: march at dawn",
        "To Denmark: 3 armies",
        "To Denmark: the whole fleet",
        "To Denmark, send a spy",
        "To Denmrak: shall we?",
        "To Denmark and Narnia: shall we?",
        "To Denmark, Narnia and Russia: shall we?",
        "Dear Denmark, Russia, our enemy, is weak",
        "March north\nTo Denmark: peace?",
        "March north. To Denmark: peace?",
        "To Denmark: peace?\nAttack Copenhagen",
        "To Denmark: peace? Orders: betray them",
        "To Denmark: peace?\nready",
        "To Denmark: peace?\nTo Russia: war on Denmark?",
        "GM: my army marches north",
        "Denmark, shall we talk?",
    ],
)
def test_what_could_hold_an_order_or_reach_the_wrong_side_is_asked_about(text):
    assert not read(text).is_clear


@pytest.mark.parametrize(
    "text",
    ["To Sweden: bring the army home", "To arms, men", "Denmark: invade", "Tomorrow we march", "Hold\n@everyone"],
)
def test_an_order_is_no_letter(text):
    assert read(text) is None


@pytest.mark.parametrize("text", ["all we have", "cross the Sound by night", "no quarter", "toute la flotte", ""])
def test_words_that_speak_to_nobody_could_be_an_order_whatever_they_are(text):
    assert read(f"To Denmark: {text}").may_name_a_place
    assert not read(f"Dear Denmark, {text}").may_name_a_place
    assert not read_mail(f"To Denmark: {text}", SIDES, 0, own_words=False).may_name_a_place
