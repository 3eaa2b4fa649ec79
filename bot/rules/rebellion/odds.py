"""The chances of a side's attacks, from playing the month many times on what that side knows."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import mean, median_low

from bot.rules.battles.ships import Ships
from bot.rules.dice.stream import Dice
from bot.rules.kind import Order, Orders, Row, Section, View
from bot.rules.rebellion.assault import troops_at, would_land
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.clashes import PRIZE_MONTHS
from bot.rules.rebellion.legal import HOSTILE, Verb, course_of, fleet_of, is_blockade
from bot.rules.rebellion.peace import rebel_ships
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.space import HOME_QUADRANT, quadrant
from bot.rules.rebellion.turn import after_sailing, in_force, play
from bot.rules.rebellion.upkeep import FLEET_IN_EVERY_SECTOR, HOME_SHIPS_A_MONTH
from bot.rules.rebellion.war import REBELS, UPGRADES_AFTER, Rebellion, Region, camp
from bot.rules.text import capitalised, chance_in_words, counted

_MOST_MONTHS, _FEW_MONTHS, _FEWEST_MONTHS = 200, 50, 10
_HULL_BUDGET = 80_000
"""The most hull to simulate over all plays. Larger wars are played fewer times, so that the answer comes at once."""
_BUILT, _BARE = "if it has built every month", "if it has built nothing"
Plays = dict[str, list[Rebellion]]
"""How each play of the month ended, for each guess at what unseen colonies have built."""


def attack_odds(war: Rebellion, side: int, orders: Orders, dice: Dice) -> View:
    given, own, side = in_force(war, {side: orders}), side, camp(side)
    sailing = [order for unit, order in given[own].items() if unit in orders and fleet_of(order) in war.fleets]
    courses = (course_of(war.fleets[fleet_of(order)], order) for order in sailing)
    places = sorted({course.place for course in courses if course.verb in HOSTILE and not is_blockade(war, course)})
    places = [place for place in places if war.owner(place) != side or war.regions[place].is_cut_off]
    if not places:
        return View(())
    hull = sum(fleet.ships.hull for fleet in war.fleets.values())
    guesses = _guesses(war, places)
    short = _short_of_troops(guesses.values(), own, orders, places) if side == REBELS else []
    plays = max(_FEWEST_MONTHS, min(_MOST_MONTHS, _HULL_BUDGET // hull) // (len(guesses) * (2 if short else 1)))
    # Every case gets the same dice, so that the cases differ only by what differs between them.
    seeds = [str(dice.stream("plays")(1 << 32)).encode() for _ in range(plays)]

    def play_all(orders: list[Orders]) -> Plays:
        return {when: [play(guess, orders, Dice(seed)).war for seed in seeds] for when, guess in guesses.items()}

    played = play_all(given)
    landed = play_all([*given[:own], _landing(given[own], short), *given[own + 1 :]]) if short else {}
    note = f"From {plays} plays of this month. The rebels stay where they are."
    if side == REBELS:
        likely = next(iter(played.values()))
        lost = counted(rebel_ships(war) - median_low(_ships_kept(after, war.month) for after in likely), "ship")
        note = f"You lose about {lost}. From {plays} plays of this month, with fleets in sight on the script."
        note += " The other commands hold." * war.has_allies
        note += " A stand, which you cannot foresee, would make one attack harder." * (war.month > 1)
        if war.month > 1 and not has_net(war):
            note += " Without a net, a strike fleet that you cannot see could make this far worse."
    rows = tuple(_row(war, side, place, played, landed if place in short else {}) for place in places)
    return View((Section("The odds", " ".join((note, *_modifiers(war, sailing, places))), rows),))


def _modifiers(war: Rebellion, sailing: list[Order], places: list[str]) -> list[str]:
    """Tell the moderator's modifiers at the places attacked, and in the regions cut through on the way."""
    fought_at = set(places)
    for order in sailing:
        fleet = war.fleets[fleet_of(order)]
        fought_at.update(routes(war, fleet).get(course_of(fleet, order).place, ()))
    given = (each for each in war.modifiers if each.place in fought_at)
    return [f"With {each.in_words(war.sides, war.label(each.place))}." for each in given]


def _short_of_troops(guesses: Iterable[Rebellion], side: int, orders: Orders, places: list[str]) -> list[str]:
    """List the places where an attack brings troops, but may bring too few to land without an order to."""
    short = set[str]()
    for war in guesses:
        month = after_sailing(war, side, orders)
        for place in (place for place in places if war.owner(place) != REBELS):
            attacks = month.is_ordered(month.war.fleets_of(REBELS, place), Verb.ATTACK)
            if attacks and troops_at(month, place) and not would_land(month, place):
                short.add(place)
    return sorted(short)


def _landing(orders: Orders, places: list[str]) -> Orders:
    """Turn each attack on these places, a detachment's included, into an order to land."""

    def landing(order: Order) -> Order:
        verb, *targets = (Verb.LAND if word == Verb.ATTACK else word for word in (order.verb, *order.targets))
        return replace(order, verb=verb, targets=tuple(targets))

    return {unit: landing(order) if set(order.targets) & set(places) else order for unit, order in orders.items()}


def _guesses(war: Rebellion, places: list[str]) -> dict[str, Rebellion]:
    """Give the least and the most that unseen colonies can have built, with the likelier first."""
    if war.month == 1 or not any(war.regions[place].unseen for place in places):
        return {"": war}
    regions = {code: _built_up(each, war.month - 1) if each.unseen else each for code, each in war.regions.items()}
    guesses = [(_BUILT, replace(war, regions=regions)), (_BARE, war)]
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


def _row(war: Rebellion, side: int, place: str, played: Plays, landed: Plays) -> Row:
    region = war.regions[place]

    def chance(plays: Plays, when: str, won: str) -> str:
        # What a colony builds never helps its attacker, so a sample that says so is only noise.
        cases = {when, _BARE} & plays.keys() if region.unseen else {when}
        share = min(mean(getattr(after.regions[place], won) == side for after in plays[case]) for case in cases)
        return chance_in_words(100 * share, rough=len(plays[when]) < _FEW_MONTHS)

    def chances(when: str) -> str:
        text = f"you win the orbit {chance(played, when, 'orbit')}"
        if war.owner(place) != side:
            text += f", the colony {chance(played, when, 'holder')}"
        return f"{text} ({chance(landed, when, 'holder')} if you order land)" if landed else text

    texts = {when: chances(when) for when in played}
    if region.unseen and len(set(texts.values())) > 1:
        return Row(
            place, region.name, "unseen", tuple(Row("", capitalised(when), text) for when, text in texts.items())
        )
    return Row(place, region.name, next(iter(texts.values())))


def _ships_kept(war: Rebellion, month: int) -> int:
    """Count the rebels' ships, less those that began to refit in `month`."""
    return rebel_ships(war) - sum(each.ships.count for each in war.prizes if each.ready_after - PRIZE_MONTHS == month)
