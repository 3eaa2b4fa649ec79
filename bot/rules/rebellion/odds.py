"""The chances of a side's attacks, from playing the month many times on what that side knows."""

from statistics import mean, median_low

from bot.rules.dice.stream import Dice
from bot.rules.kind import Orders, Row, Section, View
from bot.rules.rebellion.clashes import PRIZE_MONTHS
from bot.rules.rebellion.legal import HOSTILE, course_of, fleet_of, is_blockade
from bot.rules.rebellion.turn import in_force, play
from bot.rules.rebellion.war import REBELS, Rebellion
from bot.rules.text import counted

_MOST_MONTHS, _FEWEST_MONTHS = 200, 10
_HULL_BUDGET = 80_000
"""The most hull to simulate over all plays. Larger wars are played fewer times, so that the answer comes at once."""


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
    note = f"From {len(months)} plays of this month. The rebels stay where they are."
    if side == REBELS:
        lost = counted(_ships(war) - median_low(_ships(after, war.month) for after in months), "ship")
        note = f"You lose about {lost}. From {len(months)} plays of this month, with fleets in sight on the script."
    return View((Section("The odds", note, tuple(_chances(war, side, place, months) for place in places)),))


def _chances(war: Rebellion, side: int, place: str, months: list[Rebellion]) -> Row:
    regions = [after.regions[place] for after in months]
    chances = f"you win the orbit {mean(region.orbit == side for region in regions):.0%}"
    if war.owner(place) != side:
        chances += f", the colony {mean(region.holder == side for region in regions):.0%}"
    if war.regions[place].unseen:
        chances += "; it is unseen, so I took it to be as in peacetime"
    return Row(place, war.regions[place].name, chances)


def _ships(war: Rebellion, month: int | None = None) -> int:
    """Count the rebels' ships, including pickets and those that are refitting, except for prizes taken in `month`."""
    refitting = (prize for prize in war.prizes if prize.ready_after - PRIZE_MONTHS != month)
    return war.ships_at(REBELS, None) + war.picket_ships + sum(prize.ships.count for prize in refitting)
