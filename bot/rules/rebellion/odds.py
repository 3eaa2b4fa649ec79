"""The chances of a side's attacks, from playing the month many times on what that side knows."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import mean, median_low

from bot.rules.battles.ships import Ships
from bot.rules.dice.stream import Dice
from bot.rules.kind import Orders, Row, Section, View
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.clashes import PRIZE_MONTHS
from bot.rules.rebellion.legal import HOSTILE, course_of, fleet_of, is_blockade
from bot.rules.rebellion.space import HOME_QUADRANT, quadrant
from bot.rules.rebellion.turn import in_force, play
from bot.rules.rebellion.upkeep import FLEET_IN_EVERY_SECTOR, HOME_SHIPS_A_MONTH
from bot.rules.rebellion.war import REBELS, UPGRADES_AFTER, Rebellion, Region
from bot.rules.text import capitalised, chance_in_words, counted

_MOST_MONTHS, _FEW_MONTHS, _FEWEST_MONTHS = 200, 50, 10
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
    guesses = _guesses(war, places)
    plays = max(_FEWEST_MONTHS, min(_MOST_MONTHS, _HULL_BUDGET // hull) // len(guesses))
    played = {when: [play(guess, given, dice).war for _ in range(plays)] for when, guess in guesses.items()}
    note = f"From {plays} plays of this month. The rebels stay where they are."
    if side == REBELS:
        likely = next(iter(played.values()))
        lost = counted(_ships(war) - median_low(_ships(after, war.month) for after in likely), "ship")
        note = f"You lose about {lost}. From {plays} plays of this month, with fleets in sight on the script."
        if war.month > 1 and not has_net(war):
            note += " Without a net, a strike fleet that you cannot see could make this far worse."
    return View((Section("The odds", note, tuple(_row(war, side, place, played) for place in places)),))


def _guesses(war: Rebellion, places: list[str]) -> dict[str, Rebellion]:
    """Give the least and the most that unseen colonies can have built, with the likelier first."""
    if war.month == 1 or not any(war.regions[place].unseen for place in places):
        return {"": war}
    regions = {code: _built_up(each, war.month - 1) if each.unseen else each for code, each in war.regions.items()}
    guesses = [("if it has built every month", replace(war, regions=regions)), ("if it has built nothing", war)]
    return dict(reversed(guesses) if war.pinned else guesses)


def _built_up(region: Region, months: int) -> Region:
    """Return a colony at peace as it is, on average, after months of building."""
    is_home = quadrant(region.code) == HOME_QUADRANT
    pace, old, late = 1 + is_home, region.outpost, max(0, months - UPGRADES_AFTER)
    outpost = replace(
        old,
        infantry=old.infantry + pace * months // 2,
        vehicles=old.vehicles + pace * (months - late),
        air=old.air + pace * late,
    )
    ships = min(HOME_SHIPS_A_MONTH * months, FLEET_IN_EVERY_SECTOR - region.guard.count) * is_home
    return replace(region, outpost=outpost, guard=region.guard + Ships(light=ships))


def _row(war: Rebellion, side: int, place: str, played: dict[str, list[Rebellion]]) -> Row:
    region = war.regions[place]
    chances = {when: _chances(war, side, place, months) for when, months in played.items()}
    if region.unseen and len(chances) > 1:
        return Row(
            place, region.name, "unseen", tuple(Row("", capitalised(when), text) for when, text in chances.items())
        )
    return Row(place, region.name, next(iter(chances.values())))


def _chances(war: Rebellion, side: int, place: str, months: list[Rebellion]) -> str:
    def share(wins: Iterable[bool]) -> str:
        return chance_in_words(100 * mean(wins), rough=len(months) < _FEW_MONTHS)

    regions = [after.regions[place] for after in months]
    chances = f"you win the orbit {share(region.orbit == side for region in regions)}"
    if war.owner(place) != side:
        chances += f", the colony {share(region.holder == side for region in regions)}"
    return chances


def _ships(war: Rebellion, month: int | None = None) -> int:
    """Count the rebels' ships, including pickets and those that are refitting, except for prizes taken in `month`."""
    refitting = (prize for prize in war.prizes if prize.ready_after - PRIZE_MONTHS != month)
    return war.ships_at(REBELS, None) + war.picket_ships + sum(prize.ships.count for prize in refitting)
