"""The orders that the panel offers. Each is text that a player could have typed."""

from collections.abc import Iterator

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import Choice, Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.legal import (
    DIRECTIVE_NAMES,
    DIRECTIVES,
    HOSTILE,
    Course,
    Verb,
    can_direct,
    directives_in_force,
    is_blockade,
    objection,
    staying,
)
from bot.rules.rebellion.reading import read_orders
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.space import PLACES, REGIONS
from bot.rules.rebellion.war import REBELS, Fleet, Rebellion
from bot.rules.rebellion.wording import defences, fleet_detail, in_words, whereabouts
from bot.rules.text import capitalised, counted

_AMOUNTS = {"ships": range(25, 626, 25), "troops": range(0, 241, 15), "crews": range(0, 801, 50)}


def choices(war: Rebellion, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
    if len(units) == 1 and units[0] not in war.fleets:
        offered = list(_directives(war, standing) if units[0] == DIRECTIVES else _amounts(units[0]))
    elif all(unit in war.fleets for unit in units):
        offered = list(_for_fleets(war, [war.fleets[unit] for unit in units]))
    else:
        return ()

    def is_taken(choice: Choice) -> bool:
        return not read_orders(war, side, "\n".join(f"{unit} {choice.text}" for unit in units), standing).refused

    return tuple(choice for choice in offered if choice.has_odds or is_taken(choice))


def not_offered(war: Rebellion, side: int, units: tuple[str, ...]) -> Iterator[str]:
    fleets = [war.fleets[unit] for unit in units if unit in war.fleets]
    if len(fleets) < len(units):
        if len(units) > 1:
            yield "Directives bind every fleet, so choose them without any." if fleets else "Change one at a time."
        return
    if len({fleet.at for fleet in fleets}) > 1:
        yield "These fleets are in different places, so you see only the orders that all of them can follow."
    yield "A fleet can reach its own space, and one region beyond. To go further, it must fight its way through."
    if side == REBELS:
        has_troops = any(fleet.army for fleet in fleets)
        yield "Land and Threaten are listed where you have a fleet." if has_troops else "With no troops, none can land."
        if not can_direct(war):
            yield "Your directives cannot change while the net is down."


def _amounts(item: str) -> Iterator[Choice]:
    each = budget.ITEMS[item]
    for amount in _AMOUNTS.get(item, range(each.least, each.most + 1)):
        label = str(amount) if each.most > 1 else "Yes" if amount else "No"
        yield Choice(str(amount), label, f"{each.cost(amount):,} points")


def _directives(war: Rebellion, standing: Orders) -> Iterator[Choice]:
    now = directives_in_force(war, standing)
    for name, words in DIRECTIVE_NAMES.items():
        text = f"do not {words}" if getattr(now, name) else words
        yield Choice(text, text.capitalize())


def courses(war: Rebellion, fleet: Fleet) -> list[Course]:
    """List a fleet's legal courses, with those that cut through Government space last."""
    found = [staying(war, fleet)]
    for place, crossing in sorted(routes(war, fleet).items(), key=lambda way: (bool(way[1]), PLACES.index(way[0]))):
        verbs = (Verb.ATTACK, Verb.MOVE) if crossing else (Verb.MOVE, *HOSTILE)
        found += [Course(verb, place, bool(crossing)) for verb in verbs if (verb, place) != (Verb.MOVE, fleet.at)]
    return [course for course in dict.fromkeys(found) if not objection(war, fleet.side, course.order(fleet.code))]


def _for_fleets(war: Rebellion, fleets: list[Fleet]) -> Iterator[Choice]:
    first, *others = (courses(war, fleet) for fleet in fleets)
    besieged = {fleet.at for fleet in war.fleets_of(fleets[0].side)}
    shared = [
        course
        for course in first
        if all(course in each for each in others)
        # Landing and threatening are offered where the orbit is won. They can be typed for anywhere.
        if course.verb not in (Verb.LAND, Verb.THREATEN) or course.place in besieged
        if course.verb != Verb.LAND or any(fleet.army for fleet in fleets)
    ]
    yield Choice(Verb.HOLD, "Hold", "Stay, and keep up any siege")
    rank = (Verb.ATTACK, Verb.LAND, Verb.THREATEN, Verb.BESIEGE, Verb.MOVE)
    for course in sorted((c for c in shared if c.verb != Verb.HOLD), key=lambda c: (c.through, rank.index(c.verb))):
        label = in_words(war, course)
        hint = defences(war.regions[course.place]) if course.place in REGIONS else ""
        is_fight = war.owner(course.place) != fleets[0].side and not is_blockade(war, course)
        yield Choice(" ".join((course.verb, *course.targets)), capitalised(label), hint, is_fight)
    for other in war.fleets_of(fleets[0].side):
        if other not in fleets:
            hint = f"{fleet_detail(other)}, {whereabouts(war, other)}"
            yield Choice(f"merge into {other.code}", f"Merge into {other.code}", hint)
    for count in (1, 2, 3):
        yield Choice(
            f"picket {count}", f"Post {counted(count, 'picket')}", f"{count * PICKET} ships. Its own order stands"
        )
    yield Choice("recall 1", "Recall 1 picket", f"{PICKET} ships. Its own order stands")
    for ships in ("10", str(FULL_FLEET), "half"):
        yield Choice(f"split {ships}", f"Split off {ships}", "They stay where they are. Its own order stands")
