import json
import random
from dataclasses import replace

import pytest

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.ground import economy
from bot.rules.ground.parts import Build, Pace
from bot.rules.ground.war import ORBIT, REAR
from bot.rules.kind import Edit
from bot.rules.tables import standard_tables
from tests.rules.builder import KESSAR, three_rivers

KIND = kinds.KINDS["ground"]


def set_up(name="plain", old="", new=""):
    own = {"plain": KESSAR, "wider": three_rivers(fog=False), "fog": three_rivers(fog=True)}
    return kinds.set_up((own.get(name) or kinds.built_in_scenario(name)).replace(old, new, 1), standard_tables())[1]


def edit(war, *edits):
    for each in edits:
        change = KIND.edit(war, Edit(*[*each.split("|"), ""][:3]))
        war = change.state
    return war, change.sentence


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ("u 1|Name|Old Guard", "1st Guards (U1) is now called Old Guard."),
        ("U4 Queen’s Own|side|league", "its side was Crown, and is now League. It is in the rear."),
        ("lancers|move|sao telmo", "3rd Lancers was at Fort Anvil, and is now at São Telmo."),
        ("U1|readiness|SPENT", "1st Guards was Fresh, and is now Spent."),
        (
            "U4|elements|2x light armour and artillery",
            "had 3 heavy infantry, and now has 2 light armor and 1 artillery.",
        ),
        ("U4|damage|5", "damage was 0, and is now 5."),
        ("U4|damage|five", "damage was 0, and is now 5."),
        ("U4|elements|two artillery, VTOL x3", "now has 2 artillery and 3 VTOL."),
        ("Crown|reinforce|twenty one militia and a pair of VTOLs", "in the rear: 21 militia and 2 VTOL."),
        ("Crown|reinforce|regiment of militia plus two artillery", "in the rear: 3 militia and 2 artillery."),
        ("U1|officer|attack +1, defence+1", "had no abilities, and now has Attack +1 and Defense +1."),
        ("Highcourt|holder|League", "was Crown, and is now League. 1 unit there went to the rear."),
        ("P1|terrain|forest", "was heavy urban (cover 2), and is now forest or jungle (cover 1)."),
        ("P1|garrison|3 of 12", "was 9 of 9, and is now 3 of 12."),
        ("P1|raze/P1|restore", "stands again, held by Crown."),
        ("Side: Crown|leadership|−2", "leadership was 1, and is now -2."),
        ("crown|out/crown|back in", "Crown was out of the war, and is now back in."),
        ("war|turn limit|none", "The turn limit was 12, and is now none."),
        ("League|add point|Red Ford, coastal, destroy", "Red Ford (P9): coastal, cover 0, garrison 9"),
        (
            "Crown|reinforce|brigade, heavy infantry, medium armor, named 9th Guards",
            "9th Guards (U10), in the rear: 9 heavy infantry, 1 medium armor and 1 combat engineers.",
        ),
        ("Crown|reinforce|a light infantry regiment, at Highcourt", "at Highcourt: 3 light infantry."),
        ("Crown|reinforce|2 light infantry, artillery", "Reinforcements 1 (U10), in the rear: 2 light infantry and 1"),
        ("U4|destroy/Crown|pool|10,000/U4|rebuild", "in the rear with 3 heavy infantry"),
        ("U4|losses|heavy infantry/Crown|personnel|1500/U4|rebuild", "from 1,500 to 500"),
        ("U1|destroy/U2|destroy/U3|destroy/U4|destroy", "Crown has no units, and loses if"),
    ],
)
def test_an_edit_says_what_it_changed(edits, says):
    assert says in edit(set_up(), *edits.split("/"))[1]


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ("guards|name|X", "could be U1 1st Guards or U3 7th Guards"),
        ("Hihgcourt|cover|1", "Did you mean P1 Highcourt?"),
        ("U1|redyness|worn", "Did you mean readiness?"),
        ("U1|place|Saltmarsh", "Crown does not hold Saltmarsh"),
        ("U1|name|7th guards", "Two units are named"),
        ("U1|name|P3", "looks like a code"),
        ("U1|destroy|no", "takes no value"),
        ("U1|readiness|fresh", "already stands"),
        ("U1|officer|roll", "rolls no dice"),
        ("Crown|pool|+500", "without a plus sign"),
        ("Crown|reinforce|9999 militia", "at most 10,000 elements"),
        ("Crown|reinforce|2 brigades", "no element"),
        (
            "U4|destroy/Crown|pool|1000/U4|rebuild",
            "takes 3,000 personnel, and the pool of Crown has 1,000: 2,000 short",
        ),
    ],
)
def test_a_refusal_names_the_cause(edits, says):
    with pytest.raises(Refusal) as refusal:
        edit(set_up(), *edits.split("/"))
    assert says in str(refusal.value)


def wider():
    return replace(set_up("wider"), builds=(Build(0, None, ("militia", "militia"), "P1", 2),))


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ("r1|name|Sunset", "West (R1) is now called Sunset."),
        ("West|borders|east and R4", "West bordered Middle, and now borders East and Far Shore."),
        ("West|borders|all/East|borders|Middle", "East bordered West, Middle and Far Shore, and now borders Middle."),
        ("Ford|region|East/U5|place|rear", "was at Ford, and is now in the rear in East."),
        ("Ford|value|7", "its value was 2, and is now 7."),
        ("Camp|income|1,000", "its income was 40, and is now 1,000."),
        ("Camp|recruits|none", "recruits was 500, and is now 0."),
        ("Ford|holder|neutral", "was Red, and is now Neutral. 1 unit there went to the rear."),
        ("Shrine|holder|Blue", "was Neutral, and is now Blue."),
        ("Camp|holder|Gold/U1|place|Mine", "was at Camp, and is now at Mine."),
        ("U1|region|middle", "was at Camp, and is now in the rear in Middle."),
        ("U2|move|the rear of West", "is now in the rear in West."),
        ("U1|side|Blue", "It is in the rear in East."),
        ("U2|destroy/U2|rebuild", "is rebuilt in the rear in West"),
        ("Blue|reinforce|militia, in Far Shore", "(U6), in the rear in Far Shore: 1 militia."),
        ("Blue|add point|Dock", "a new point in East, Dock (P9)"),
        ("Blue|add point|Dock, coastal, in far shore", "a new point in Far Shore"),
        ("Gold|team|none/U5|place|Mine", "was in the rear in Middle"),
        ("Gold|team|blue", "its team was Dawn, and is now Blue. It fights beside Blue."),
        ("Gold|score|1500", "Dawn has the score to win"),
        ("Red|treasury|75", "the treasury was 1,200, and is now 75."),
        ("Red|most units|six", "the limit on its units was none, and is now 6."),
        ("Blue|out", "when the turn ends the war is over."),
        ("Red build 1|move|Ford", "2 militia was at Camp, and is now at Ford."),
        ("Red build 1|time left|5 turns", "had 2 turns left, and now has 5."),
        ("war|score_to_win|none", "The score to win was 1,500, and is now none."),
        ("war|turn_weeks|2", "A turn was 4 weeks, and is now 2."),
        ("war|turn|20", "The turn limit was 12"),
    ],
)
def test_an_edit_reaches_all_of_the_wider_war(edits, says):
    assert says in edit(wider(), *edits.split("/"))[1]


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ("Neutral|name|Grey", "There is no unit, point or side"),
        ("U1|side|neutral", "There is no side"),
        ("East|borders|Middle", "No borders lead there"),
        ("Haven|region|East", "Far Shore with no point"),
        ("U1|region|East", "Red holds no point in East"),
        ("Blue|team|dawn", "nobody to fight"),
        ("Red build 1|point|Mine", "Red does not hold Mine"),
    ],
)
def test_an_edit_keeps_the_wider_war_sound(edits, says):
    with pytest.raises(Refusal, match=says):
        edit(wider(), edits)


def test_a_cancelled_build_gives_back_all_that_was_paid():
    before = wider()
    after = edit(before, "Red build 1|cancel")[0]
    assert not after.builds
    assert economy.paying(after, after.sides[0], before.builds[0].make_up) == before.sides[0] != after.sides[0]


def test_a_war_can_get_its_first_neutral_point_after_it_began():
    war = edit(KIND.advance(set_up(), {}, Dice(b"")), "P1|holder|nobody")[0]
    assert KIND.situation(war).sides == ("Crown", "League")
    assert war.points["P1"].holder not in war.playable()
    assert {len(turn) for turn in KIND.advance(war, {}, Dice(b"")).tallies} == {3}


def test_the_pool_is_the_personnel_that_is_in_no_unit():
    for stated in ("personnel = 40000", "population = 2000000\nservice_percent = 2"):
        assert set_up("plain", "leadership = 1", stated).sides[0].pool == 40_000 - 3 * 10_200 - 3_000
    with pytest.raises(Refusal, match="units alone have 33,600"):
        set_up("plain", "leadership = 1", "personnel = 500")


VALUES = (
    *("", "0", "1", "2", "5", "50000", "none", "rear", "orbit", "spent", "worn", "coastal", "destroy", "spaceport"),
    *("objective", "landing zone", "special forces", "heavy infantry", "Attack +1", "Attrition +1", "New, polar"),
    *("regiment, expeditionary", "0 militia", "💥", "²", "named", ", ,", "P1", "P2", "P3", "P5"),
    *("neutral", "R1", "R2", "East", "Far Shore", "West and East", "Dawn", "Dusk", "New, in East", "militia, in West"),
)


@pytest.mark.parametrize("scenario", ["plain", "first-landing", "wider", "fog"])
@pytest.mark.parametrize("seed", range(6))
def test_any_edits_leave_a_war_that_plays_even_with_orders_from_before_them(scenario, seed):
    chance, made = random.Random(seed), 0
    war = set_up(scenario)
    war = replace(war, pace=Pace.STAGED if seed % 2 and not war.fog else Pace.SINGLE)
    for turn in range(6):
        dice = Dice(bytes([seed, turn]) * 16)
        orders = {side: KIND.random_orders(war, side, dice) for side in KIND.situation(war).awaited}
        for _ in range(80):
            target = chance.choice(KIND.edit_choices(war, None))
            field = chance.choice(KIND.edit_choices(war, target))
            value = chance.choice(VALUES + KIND.situation(war).sides * 3)
            assert isinstance(KIND.edit_choices(war, value), tuple)
            try:
                war, made = KIND.edit(war, Edit(target, field, value)).state, made + 1
            except Refusal:
                continue
            for unit in war.units.values():
                assert unit.at in (REAR, ORBIT) or (unit.elements and war.allied(war.points[unit.at].holder, unit.side))
                assert war.sides[unit.side].invader or not (unit.aloft or unit.at == ORBIT)
                if unit.elements and unit.at != ORBIT:
                    assert unit.region in (war.regions or [""])
                    assert unit.at == REAR or unit.region == war.points[unit.at].region
                assert unit.side in war.playable()
            KIND.form.check(war)
        assert KIND.form.load(json.loads(json.dumps(KIND.form.dump(war), sort_keys=True))) == war
        for side in KIND.situation(war).awaited:
            known = KIND.known(war, side)
            assert KIND.view(known).sections and KIND.briefing(known, side).sections and KIND.guide(known, side).verbs
            if turn < 2:
                assert not any(KIND.objection(war, side, order) for order in KIND.computer(known, side, dice).values())
        war = KIND.resolve(war, orders, dice).state
        if war.ending:
            break
    assert made
