import random
import re
import tomllib
from pathlib import Path

import pytest

from bot.rules.dice import wording
from bot.rules.dice.evaluate import evaluate
from bot.rules.dice.notation import stored
from bot.rules.dice.odds import answer, ask
from bot.rules.dice.parse import parse
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import Order
from bot.rules.reading import messages
from bot.services.tools.rolls import dm_rolls, only_rolls


def examples(name, key):
    return tomllib.loads((Path(__file__).parents[1] / f"examples/{name}.toml").read_text(encoding="utf-8"))[key]


def reading(text):
    try:
        [roll] = parse(text)
    except Refusal:
        return None
    return roll


@pytest.mark.parametrize("case", examples("typed", "dice"), ids=lambda case: case["text"])
def test_the_typed_examples(case):
    roll = reading(case["text"])
    if roll is None:
        assert case.get("ask") or case.get("or_ask")
    elif "rolls" in case:
        assert roll.times == case["rolls"]
    else:
        odds = answer(ask(case["text"]))
        assert (odds.chance if odds.test else odds.mean) == pytest.approx(case["mean"], abs=1e-4)


@pytest.mark.parametrize("case", examples("fresh_dice", "dice"), ids=lambda case: case["text"])
def test_the_fresh_examples(case):
    roll = reading(case["text"])
    assert roll.text == case["means"] if roll else case.get("ask") or case.get("or_ask")


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("2d6 fire damage", "2d6", "fire damage"),
        ("3d6 sneak attack", "3d6", "sneak attack"),
        ("2d6 morale check for 2nd squad", "2d6", "morale check for 2nd squad"),
        ("initiative d20", "1d20", "initiative"),
        ("Squad 2: d6 to hit", "1d6", "Squad 2 to hit"),
        ("please roll me a d20.", "1d20", ""),
        ("2d6 # keep the lowest", "2d6", "keep the lowest"),
        ('"plus one" 2d6', "2d6", "plus one"),
        ("2d6 plus 3 # 3 orcs", "2d6 + 3", "3 orcs"),
        ("two d6s", "2d6", ""),
        ("4d6 drop the lowest and add two!", "4d6kh3 + 2", ""),
        ("2d20 keep highest +5 vs dc 15", "2d20kh1 + 5 15+", ""),
        ("4d6 mi2", "4d6mi2", ""),
        ("4d6min2", "4d6mi2", ""),
        ("2d6 max 10", "(2d6)ma10", ""),
        ("2d6 hits on 8+", "2d6 8+", ""),
        ("10d6 on a 4+ reroll misses", "10d6ro<=3t4", ""),
        ("d20+12 dc 10", "1d20 + 12 total 10+", ""),
        ("1d66", "1D66", ""),
        ("d066", "1d066", ""),
    ],
)
def test_plain_forms_are_read(typed, text, label):
    [roll] = parse(typed)
    assert (roll.text, roll.label) == (text, label)


@pytest.mark.parametrize(
    "typed",
    [
        "d20 twice, keep the best",
        "2d6 twice keep the best",
        "4d6 drop lowest twice",
        "2d6 plus 1 if flanking",
        "d20 adv if hidden",
        "2d6 plus one third",
        "3d6 plus one die",
        "3d6+1 die",
        "1d8+1d6 keep highest",
        "10d6 hitting on 3s +1",
        "10d6 hitting on 3s exploding 6s",
        "3d6 passes on 10",
        "Squad 2 d6",
        "d66 adv",
        "2d66kh1",
        "10d6f1",
        "5d10t8f9",
        "3d6!mi2",
        "4dFmi0",
        "3d6! ie",
        "4d6 s",
        "3d6 ſix",
        "4d6mi5ma2",
    ],
)
def test_what_has_two_meanings_or_none_is_not_rolled(typed):
    assert reading(typed) is None


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("10d6 3+", ["10d6t3", "10d6 total 3+"]),
        ("3d6 5+", ["3d6t5", "3d6 total 5+"]),
        ("2d6 13+", ["10d6t4", "2d6 total 13+"]),
        ("3d6<=5", ["3d6t<=5", "3d6 total <= 5"]),
        ("d100 roll under 40", ["1d100 <= 40", "1d100 <= 39"]),
        ("2d6 reroll 1s", ["2d6ro1", "2d6rr1"]),
        ("d20+5 min 10", ["1d20mi10 + 5", "(1d20 + 5)mi10"]),
        ("8d6 half", ["8d6 / 2", "(8d6 + 1) / 2"]),
        ("6x4d6", ["6#4d6", "6*4d6"]),
        ("2d6 keep watch", ["2d6 # keep watch"]),
    ],
)
def test_a_question_says_what_to_type_and_that_is_read(typed, answers):
    with pytest.raises(Refusal) as question:
        parse(typed)
    assert all(each in str(question.value) and reading(each) for each in answers)


def any_roll(chance):
    """Return a roll in notation that the bot could store, or None."""
    pick = chance.choice
    modifiers = [
        "",
        "",
        "",
        "ro1",
        "rr<3",
        "!",
        "!>4",
        "kh2",
        "dh1",
        "t5",
        "t=6",
        "t<3",
        "t5f1",
        "t<2f>5",
        "mi2",
        "ma5",
    ]
    pool = pick(["3d6", "4d8", "10d6", "1d20", "3d066", "4dF", "2D66"]) + pick(modifiers) + pick(modifiers)
    main = pick(["{}", "{}", "{}+3", "-{}", "2*{}", "{}/2", "({}-4)mi1", "({}-9)mi-3ma-1", "{}+d4"]).format(pool)
    text = pick(["", "", "3#"]) + main + pick(["", "", "", " 5+", " 12+", "<=4", "<=12", "=3", ">=-1", " vs 2d6"])
    try:
        return stored(text)[0]
    except Refusal:
        return None


def some_rolls(seed, count):
    chance = random.Random(seed)
    return [roll for _ in range(count) if (roll := any_roll(chance))]


def test_every_wording_of_a_roll_reads_back_as_that_roll():
    for roll in some_rolls(1, 400):
        for text in (roll.text, f"{roll.text} {', '.join(roll.notes)}", f"🎲 `{roll.text}`"):
            [again] = parse(text)
            assert (again.main, again.against, again.target, again.times, again.label) == (*roll[:3], roll.times, "")
        assert stored(roll.text)[0].text == roll.text
        if roll.pools == (roll.main.part,):
            dice = re.match(r"\d+d(\d+|F)", roll.main.text)[0]
            [worded] = parse(f"{dice} {', '.join(roll.notes)}")
            assert (worded.main, worded.target) == (roll.main, roll.target)


QUALIFIERS = """keep the lowest, keep 2, drop highest, best two, worst, take the higher, discard a die,
plus one, minus 2, add a d4, subtract five, 2 more, ignore ones, count sixes, fails on 1, capped, 3 times,
+1, -1, times three, x2, half, halved, double, doubled, three, hitting on 3s, hits 4+, saves on 5, wounds on fours, 4+,
reroll ones, re-roll, rerolling, explode, exploding, advantage, with disadvantage, disadvantge, twice, again, min 3,
maximum, at least 4, under 9, over 9, or less, versus 9, DC 12, each, per die, 50 percent, 50%, crit, ie, e6, k2, mi3"""
PLAIN_WORDS = ["fire", "zorblax", "morale", "São Telmo", "for 2nd squad"]
PLACES = ["{roll} {word}", "{roll}, {word}", "{roll} ({word})", "{roll} fire {word}", "{roll} {word} fire"]
PLACES += ["{word} {roll}", "{word}: {roll}", "({word}) {roll}", "Attack {word}: {roll}", "{roll} fire, {word} too"]


def test_no_word_put_into_a_roll_is_lost_and_no_qualifier_becomes_a_label():
    chance, qualifiers = random.Random(2), re.split(r",\s", QUALIFIERS)
    plain = [parse(text)[0] for text in ("2d6", "4d6", "d20+5", "10d6", "d100")]
    for roll in plain * 150 + some_rolls(3, 1500):
        word, place = chance.choice(qualifiers + PLAIN_WORDS * 2), chance.choice(PLACES)
        typed = place.format(roll=roll.text, word=word)
        if (found := reading(typed)) is None:
            continue
        if word in PLAIN_WORDS:
            assert found.text == roll.text and word in found.label, typed
        else:
            assert found.text != roll.text and word not in found.label, typed
        assert parse(f"{roll.text} # {word}")[0].label == word


def test_a_plain_sum_reads_the_same_without_the_parser():
    chance = random.Random(4)
    dice = ["d6", "2d20kh1", "4d6kl3", "d8ro1", "d00", "0d6", "d0", "2d6kh3", "d6ro7", "1001d6"]
    for _ in range(200):
        terms = [chance.choice("+-") + chance.choice([*dice, "5", "007"]) for _ in range(chance.randrange(3))]
        terms.insert(0, chance.choice(dice))
        assert reading("".join(terms)) == reading(" ".join(terms))


def test_new_forms_show_their_working():
    def shown(text, *faces):
        left = iter(faces)
        [result] = evaluate(parse(text), lambda sides: next(left))
        return list(wording.plain_lines([result]))[1:]

    assert shown("d66", 3, 5) == ["  ([3] × 10 + [5]) = 35", "  (one d6 gives each digit)"]
    assert shown("3d10t8f1", 9, 1, 1)[0] == "  [9✓, 1✗, 1✗] = -1"
    assert shown("3d6mi2ma5", 1, 3, 6)[0] == "  [1↦2, 3, 6↦5] = 10"
    assert shown("d4-2 min 1", 1)[0] == "  ([1] - 2) min 1 = 1"


@pytest.mark.parametrize("text", ["501d66", "334d666", "101x d6", "d6 two hundred times", "600d6 twice", "999d6 ie2"])
def test_new_forms_keep_to_the_limits(text):
    with pytest.raises(Refusal, match="too many"):
        parse(text)


def test_new_forms_draw_their_dice_as_the_recipe_says():
    die = Dice(bytes(32)).stream("roll")
    tens, units, raised, counted = die(6) + die(6), die(6) + die(6), die(6), die(10)
    results = evaluate(parse("2d66; d6mi4; d10t8f7"), Dice(bytes(32)).stream("roll"))
    assert [each.throws[0].total for each in results] == [tens * 10 + units, max(raised, 4), 1 if counted > 7 else -1]


def revealed(orders):
    [(shown, log)] = messages.roll_dice(0, orders, Dice(bytes(32)))
    return log, next(messages.with_rolls(orders, [shown]))


@pytest.mark.parametrize("case", examples("stored_dice", "orders"), ids=lambda case: case["words"])
def test_dice_that_a_released_version_stored_replay_as_they_did(case):
    order = messages.numbered(Order("", "says", (case["stored"],), case["words"]), 1)
    messages.check_size({order.unit: order})
    assert revealed({order.unit: order}) == (case["log"], case["shown"])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("d66 event", r"1D66 → [1-6][1-6], event"),
        ("2d20 keep the lowest", r"2d20kl1 → \d+"),
        ("Ford: 2d6 plus one", r"2d6 \+ 1 → \d+, Ford"),
        ("10d6 total 3+", r"10d6 total 3\+ → \d+, success"),
    ],
)
def test_an_order_stores_what_was_meant(typed, shown):
    assert re.fullmatch(rf"\(🎲 {shown}\)", revealed(messages.read_message(f"[[{typed}]]", {}).orders)[1])


def test_a_rule_on_the_line_after_a_roll_belongs_to_it():
    [rolled], rest = dm_rolls("!roll 4d6\ndrop the lowest\nU1 defend", lambda sides: 1)
    assert (rolled.results[0].reading, rest) == ("4d6kh3", "U1 defend")


def test_where_orders_are_free_text_only_commands_and_bare_dice_roll():
    assert all(map(only_rolls, ["/r 2d6", "!roll Attack: d20", "!r 6 4d6", "roll 6x 4d6"]))
    assert not any(map(only_rolls, ["Roll the wagons to D6", "r 2d6", "!roll out", "!r d6\nWe march.", "/rally d6"]))
