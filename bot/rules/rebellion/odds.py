"""The chances of a side's attacks, from playing the month many times on what that side knows."""

from statistics import median_low

from bot.rules.dice.stream import Dice
from bot.rules.kind import Orders, Row, Section, View
from bot.rules.rebellion.legal import HOSTILE, course_of, fleet_of, is_blockade
from bot.rules.rebellion.turn import in_force, play
from bot.rules.rebellion.war import REBELS, Rebellion
from bot.rules.text import counted

_MOST_MONTHS, _FEWEST_MONTHS = 200, 10
_HULL_BUDGET = 80_000
"""Larger wars are played fewer times, so that the answer comes at once."""


def attack_odds(war: Rebellion, side: int, orders: Orders, dice: Dice) -> View:
    given = in_force(war, {side: orders})
    sailing = (order for unit, order in given[side].items() if unit in orders and fleet_of(order) in war.fleets)
    courses = (course_of(war.fleets[fleet_of(order)], order) for order in sailing)
    places = sorted({course.place for course in courses if course.verb in HOSTILE and not is_blockade(war, course)})
    places = [place for place in places if war.owner(place) != side or war.regions[place].is_cut_off]
    if not places:
        return View(())
    hull = sum(fleet.ships.hull for fleet in war.fleets.values())
    months = [play(war, given, dice).war for _ in range(max(_FEWEST_MONTHS, min(_MOST_MONTHS, _HULL_BUDGET // hull)))]

    def row(place: str) -> Row:
        regions = [after.regions[place] for after in months]
        taken, orbit = (
            sum(getattr(each, part) == side for each in regions) / len(months) for part in ("holder", "orbit")
        )
        chances = f"the orbit {orbit:.0%}" + f", the colony {taken:.0%}" * (war.owner(place) != side)
        guessed = "; it is unseen, so I took it to be as in peacetime" * war.regions[place].unseen
        return Row(place, war.regions[place].name, f"you win {chances}{guessed}")

    def ships(state: Rebellion) -> int:
        return state.ships_at(side, None) + (state.picket_ships if side == REBELS else 0)

    rejoining = sum(prize.ships.count for prize in war.prizes if prize.ready_after <= war.month) * (side == REBELS)
    lost = f"You lose about {counted(max(0, ships(war) + rejoining - median_low(map(ships, months))), 'ship')} in all. "
    enemy = "Government fleets in sight follow the script" if side == REBELS else "The rebels stay where they are"
    note = f"{lost * (side == REBELS)}From {len(months)} plays of this month. {enemy}."
    return View((Section("The odds", note, tuple(map(row, places))),))
