"""Forces and other counted lists as people type them: read as they were meant, or asked about."""

import random
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from bot.rules.battles.single.boarding import BoardingOptions, SingleBoarding
from bot.rules.battles.single.muster import ground_members, marines, space_force
from bot.rules.battles.single.reading import read_force
from bot.rules.editing import number
from bot.rules.errors import Refusal
from bot.rules.forces.formations import Formation, elements_of
from bot.rules.reading.counted import entries
from bot.rules.tables import standard_tables

EXAMPLES = Path(__file__).parents[1] / "examples"


def examples(name):
    cases = tomllib.loads((EXAMPLES / name).read_text(encoding="utf-8"))["forces"]
    return [{**case, "command": "base"} if "starbase" in case["text"] else case for case in cases]


def read(command, text):
    """Return the force as a set of phrases such as "10 infantry s1", or "ask"."""
    try:
        if command == "fleet":
            ships = space_force(read_force(text)).ships
            return {f"{count} {size}" for size in ("heavy", "medium", "light") if (count := getattr(ships, size))}
        if command == "skirmish":
            members = Counter(
                (str(each.arm).split()[-1], each.skill) for each in ground_members(read_force(text), None)
            )
            return {f"{count} {ARMS[arm[:3]]} s{skill}" for (arm, skill), count in members.items()}
        if command == "base":
            members = SingleBoarding(BoardingOptions(("80 marines", text))).plan.meets
        else:
            members = marines(read_force(text), None)
        return {f"{10 * count} marines s{skill}" for skill, count in Counter(each.skill for each in members).items()}
    except Refusal:
        return "ask"


ARMS = {arm[:3]: arm for arm in ("infantry", "tanks", "artillery", "vehicles", "guns", "missiles")}


def meaning(meant):
    return meant if meant == "ask" else set(meant.split(", "))


# The samples give their meanings in prose, so these are the same meanings in full.
SAMPLES = {
    "10 veteran infantry (skill 4), 5 green infantry (skill 1)": "10 infantry s4, 5 infantry s1",
    "10 infantry, 2 tanks skill 5": "ask",
    "a dozen infantry, no artillery": "12 infantry s1",
    "raiders without the artillery": "10 infantry s1",
    "standard outpost - 1 vehicle": "10 infantry s5, 2 guns s5",
    "5 infantry skill 1; 2 tanks and 1 artillery, skill 4": "5 infantry s1, 2 tanks s4, 1 artillery s4",
    "10 infantry supported by 2 tanks": "10 infantry s1, 2 tanks s1",
    "a pair of tanks": "2 tanks s1",
    "3 heavy tanks": "ask",
    "3 destroyers": "ask",
    "a boarding party of 80 marines": "80 marines s1",
    "capital starbase with 50 marines": "50 marines s5",
}


@pytest.mark.parametrize("case", examples("typed.toml"), ids=lambda case: case["text"])
def test_the_samples_are_read_as_they_were_meant(case):
    assert read(case["command"], case["text"]) == meaning(SAMPLES.get(case["text"], case["meant"]))


def test_no_fresh_force_is_misread_and_most_need_no_question():
    cases = [(c["text"], read(c["command"], c["text"]), meaning(c["meant"])) for c in examples("fresh_forces.toml")]
    assert [text for text, got, meant in cases if got not in ("ask", meant)] == []
    definite = [got == meant for _, got, meant in cases if meant != "ask"]
    assert sum(definite) >= 0.8 * len(definite)


QUALIFIERS = (
    "not no without minus except excluding including unless if or maybe half double twice each only dead wounded lost "
    "veteran green heavy extra another than under over dozen pair zorp 2nd 50% <"
)
# These words may only say again what the text says already.
RESTATES = {
    "veteran green each": r"skill|s\d",
    "without minus except excluding": " - ",
    "including": "of which",
    "extra": r"\b(?:with|and|plus|by)\b|\+|w/",
    "2nd": r"^a .* of ",
}


def test_a_qualifier_or_an_unknown_word_never_leaves_a_force_unchanged():
    chance, tried = random.Random(13), 0
    for case in examples("typed.toml") + examples("fresh_forces.toml"):
        if (before := read(case["command"], case["text"])) == "ask":
            continue
        words = case["text"].split()
        for word in QUALIFIERS.split():
            at = chance.randint(0, len(words))
            text = " ".join([*words[:at], word, *words[at:]])
            if not any(word in key.split() and re.search(said, case["text"]) for key, said in RESTATES.items()):
                assert read(case["command"], text) != before, text
                tried += 1
    assert tried > 1_000


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("two artillery, VTOL x3 and a pair of tanks", [(2, "artillery"), (3, "VTOL"), (2, "tanks")]),
        ("twenty-one militia 2 × VTOL", [(21, "militia"), (2, "VTOL")]),
        ("1,000 militia plus artillery (x2)", [(1000, "militia"), (2, "artillery")]),
        (
            "AT-4; One-eyed Jack; Sniper 2 & 2 X-ray teams",
            [(None, "AT-4"), (None, "One-eyed Jack"), (None, "Sniper 2"), (2, "X-ray teams")],
        ),
    ],
)
def test_a_list_keeps_its_names_as_they_were_typed(text, read):
    assert list(entries(text)) == read


def elements(*written):
    return Counter(elements_of(Formation(name="unit", elements=written), standard_tables()))


@pytest.mark.parametrize("text", ["two VTOL", "VTOL x2", "2xVTOL", "2×VTOL", "a pair of VTOLs", "a VTOL and one VTOL"])
def test_elements_are_counted_as_a_force_is(text):
    assert elements(text) == {"VTOL": 2}


@pytest.mark.parametrize(
    "text", ["no VTOL", "-2 VTOL", "2.5 VTOL", "2-3 VTOL", "two", "2 VTOL x2", "VTOL or militia", "2 VTOL 3", ","]
)
def test_an_unclear_count_of_elements_is_refused(text):
    with pytest.raises(Refusal):
        elements("militia", text)


def test_an_edits_number_may_be_in_words():
    read = {"Two": 2, "twenty-five": 25, "minus two": -2, "minus 2": -2, "a dozen": 12, "two thousand and ten": 2010}
    assert {typed: number(typed, -5, 5000) for typed in read} == read
    for typed in ("two or three", "two more", "one two", "a", "--two", "+two"):
        with pytest.raises(Refusal):
            number(typed, 0, 5000)
