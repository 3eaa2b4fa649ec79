"""Two wars differ only in what Blue hides. No edit may let Red or the public tell them apart."""

import json
import random
from dataclasses import replace

import pytest

from bot.rules import kinds
from bot.rules.corrections import correction
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.ground.parts import Build
from bot.rules.kind import EVERYONE, Edit
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, three_rivers
from tests.rules.test_edits import VALUES

RED, BLUE, GOLD = range(3)


def first_world():
    return GROUND.advance(kinds.set_up(three_rivers(fog=True), standard_tables())[1], {}, Dice(b""))


def hiding_more(war):
    """Blue's guards are gone, and it has a new unit at Haven, a build, a hurt garrison and other accounts."""
    old, (red, blue, *others) = war.units["U3"], war.sides
    new = replace(old, code="U8", name="Red Guards Hunters", at="P5")
    return replace(
        war,
        units=war.units | {"U3": replace(old, elements=(), region=""), "U8": new},
        sides=(red, replace(blue, treasury=5, pool=9000), *others),
        points=war.points | {"P5": replace(war.points["P5"], garrison=())},
        builds=(Build(BLUE, None, ("militia",), "P5", 2),),
    )


def made(war, side, text):
    return correction(GROUND, war, Edit(*[*text.split("|"), ""][:3]), [], side, "salt")


def loaded(correction):
    return GROUND.form.load(json.loads(correction.state.stored))


def learned(war, side, text):
    """Return all that an edit's maker learns without anyone's consent, and the war after it."""
    try:
        done = made(war, side, text)
    except Refusal as refusal:
        return str(refusal), war
    told = (done.audience == EVERYONE, done.is_blind or done.change, done.is_blind, done.shows_more)
    if side is not None and done.shows_more:
        return told, war
    after = loaded(done)
    assert done.audience == EVERYONE or after != war, "The same hash would show that it failed."
    return (told, done.state.fields["known"], GROUND.known(after, side)), after


@pytest.mark.parametrize("side", [RED, GOLD, None])
@pytest.mark.parametrize("seed", range(2))
def test_no_edit_tells_its_maker_or_the_channel_which_world_it_is(side, seed):
    chance, one, accepted = random.Random(seed), first_world(), 0
    other = hiding_more(one)
    hidden = ("U3", "U8", "U99", "guards", "hunters", "Blue build 1", "Blue build 2", "Haven", "Blue")
    for _ in range(350):
        known = GROUND.known(one, side)
        assert known == GROUND.known(other, side)
        target = chance.choice(chance.choice((hidden, GROUND.edit_choices(known, None))))
        field = chance.choice(GROUND.edit_choices(known, target) or ("name", "destroy", "cancel"))
        text = (
            f"{target}|{field}|{chance.choice(chance.choice((VALUES, ('', '5', 'Red', 'Blue', 'Red Guards Hunters'))))}"
        )
        (first, one), (second, other) = learned(one, side, text), learned(other, side, text)
        assert first == second, text
        accepted += not isinstance(first, str)
    assert accepted > 20


@pytest.mark.parametrize(
    ("text", "needs_consent"),
    [
        *((text, True) for text in ("Keep|holder|Red", "Middle|borders|all", "Gold|team|Blue", "Keep|region|Middle")),
        *((text, True) for text in ("U4|damage|1", "Blue|reinforce|militia")),
        *((text, False) for text in ("Keep|value|9", "Red|treasury|1", "Gold|treasury|1", "guards|region|Middle")),
    ],
)
def test_an_edit_that_could_show_a_player_more_needs_consent(text, needs_consent):
    assert made(hiding_more(first_world()), RED, text).shows_more == needs_consent


@pytest.mark.parametrize(
    "text", ["Blue|treasury|1", "Blue|pool|1", "Haven|garrison|1", "U8|destroy", "Blue build 1|cancel"]
)
def test_only_a_moderator_who_plays_no_side_edits_what_they_cannot_see(text):
    war = hiding_more(first_world())
    with pytest.raises(Refusal):
        made(war, RED, text)
    done = made(war, None, text)
    assert (done.is_blind, done.audience) == (True, "side:1")
    assert GROUND.known(loaded(done), BLUE) != GROUND.known(war, BLUE)


def test_a_new_unit_takes_a_code_that_shows_nothing_of_the_enemys():
    worlds = (first_world(), hiding_more(first_world()))
    assert len({made(war, RED, "Red|reinforce|militia").change for war in worlds}) == 1
    for war in worlds:
        with pytest.raises(Refusal, match="up to 3,333 elements"):
            made(war, RED, "Red|reinforce|9990 militia")


def test_a_side_that_changes_team_keeps_what_it_saw():
    war = loaded(made(first_world(), None, "Red|team|none"))
    assert [[each.name for each in GROUND.known(war, side).sightings] for side in (RED, GOLD)] == [["Blue Guards"]] * 2
