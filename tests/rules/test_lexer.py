import pytest

from bot.rules.reading.numbers import number_at
from bot.rules.reading.terms import Role, phrases
from bot.rules.reading.tokens import tokens


def test_a_token_knows_its_marks_and_where_it_was_typed():
    text = "Queen’s Own → São Telmo, 1,275 or 2.5!"
    found = tokens(text)
    assert [token.word for token in found] == ["queens", "own", "sao", "telmo", "1275", "or", "2.5", ""]
    assert [text[token.start : token.end] for token in found[:3]] == ["Queen’s", "Own", "São"]
    assert (found[2].gap, found[-1].gap) == (" → ", "!")


@pytest.mark.parametrize(
    ("typed", "value", "left"),
    [
        ("25 ships", 25, "ships"),
        ("twenty five ships", 25, "ships"),
        ("a dozen", 12, ""),
        ("half a dozen tanks", 6, "tanks"),
        ("2 dozen and one", 24, "and one"),
        ("two hundred and fifty", 250, ""),
        ("two hundred and 5 tanks", 200, "and 5 tanks"),
        ("one thousand two hundred", 1200, ""),
        ("ten one", 10, "one"),
    ],
)
def test_numbers_are_read_in_digits_and_in_words(typed, value, left):
    words = typed.split()
    number = number_at(words)
    assert (number.value, " ".join(words[number.length :])) == (value, left)


@pytest.mark.parametrize("typed", ["", "a tank", "2.5", "1st", "half", "9" * 5000])
def test_other_words_are_no_number(typed):
    assert number_at(typed.split()) is None


def test_a_vocabulary_cannot_give_one_word_two_meanings():
    with pytest.raises(ValueError, match="'responds' has two meanings"):
        phrases((Role.VERB, "reserve", "respond*"), (Role.VERB, "recover", "rest, responds"))
