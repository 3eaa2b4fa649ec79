from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.stargrunt import lookup, muster, platoon, pools
from bot.rules.stargrunt.markers import Quality
from bot.rules.stargrunt.morale import Confidence
from bot.rules.tables import standard_tables, with_house_rows

POOLS = standard_tables().pools
TINY = with_house_rows({"pools": [{"name": "tiny", "from_size": 1, "green": [0, 0, 1], "elite": [1, 0, 0]}]})


def faces(*rolled):
    left = iter(rolled)
    return lambda sides: next(left, 1)


def mustered(tables=None, **request):
    return muster.read(muster.Request(**request), tables or standard_tables())


def drawn(*rolled, **request):
    return platoon.draw(mustered(**request), faces(*rolled))


def names(pulls):
    return [str(pull.marker) for pull in pulls]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("elite", "000 000 110 241 331"),
        ("good", "000 010 241 241 010"),
        ("regular", "000 121 252 111 000"),
        ("poor", "021 243 121 000 000"),
        ("mob", "236 122 000 000 000"),
        ("counter sheet", "343 585 8C8 675 442"),
    ],
)
def test_each_face_draws_the_marker_of_its_cell(name, cells):
    expected = [
        f"{quality} {leadership}"
        for quality, cell in zip(("Untrained", "Green", "Regular", "Veteran", "Elite"), cells.split(), strict=True)
        for leadership, count in enumerate(cell, 1)
        for _ in range(int(count, 16))
    ]
    firsts = [drawn(face, squads=1, pool=name).drawn[0] for face in range(1, len(expected) + 1)]
    assert names(firsts) == expected
    assert {pull.sides for pull in firsts} == {len(expected)}


def test_squad_size_picks_the_pool():
    expected = ["elite"] * 4 + ["good"] * 2 + ["regular"] * 2 + ["poor"] * 2 + ["mob"] * 90
    assert [mustered(squads=3, size=size).pool.name for size in range(1, 101)] == expected
    mixed = {
        "4, 5": "good",
        "4 4 5": "elite",
        "6/7": "regular",
        "8 and 9.": "poor",
        "eight, nine": "poor",
        "１０，１１": "mob",
    }
    assert {sizes: mustered(sizes=sizes).pool.name for sizes in mixed} == mixed
    assert mustered(squads=1, size=12, pool=" ELITE Pool").pool.name == "elite"


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"size": 8}, "how many squads"),
        ({"squads": 3}, "size of the squads"),
        ({"squads": 21, "size": 8}, "1 to 20 squads"),
        ({"sizes": "8, 0"}, "1 to 100 troops"),
        ({"sizes": "8.5"}, "not a squad's size"),
        ({"sizes": "3x8"}, "not a squad's size"),
        ({"sizes": ",,"}, "not a squad's size"),
        ({"squads": 3, "sizes": "8 8"}, "3 squads but 2 sizes"),
        ({"size": 8, "sizes": "8 8"}, "not both"),
        ({"squads": 3, "pool": "reguler"}, "Did you mean regular"),
        ({"sizes": "8", "specialists": "11"}, "at most 10"),
        ({"sizes": "8", "specialists": "−1"}, "not a number"),
        ({"sizes": "8", "specialists": "squad 1"}, "Two units"),
    ],
)
def test_a_bad_request_names_its_cause(request_, cause):
    with pytest.raises(Refusal, match=cause):
        mustered(**request_)


def test_specialists_are_counted_or_named():
    read = {
        "0": (),
        "none": (),
        "no snipers": (),
        "a pair of snipers": ("Sniper 1", "Sniper 2"),
        "2": ("Specialist 1", "Specialist 2"),
        "2 snipers and an observer": ("Sniper 1", "Sniper 2", "Observer"),
        "Two snipers 1 observer": ("Sniper 1", "Sniper 2", "Observer"),
        "sniper ×2": ("Sniper 1", "Sniper 2"),
        "2x sniper": ("Sniper 1", "Sniper 2"),
        "sniper; Sniper,": ("Sniper 1", "Sniper 2"),
    }
    assert {typed: mustered(sizes="8", specialists=typed).specialists for typed in read} == read


@given(st.text(), st.text())
def test_any_text_is_read_or_refused(sizes, specialists):
    for request in ({"sizes": sizes}, {"sizes": "8", "specialists": specialists}):
        try:
            assert drawn(**request).drawn
        except Refusal as refusal:
            assert str(refusal)


@given(st.integers(1, 20), st.sampled_from(POOLS[:5]), st.binary(max_size=4))
def test_a_draw_is_five_or_one_a_squad_and_refills_only_when_empty(squads, pool, seed):
    hand = platoon.draw(mustered(squads=squads, pool=pool.name), Dice(seed).stream("test")).drawn
    assert [pull.sides for pull in hand] == [*range(16, 0, -1), 16, 15, 14, 13][: max(5, squads)]
    assert Counter(names(hand[:16])) <= Counter(names(drawn(squads=16, pool=pool.name).drawn))


def test_odds_agree_with_counting_every_hand():
    hands = list(combinations(range(16), 5))
    for wanted in range(17):
        assert pools.chance_in_hand(wanted, 16) == Fraction(sum(hand[0] < wanted for hand in hands), len(hands))


def test_discards_leave_one_marker_for_each_squad():
    hand = drawn(squads=3, size=8)
    for step in (lambda: hand.assign([0]), lambda: hand.discard([0, 1, 2]), lambda: hand.discard([0]).discard([0])):
        with pytest.raises(Refusal):
            step()
    hand = hand.discard([1]).discard([2]).assign([4])
    with pytest.raises(Refusal, match="not free"):
        hand.assign([4])
    units = {unit: str(marker) for unit, marker in hand.assign([0]).units.items()}
    assert units == {"Squad 1": "Regular 1", "Squad 2": "Green 1", "Squad 3": "Green 3"}


def test_each_upgrade_is_used_once_and_has_a_ceiling():
    hand = drawn(5, 15, 1, 1, 1, squads=5, size=4, command=True, armour=True)
    assert names(hand.drawn) == ["Veteran 2", "Elite 3", "Regular 1", "Regular 2", "Veteran 1"]
    assert (hand.command_choices, hand.armour_choices) == ([0, 1, 3], [0, 2, 3, 4])
    assert str(hand.upgrade_armour(0).marker(0)) == "Elite 2"
    assert str(hand.upgrade_command(1).marker(1)) == "Elite 2"
    both = hand.upgrade_armour(0).upgrade_command(0)
    assert str(both.marker(0)) == "Elite 1"
    assert both.undo() == hand
    for refused in (both, drawn(5, 15, squads=5, size=4)):
        for upgrade in (refused.upgrade_command, refused.upgrade_armour):
            with pytest.raises(Refusal):
                upgrade(3)


def test_specialists_share_a_second_pool_and_put_one_back():
    hand = drawn(1, 1, 1, 1, 1, 1, 15, sizes="8", specialists="2")
    assert names(hand.open_offer.pulls) == ["Green 1", "Veteran 3"]
    second = hand.keep(1, faces(1, 14))
    assert names(second.open_offer.pulls) == ["Green 1", "Veteran 2"]
    assert [pull.sides for offer in second.offers for pull in offer.pulls] == [16, 15, 15, 14]
    done = second.keep(0, faces())
    assert list(map(str, done.units.values())) == ["Veteran 3", "Green 1"]
    with pytest.raises(Refusal):
        done.keep(0, faces())


def test_the_smallest_house_pool_serves_the_largest_platoon():
    hand = drawn(tables=TINY, squads=20, size=8, specialists="10").assign(range(20))
    while hand.open_offer:
        hand = hand.keep(0, faces())
    assert len(hand.units) == 30


@pytest.mark.parametrize(
    ("first", "marker", "threat", "lost"),
    [
        (1, "Untrained 1", 0, "1000"),
        (8, "Untrained 3", 5, "2222"),
        (16, "Green 2", 0, "210000"),
        (37, "Regular 2", 2, "22110000"),
        (49, "Regular 3", 2, "22111000"),
        (63, "Veteran 2", 5, "2221111000"),
        (75, "Elite 1", 2, "211000000000"),
    ],
)
def test_tests_face_by_face(first, marker, threat, lost):
    hand = drawn(first, squads=5, pool="counter sheet").assign(range(5))
    assert str(hand.marker(0)) == marker
    for face, levels in enumerate(map(int, lost), 1):
        roll = {len(lost): face}.get
        tested, reacted = (hand.check(kind, "Squad 1", threat, roll) for kind in ("confidence", "reaction"))
        assert tested.confidence_of("Squad 1") == ("Confident", "Steady", "Shaken")[levels]
        assert (reacted.record[0].passed, reacted.confidence_of("Squad 1")) == (levels == 0, "Confident")
        assert tested.record[0].chance == Fraction(lost.count("0"), len(lost))


def test_confidence_stops_at_routed_and_play_fixes_the_choices():
    assert [quality.die for quality in Quality] == [4, 6, 8, 10, 12]
    assert [level.lowered(2) for level in Confidence] == ["Shaken", "Broken", "Routed", "Routed", "Routed"]
    hand = drawn(squads=5, size=8).assign(range(5)).correct("Squad 2", Confidence.SHAKEN)
    assert hand.check("confidence", "Squad 2", 0, faces(2)).confidence == {"Squad 2": "Broken"}
    with pytest.raises(Refusal, match="in play"):
        hand.undo()


def test_a_squad_is_found_as_people_type_it():
    red, blue = (drawn(squads=12, size=8, name=name).assign(range(12)) for name in ("Red", "Blue"))
    for typed in ("1", "SQUAD 1", "squad1", "red squad 1", " Squad 1 · Green 1 · Confident · Red"):
        assert lookup.find(typed, {3: red}) == (3, "Squad 1")
    assert lookup.find("blue squad 1", {3: red, 4: blue}) == (4, "Squad 1")
    assert lookup.split("Draw 3 squad 2") == lookup.split("#3 squad 2") == (3, " squad 2")
    with pytest.raises(Refusal, match="could be #3 Squad 1 or #4 Squad 1"):
        lookup.find("1", {3: red, 4: blue})
