import itertools
import re
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render import render
from bot.render.core.markup import length
from bot.rules.dice import wording
from bot.rules.dice.evaluate import evaluate
from bot.rules.dice.odds import answer, ask
from bot.rules.dice.parse import parse
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.services.core.notices import Notice
from bot.services.tools.rolls import Rolled, dm_rolls

CASES = tomllib.loads((Path(__file__).parents[1] / "examples/dice.toml").read_text(encoding="utf-8"))["cases"]


def fair():
    return Dice(bytes(32)).stream("roll")


def throw(text, faces):
    faces = iter(faces)
    return evaluate(parse(text), lambda sides: next(faces))[0].throws[0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_the_examples(case):
    if "refused" in case:
        with pytest.raises(Refusal) as refusal:
            parse(case["text"])
        assert case["refused"] in str(refusal.value)
        return
    odds, roll = answer(ask(case["text"])), fair()
    assert (odds.chance if odds.test else odds.mean) == pytest.approx(case["mean"], abs=1e-4)
    values = [evaluate(parse(case["text"]), roll)[0].throws[0].value for _ in range(2000)]
    assert sum(values) / 2000 == pytest.approx(case["mean"], abs=(max(values) - min(values)) / 25)


@pytest.mark.parametrize(
    ("typed", "reading", "label"),
    [
        ("`２d６ ＋ 1`", "2d6 + 1", ""),
        ("/roll ||2d6÷2|| São Telmo", "2d6 / 2", "São Telmo"),
        ("d20+5+d4 with advantage Stealth", "2d20kh1 + 5 + 1d4", "Stealth"),
        ("d20 dis - 1", "2d20kl1 - 1", ""),
        ("4d6 drop lowest", "4d6kh3", ""),
        ("4d6dh1 kill", "4d6kl3", "kill"),
        ("3d6!>4", "3d6!>=5", ""),
        ("2d6r<3 to hit", "2d6rr<=2", "to hit"),
        ("6# 4d6k3 # stats +2", "6#4d6kh3", "stats +2"),
        ("d8 VS. d6 U3 morale", "1d8 vs 1d6", "U3 morale"),
        ("d20+2 vs DC 15", "1d20 + 2 15+", ""),
        ("d100<=45 (spot)", "1d100 <= 45", "(spot)"),
        ("2d20kh 15+ xp", "2d20kh1 15+", "xp"),
    ],
)
def test_forms_that_people_type(typed, reading, label):
    [expression] = parse(typed)
    assert (expression.text, expression.label) == (reading, label)
    assert parse(reading)[0].text == reading


@pytest.mark.parametrize(
    "typed",
    [
        "2d6 3",
        "1d6 1d8",
        "2d6^2",
        "2d6²",
        "3d6!p",
        "4d6 mi7",
        "2d6 fire + 3",
        "2d6 and d8",
        "1d6*1.5",
        "1d6+1,00",
        "2d6e",
        "2d6 plus strength",
        "d20 hit adv",
        "2d6 vs",
        "(2d6",
        "2d6)",
        "2d6(3)",
        "1d6/(1d2-1)",
        "d0",
        "2d6kh3",
        "d6r<7",
        "1000d6!>1",
        "101#1",
        "600d6;600d6",
        "d1000001",
        "999999999*999999999",
        "d20+5 kh1",
        "d6 x",
        "2d6 + 3+",
        "2d6 r",
        "2d6 T-34",
        "-" * 400 + "1",
        "(" * 21 + "1" + ")" * 21,
        "1+" * 250 + "1",
        "d" + "9" * 400,
        "",
    ],
)
def test_what_is_unclear_or_too_large_is_refused(typed):
    with pytest.raises(Refusal):
        parse(typed)


def test_every_die_is_shown_with_what_happened_to_it():
    made = throw("3d6ro1!kh2+1", [1, 6, 2, 3, 1, 1])
    assert (wording.working(made), made.total) == ("[1r, 6!, 2, 3, 1r, 1d] + 1", 12)
    made = throw("2d10!t8", [10, 8, 7])
    assert (wording.working(made), made.total) == ("[10!✓, 8✓, 7]", 2)


def every_way(text):
    """The chance of each value, by giving the evaluator every sequence of faces that is not vanishingly rare."""
    chances, waiting = Counter(), [((), Fraction(1))]

    def roll(sides):
        if (face := next(left, None)) is None:
            raise LookupError(sides)
        return face

    while waiting:
        faces, chance = waiting.pop()
        left = iter(faces)
        try:
            chances[evaluate(parse(text), roll)[0].throws[0].value] += chance
        except LookupError as wanted:
            [sides] = wanted.args
            if chance > 1e-9:
                waiting += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        "4d4dh1",
        "3d4ro<3kh2",
        "d4rr1*-d3",
        "(d6-4)/d3",
        "3dFkl2",
        "4d4kh2t<3",
        "d6ro6!",
        "2d6!kl1",
        "2d6!t5",
        "d6!t<3",
        "7/d4!",
        "d8 vs 2d3",
        "3-d6!",
        "d66",
        "d666",
        "d66 vs 3*d00",
        "3d6t5f1",
        "3d4kh2t4f2",
        "2d4ro1mi2ma3kl1",
        "3d4mi2kh2",
        "(2d4-4)mi0ma3*2",
        "(d6!)ma9",
        "d6!t<3f=6",
    ],
)
def test_odds_agree_with_trying_every_roll(text):
    chances, odds = every_way(text), answer(ask(text, 2))
    assert odds.mean == pytest.approx(float(sum(value * chance for value, chance in chances.items())), abs=1e-4)
    assert odds.chance == pytest.approx(float(sum(p for value, p in chances.items() if value >= 2)), abs=1e-5)
    assert odds.low == (None if text in ("3-d6!", "d6!t<3f=6") else min(chances))
    assert odds.high == (None if text in ("d6ro6!", "2d6!kl1", "2d6!t5") else max(chances))
    assert sum(bar.chance for bar in odds.bars) == pytest.approx(1)
    if odds.contest:
        assert odds.contest[1] == pytest.approx(float(chances[0]))


@pytest.mark.parametrize(
    ("text", "mean"),
    [("100d6", 350), ("20d6t4", 10), ("2d1000kh1", 667.1665), ("10d10kh3", 25.96209), ("d6! x 1,000,000", 4_200_000)],
)
def test_everyday_odds_are_given_with_a_chart_that_fits_a_phone(text, mean):
    odds = answer(ask(text))
    assert odds.mean == pytest.approx(mean, abs=1e-4)
    assert max(map(len, wording.chart(odds))) <= 36


@pytest.mark.parametrize(
    "text", ["1000d1000", "500d100kh250", "d1000000*d1000000", "d100!>2", "3d1000kh2", "d999*d999*d999"]
)
def test_costly_odds_are_refused_before_any_work(text):
    with pytest.raises(Refusal, match="too costly"):
        ask(text)


PIECES = ["d6", "2d20", "4dF", "d%", "1", "0", "1,000", "kh", "dl", "2", "!", "!>", "ro", "r<", "t", "adv", "vs"]
PIECES += ["3+", "3#", "[[", "]]", "fire", *"+-*/(); #`\n×\ud800"]


@settings(max_examples=600)
@given(st.text() | st.tuples(st.sampled_from(PIECES[:4]), *[st.sampled_from([*PIECES, *[""] * 30])] * 7).map("".join))
def test_any_text_gives_a_result_or_a_clear_refusal(text):
    try:
        rolled = Rolled(results=evaluate(parse(text), fair()))
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?")) and "\n" not in str(refusal)
        return
    assert Notice.load("Rolled", rolled.model_dump_json()) == rolled
    assert all(0 < length(post.content) <= 2000 for post in render(rolled))
    for expression, result in zip(parse(text), rolled.results, strict=True):
        low, high = expression.main.span
        assert all(low <= made.total <= high for made in result.throws)


def test_a_dm_rolls_its_roll_lines_and_keeps_the_rest():
    faces = itertools.cycle([3, 4])
    (first, second), rest = dm_rolls("U1 defend\nRoll 2d6\nrollers attack P1\n`/roll 2d6 +`", lambda sides: next(faces))
    assert (first.results[0].throws[0].total, second.refusal, rest) == (7, True, "U1 defend\nrollers attack P1\n")
    for text in ("roll 600d6\nroll 600d6\nready", "roll d6\n" * 21 + "ready"):
        [refused], rest = dm_rolls(text, fair())
        assert (refused.refusal, rest) == (True, "ready")


def test_the_manual_reads_its_examples_as_stated():
    manual = (Path(__file__).parents[2] / "docs/dice.md").read_text(encoding="utf-8")
    read, _, asked = manual.partition("### What the bot asks about")
    examples = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", read, re.M)
    questions = re.findall(r"^\| `([^`]+)` \| `([^`]+)`.* \| `([^`]+)`", asked, re.M)
    assert questions
    for typed, one, other in questions:
        assert parse(one)[0].text != parse(other)[0].text
        with pytest.raises(Refusal):
            parse(typed)
    assert examples
    assert [(typed, parse(typed)[0].text) for typed, _ in examples] == examples
