"""What must hold in every window of random wars: plain, with little lift, staged, and with a third side."""

import json
import random
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

import pytest

from bot.rules.dice.stream import Dice
from bot.rules.ground.legal import objection
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, point, side, unit

pytestmark = pytest.mark.parametrize("seed", range(16))


class WatchedDice(Dice):
    def __init__(self, seed):
        super().__init__(seed)
        self.drawn = defaultdict(list)

    def stream(self, purpose):
        roll = super().stream(purpose)

        def watched(sides):
            face = roll(sides)
            self.drawn[purpose].append((sides, face))
            return face

        return watched


def scenario(seed, picks):
    data = GROUND.random_scenario(standard_tables(), Dice(picks.randbytes(32)))
    if seed & 1:
        data["sides"][0]["lift"] = picks.choice([1, 2, 4, 15, 40])
    if seed & 2:
        data["pace"] = "staged"
    if seed & 4:
        host = {"name": "Horde", "echelon": "division", "corps": "regular"}
        region = data["sides"][1]["points"][0]["region"]
        points = [
            point("Third Gate", role="spaceport" if seed & 8 else None, region=region),
            point("Third Keep", region=region),
        ]
        units = [host, unit("Knives", "special forces"), unit("Levy", "9 medium infantry")]
        forces = [{"name": "Host", "divisions": ["Horde"]}]
        data["sides"].append(side("Third", units, points, invader=bool(seed & 8), forces=forces))
    return data


def some_orders(war, index, picks):
    orders = {}
    for row in GROUND.roster(war, index):
        choices = GROUND.choices(war, index, (row.code,), {})
        verb = picks.choice(sorted({choice.text.split()[0] for choice in choices}) + ["attack", "mission"] * 2)
        if fitting := [choice for choice in choices if choice.text.startswith(verb)]:
            orders[row.code] = f"{row.code} {picks.choice(fitting[:4]).text}"
    return GROUND.read(war, index, "\n".join(orders.values()), {}).orders


@cache
def windows(seed):
    """Each window's state, orders, seed, resolution and rolls."""
    picks, played = random.Random(seed), []
    war = GROUND.set_up(scenario(seed, picks), standard_tables(), Dice(picks.randbytes(32)))
    while not war.ending and war.turn <= 8:
        orders = {index: some_orders(war, index, picks) for index in GROUND.situation(war).awaited}
        dice = WatchedDice(key := picks.randbytes(32))
        played.append((war, orders, key, resolution := GROUND.resolve(war, orders, dice), dice.drawn))
        war = resolution.state
    return played


def test_neither_the_order_of_arrival_nor_storage_changes_the_result(seed):
    for war, orders, key, resolution, _ in windows(seed):
        loaded = GROUND.form.load(json.loads(json.dumps(GROUND.form.dump(war), sort_keys=True)))
        backwards = {index: dict(reversed(own.items())) for index, own in reversed(orders.items())}
        assert loaded == war
        assert GROUND.resolve(loaded, backwards, Dice(key)) == resolution


def test_no_unit_is_in_two_places(seed):
    for *_, resolution, _ in windows(seed):
        war = resolution.state
        board = GROUND.view(GROUND.known(war, None)).map
        shown = [each for place in board.places for each in place.units if not each.note]
        shown += [each for area in board.areas for each in area.rear]
        shown += [each for camp in board.camps for each in (*camp.rear, *camp.orbit)]
        living = [each for each in war.units.values() if each.elements]
        assert sorted(each.code for each in shown) == sorted(each.code for each in living)
        assert all(war.points[each.at].holder == each.side for each in living if each.at in war.points)
        assert all(each.elements and each.at != "orbit" for each in war.units.values() if each.aloft)
        battles = [event for event in resolution.events if event.kind == "battle"]
        fought = {(line.split()[0], event.log[0].split()[0]) for event in battles for line in event.log[1:]}
        assert set(Counter(code for code, _ in fought if code in war.units).values()) <= {1}


def test_no_element_returns_but_by_a_refit(seed):
    def elements(each):
        return Counter(element.type for element in (*each.elements, *each.aloft))

    for war, orders, _, resolution, _ in windows(seed):
        for code, before in war.units.items():
            given = {**GROUND.defaults(war, before.side), **orders.get(before.side, {})}
            given |= {order.unit: order for order in war.pause.given.get(before.side, ())} if war.pause else {}
            may_refit = code in given and given[code].verb == "recover"
            most = Counter(before.make_up) if may_refit else elements(before)
            assert elements(resolution.state.units[code]) <= most


def test_no_more_leaves_orbit_than_the_lift(seed):
    def above(unit):
        return len(unit.elements if unit.at == "orbit" else unit.aloft)

    for war, _, _, resolution, _ in windows(seed):
        after = [resolution.state.units[each.code] for each in war.units_of(0)]
        landed = sum(
            above(war.units[each.code]) - above(each) for each in after if each.elements and each.at != "orbit"
        )
        assert landed <= (war.sides[0].lift or 10_000)


def test_every_choice_default_and_example_is_legal_and_reads_as_itself(seed):
    for war, *_ in windows(seed):
        for index in GROUND.situation(war).awaited:
            assert GROUND.briefing(war, index).sections[0].rows
            defaults = GROUND.defaults(war, index)
            assert not any(objection(war, index, d) for d in defaults.values())
            menus = [
                [str(default), *(f"{code} {choice.text}" for choice in GROUND.choices(war, index, (code,), {}))]
                for code, default in defaults.items()
                if code != "build"
            ]
            for rank in range(max(map(len, menus))):
                texts = [menu[rank] for menu in menus if rank < len(menu)]
                reading = GROUND.read(war, index, "\n".join(texts), {})
                assert (list(map(str, reading.orders.values())), reading.refused) == (texts, [])
            for choice in GROUND.choices(war, index, ("build",), {}) if "build" in defaults else ():
                assert list(GROUND.read(war, index, f"build {choice.text}", {}).orders) == ["build"]
            assert GROUND.read(war, index, "\n".join(GROUND.guide(war, index).examples), {}).refused == []


def test_every_roll_drawn_is_in_the_log_under_its_purpose(seed):
    for *_, resolution, drawn in windows(seed):
        logged, purpose = defaultdict(list), None
        for line in (line for event in resolution.events for line in event.log):
            purpose = named[1] if (named := re.search(r'\[dice "(.+)"\]$', line)) else purpose
            for sides, face in re.findall(r"d(\d+)=(\d+)", line):
                logged[purpose].append((int(sides), int(face)))
        assert logged == drawn


def test_only_a_staged_war_pauses_and_never_twice_running(seed):
    paused = [bool(resolution.state.pause) for *_, resolution, _ in windows(seed)]
    assert not any(map(all, pairwise(paused)))
    assert seed & 2 or not any(paused)
