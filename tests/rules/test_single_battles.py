"""Typed forces, /battle's options, its odds and its logs."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.battles.common import total
from bot.rules.battles.fleet import Force
from bot.rules.battles.log import force_in_words
from bot.rules.battles.ships import GOVERNMENT_FLEET, Ships
from bot.rules.battles.single.boarding import BoardingOptions, SingleBoarding
from bot.rules.battles.single.names import NAMES
from bot.rules.battles.single.odds import MOST_TRIALS, odds_of
from bot.rules.battles.single.proof import STREAM, settle
from bot.rules.battles.single.quick import QuickOptions, SingleQuick
from bot.rules.battles.single.reading import read_force
from bot.rules.battles.single.skirmish import SingleSkirmish, SkirmishOptions
from bot.rules.battles.single.space import SingleSpaceBattle
from bot.rules.battles.single.space_options import SpaceOptions
from bot.rules.battles.single.wording import space_text
from bot.rules.battles.starbase import CAPITAL_BASES, Starbase
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal


def ground(attacker, defender="outpost", **given):
    return SingleSkirmish(SkirmishOptions((attacker, defender), **given))


def quick(attacker=None, defender=None, **given):
    return SingleQuick(QuickOptions((attacker, defender), **given))


def space(attacker, defender="Government fleet", **given):
    return SingleSpaceBattle(SpaceOptions((attacker, defender), **given))


def boarding(attacker, defender="starbase", **given):
    return SingleBoarding(BoardingOptions((attacker, defender), **given))


def groups(text):
    return [(group.count, str(group.unit), group.skill) for group in read_force(text).groups]


@pytest.mark.parametrize(
    "text",
    [
        "10 infantry skill 2, 1 artillery",
        "Ten Infantry (Skill 2) and one ARTILLERY.",
        "10x infantry of skill 2 + 1x artillery",
        "infantry x10 skill 2; artillery",
        "infantry×10 artillery×1, skill: two",
        "10infantry skill2 1 arty",
        "“10 infantry” — skill 2 — & an artillery piece",
        "10 infantry and 1 artillery, skill 2",
        "10 infantry and 1 artillery, all skill 2",
        "10 infantry, each of skill 2, 1 artillery skill 2 each",
        "infantry: 10 artillery: 1, skill = 2",
        "skill 2: 10 infantry w/ 1 artillery",
        "- 10 skill–2 infantry\n- 1 artillery",
        "the example’s raiders at skill level 2",
    ],
)
def test_a_force_reads_the_same_however_a_phone_types_it(text):
    assert groups(text) == [(10, "infantry", 2), (1, "artillery", 2)]


@pytest.mark.parametrize(
    ("text", "count"),
    [("twenty-five", 25), ("a hundred", 100), ("two hundred and fifty", 250), ("a dozen", 12), ("1,000", 1000)],
)
def test_numbers_in_words_and_in_thousands(text, count):
    assert groups(f"{text} ships") == [(count, "light cruisers", 1)]


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("1 tank, 1 gun", [1, 1]),
        ("1 tank, 1 gun skill 3, 1 vehicle skill 0", [None, 3, 0]),
        ("1 tank skill 2,200 troops", [2, None]),
        ("10 infantry skill 4, 2 tanks", [4, 4]),
        ("10 infantry skill 4, 5 infantry", [4, None]),
        ("10 veteran infantry skill 4, 2 tanks", [4, None]),
        ("1 gun; 2 tanks, 1 vehicle, skill 4", [None, 4, 4]),
        ("1 gun, skill 2, 2 tanks, 1 vehicle, skill 4", [2, 4, 4]),
        ("outpost, 1 tank", [5, 5, 5, 5]),
        ("1 tank skill 3, raiders", [3, 1, 1]),
    ],
)
def test_a_group_with_no_skill_takes_that_of_the_main_body_or_is_left_in_doubt(text, skills):
    assert [skill for _, _, skill in groups(text)] == skills


@pytest.mark.parametrize(
    ("text", "ships", "fighters", "government"),
    [
        ("1 heavy 4 medium 20 lights", GOVERNMENT_FLEET, 0, False),
        ("1 heavy, 4 medium and 20 light cruisers, with 5 scouts", GOVERNMENT_FLEET, 0, False),
        ("25 ships (1 heavy, 4 medium) and fighters worth 3 cruisers", GOVERNMENT_FLEET, 3, False),
        ("25 Cruisers(20 lights + 4 medium + 1 heavy)", GOVERNMENT_FLEET, 0, False),
        ("ships: 20 heavy: 1 medium: 4", GOVERNMENT_FLEET, 0, False),
        ("2 fleets", Ships(2, 8, 40), 0, False),
        ("fleet (x2) with 30 fighters", Ships(2, 8, 40), 3, False),
        ("30 fighters, 1 carrier, 5 stealth fighters", Ships(), 14, False),
        ("the standard (Government) fleet", GOVERNMENT_FLEET, 0, True),
        ("Gov’t fleet", GOVERNMENT_FLEET, 0, True),
        ("double fleet + picket", Ships(2, 8, 45), 0, True),
        ("triple fleet", Ships(3, 12, 60), 0, True),
        ("rebel triple fleet", Ships(3, 12, 60), 0, False),
    ],
)
def test_a_government_preset_brings_its_plus_4_and_its_way_of_retaking_bases(text, ships, fighters, government):
    force = space(text).sides[0]
    assert (force.ships, force.fighters) == (ships, fighters)
    assert (total(force.modifiers), force.retakes_bases) == (4 * government, government)


def test_the_capital_is_a_government_fleet_three_capital_bases_and_five_cannon():
    capital = space("picket", "the capital").sides[1]
    assert (capital.ships, total(capital.modifiers)) == (GOVERNMENT_FLEET, 4)
    assert (capital.bases, capital.cannon) == (CAPITAL_BASES, 5)
    assert capital == space("picket", "fleet, 3 capital starbases, 5 cannon", government="defender").sides[1]


@pytest.mark.parametrize(
    ("kind", "forces", "given", "cause"),
    [
        (ground, ["10 infantri"], {}, 'Attacker: I do not know "infantri". Did you mean infantry?'),
        (ground, ["raiders", "standard outpst"], {}, "Defender: .* Did you mean standard outpost?"),
        (ground, ["standard"], {}, "standard fleet, standard outpost or standard starbase"),
        (ground, ["10 infantry skill −1"], {}, "cannot be -1"),
        (ground, ["10 infantry skill 11"], {}, "from 0 to 10"),
        (ground, ["10 infantry skill"], {}, "needs its number"),
        (ground, ["10 infantry skill 1, skill 2"], {}, "two skills"),
        (ground, ["5-10 tanks"], {}, "two counts"),
        (ground, ["10 infantry, 2 tanks skill 5"], {}, "skill of the infantry"),
        (ground, ["10 raiders"], {}, "raiding parties"),
        (ground, ["infantry and tanks"], {}, 'How many "infantry"'),
        (ground, ["3 heavy tanks"], {}, "Only cruisers come in sizes"),
        (ground, ["raiders without tanks"], {}, 'has no "tanks"'),
        (ground, ["outpost without a gun"], {}, 'which "gun"'),
        (ground, ["outpost minus 1 vehicle and 2 guns"], {}, '"plus" or "minus"'),
        (space, ["3 destroyers"], {}, "heavy, medium or light cruisers"),
        (space, ["30 ships, 2 heavy"], {}, "already has"),
        (boarding, ["80 marines", "starbase, no marines"], {}, "always has marines"),
        (ground, ["heavy infantry"], {}, "Put a comma"),
        (ground, ["outpost with 2 guns"], {}, "already has"),
        (ground, ["1 outpost: 10 infantry, 1 vehicle, 2 guns"], {}, "already has"),
        (ground, ["outpost (10)"], {}, "its size"),
        (ground, ["3 outposts, each with 1 tank"], {}, "total"),
        (ground, ["raiders and 2 tanks, all skill 3"], {}, '"all"'),
        (ground, ["1) tank 2) artillery"], {}, "never opened"),
        (ground, ["10 troops"], {}, "One member is 100 troops"),
        (ground, ["201 infantry"], {}, "at most 200 members"),
        (ground, ["5 ships"], {}, 'no place for "light cruisers"'),
        (ground, ["0 tanks"], {}, "nothing in it"),
        (ground, ["tank, " * 51], {}, "at most 300 characters"),
        (ground, ["9" * 200 + " tanks"], {}, "over 100,000"),
        (quick, ["1 tank skill 1, 1 gun skill 2"], {}, "attacker_skill"),
        (space, ["tripple fleet"], {}, "Did you mean triple?"),
        (space, ["1.5 fleets"], {}, "not a whole number"),
        (space, ["fleet +4"], {}, "modifier option"),
        (space, ["2 fleets of 30 ships"], {}, '"of"'),
        (space, ["fleet (1 heavy)"], {}, "brackets"),
        (space, ["Government fleet (25)"], {}, "its size"),
        (space, ["picket (5)"], {}, "its size"),
        (space, ["1 fleet: 1 heavy, 4 medium, 20 light"], {}, "already has"),
        (space, ["fleet with 2 carriers and 1 heavy"], {}, "already has"),
        (space, ["25 ships: 1 heavy, 4 medium"], {}, "already has"),
        (space, ["25 ships — 1 heavy 4 medium 20 light"], {}, "already has"),
        (space, ["25 ships with 1 heavy"], {}, "already has"),
        (space, ["carrier w/ 100 fighters"], {}, "already has"),
        (space, ["2 fleets 25 ships each"], {}, "total"),
        (space, ["2 fleets, 30 fighters each"], {}, "total"),
        (space, ["3 ships (1 heavy, 4 medium)"], {}, "add up to 5"),
        (space, ["25 ships (1 heavy, 4 light)"], {}, "add up to 5"),
        (space, ["20 ships tech 10"], {}, "options"),
        (space, ["9 fighters, 5 scouts"], {}, "Nothing in it can fight"),
        (space, ["251 heavy"], {}, "at most 1,000 hull"),
        (space, ["picket", "11 bases"], {}, "at most 10 starbases"),
        (space, ["rebel Government fleet"], {}, "both"),
        (space, ["rebel fleet"], {"government": "attacker"}, "typed as a rebel"),
        (space, ["double fleet"], {"stealth": "attacker"}, "only rebels"),
        (space, ["the capital"], {}, "cannot move"),
        (space, ["picket"], {"at_a_starbase": True}, "no starbase"),
        (space, ["picket", "capital"], {"deep_space": True}, "at a planet"),
        (space, ["picket", "capital"], {"withdraws": (None, 50)}, "cannot withdraw"),
        (space, ["picket", "starbase"], {"spare_base": True}, "nothing to fight"),
        (boarding, ["85 marines"], {}, "Try 80 or 90"),
        (boarding, ["8 infantry"], {}, "man by man"),
        (boarding, ["80 marines", "2 starbases"], {}, "one starbase at a time"),
        (boarding, ["80 marines"], {"spies": "before the war", "wartime": True}, "wartime says otherwise"),
    ],
)
def test_a_refusal_names_its_cause(kind, forces, given, cause):
    with pytest.raises(Refusal, match=cause):
        kind(*forces, **given)


@pytest.mark.parametrize(
    ("force", "given", "note"),
    [
        ("35 fighters", {}, "5 fighters stay out"),
        ("6 stealth fighters", {}, "1 fighter stays out"),
        ("picket, 5 scouts", {}, "scouts do not fight"),
        ("5 ships skill 3", {}, "skill does not count"),
        ("2 fleets", {}, "has no +4"),
        ("picket", {"tactics": "attacker"}, "only in deep space"),
        ("picket", {"sensors_upgraded": True}, "only against stealth"),
        ("picket", {"hunts": (1, 0)}, "25 ships beat them, not 5"),
        ("30 ships", {"hunts": (1, 0), "attacked_early": True}, "early attack"),
        ("double fleet", {"veteran": "attacker"}, "already has"),
    ],
)
def test_what_makes_no_difference_is_pointed_out(force, given, note):
    [only] = space(force, "picket", **given).briefing.notes
    assert note in only


def test_a_quick_battle_takes_skill_and_fortifications_from_its_forces():
    assert [total(side) for side in quick("raiders", "outpost").sides] == [1 - 1, 5]
    assert [total(side) for side in quick("2 air units", "outpost", skills=(3, 0), tech=(9, 7)).sides] == [6, 0]


OTHER_WORDS = "0 1 7 80 1,000 two hundred a skill of x and with rebel standard ( ) , + - − . ’ 🚀"
PARTS = [*sorted(NAMES), *OTHER_WORDS.split() * 3]
TEXTS = st.text(max_size=40) | st.builds(
    str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PARTS), max_size=7)
)


@settings(max_examples=500)
@given(TEXTS)
def test_any_text_gives_a_force_or_a_refusal(text):
    for kind, forces in (
        (ground, [text]),
        (quick, [text]),
        (space, [text]),
        (space, ["picket", text]),
        (boarding, [text]),
        (boarding, ["80 marines", text]),
    ):
        try:
            matchup = kind(*forces)
        except Refusal:
            continue
        assert settle(matchup, b"any").verdict


BATTLES = [
    ground("raiders, 2 tanks skill 3", surprised="defender"),
    quick("raiders", "raiders"),
    space("2 fleets, 1 carrier", deep_space=True, tactics="both"),
    space("100 ships", "the capital, 1 platform"),
    space("10 ships", "starbase", damage=60_000, withdraws=(30, None)),
    space("Government fleet", "picket, starbase"),
    boarding("250 marines skill 4", route="sweep the whole base"),
    boarding("30 marines"),
]
# Each kind of line in a log that shows dice, and their sides.
SHOWN = (
    (r"d6: Attacker (\d).*; Defender (\d)", 6),
    (r" #\d+: (\d+) ", 10),
    (r"\bd10 [^:]*: ([\d ]+)", 10),
    (r"2d10 x 1,000 each: (.*)", 10),
    (r"d100: (\d+)", 100),
)


@pytest.mark.parametrize("matchup", BATTLES, ids=lambda matchup: matchup.briefing.title)
@pytest.mark.parametrize("seed", [bytes([each]) * 32 for each in range(8)], ids=lambda seed: str(seed[0]))
def test_the_logs_rolls_are_those_of_the_stream_in_the_order_drawn(matchup, seed):
    log = "\n".join(settle(matchup, seed).log)
    story, bare = log.split("== The same dice")
    told = []
    for line in story.splitlines():
        for pattern, sides in SHOWN:
            if found := re.search(pattern, line):
                told += [(sides, int(face)) for face in re.findall(r"\d+", " ".join(found.groups()))]
                break
    stream = Dice(bytes.fromhex(re.search(r"^seed: (\w+)", log, re.M)[1])).stream(STREAM)
    assert told == [(sides, stream(sides)) for sides, _ in told]
    assert told == [(int(sides), int(face)) for sides, face in re.findall(r"\bd(\d+)=(\d+)", bare)]


@pytest.mark.parametrize("seed", range(12))
def test_the_troops_that_are_left_can_be_typed_into_the_next_battle(seed):
    for kind, force in ((ground, "30 infantry skill 4, 2 tanks skill 2"), (boarding, "200 marines skill 4")):
        left = dict(settle(kind(force), bytes([seed])).facts[0])["Left"]
        assert left == "nobody" or kind(left).briefing.sides[0].force == left


@pytest.mark.parametrize("in_words", [space_text, force_in_words], ids=["reply", "log"])
@given(
    st.builds(
        Force,
        ships=st.builds(Ships, *[st.integers(0, 30)] * 3),
        fighters=st.integers(0, 30),
        bases=st.sampled_from([(Starbase(),), (Starbase(),) * 2]),
        cannon=st.integers(0, 2),
        platforms=st.integers(0, 2),
    )
)
def test_the_ships_that_are_left_can_be_typed_into_the_next_battle(in_words, left):
    assert space("picket", in_words(left)).sides[1] == left


def test_fighters_that_surrender_or_fall_to_cannon_are_not_said_to_be_disabled():
    hopeless = space("100 ships", "3 carriers", modifiers=(-10, -10))
    assert dict(settle(hopeless, b"next").facts[1])["Surrendered"].startswith("fighters worth")
    under_fire = space("20 fighters", "6 cannon")
    assert dict(settle(under_fire, b"next").facts[0])["Destroyed by cannon"] == "fighters worth 2 cruisers"


def test_the_odds_of_larger_forces_come_from_fewer_trials():
    small, large = (odds_of(space(each, each), Dice(b"odds").stream("odds")) for each in ("1 ship", "1000 ships"))
    assert small.trials == MOST_TRIALS
    assert 30 < large.trials < 200
    assert sum(chance for _, chance in small.chances) == sum(chance for _, chance in large.chances) == 1
