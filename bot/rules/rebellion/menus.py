"""The orders that the panel offers. Each is text that a player could have typed."""

from collections.abc import Iterator

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import Choice, Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.assault import LANDING_ODDS
from bot.rules.rebellion.cautions import short_reach
from bot.rules.rebellion.decrees import DECREES, PLAINEST, Decree, decree_in_words, naming, place_of
from bot.rules.rebellion.government import NEW_FLEET, output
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
from bot.rules.rebellion.reading import would_take
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.space import CAPITAL, PLACES, REGIONS
from bot.rules.rebellion.war import GOVERNMENT, REBELS, STAND_BONUS, Fleet, Rebellion
from bot.rules.rebellion.wording import defences, fleet_detail, in_words, whereabouts
from bot.rules.text import capitalised, counted

_AMOUNTS = {"ships": range(25, 626, 25), "troops": range(0, 481, 20), "crews": range(0, 801, 50)}
_DIRECTIVE_HINTS = {
    "ask": ("Outposts fight to the last", "An outpost gives up when it is outnumbered 2:1"),
    "hold": ("Your fleets and armies withdraw at half losses", "None of your fleets or armies withdraws or surrenders"),
    "crew": ("Shell starbases until they explode", "Board starbases, and keep those that you take"),
    "straight": (
        "Boarders sweep a starbase, and meet everyone",
        "Boarders meet only a starbase's guards and one patrol",
    ),
}
"""What each directive does when it is off, and when it is on."""


def choices(war: Rebellion, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
    if len(units) == 1 and units[0] in DECREES:
        return tuple(_decrees(war, side, units[0]))
    if len(units) == 1 and units[0] not in war.fleets:
        offered = list(_directives(war, standing) if units[0] == DIRECTIVES else _amounts(units[0]))
    elif all(unit in war.fleets for unit in units):
        offered = list(_for_fleets(war, [war.fleets[unit] for unit in units]))
    else:
        return ()

    def is_taken(choice: Choice) -> bool:
        return would_take(war, side, "\n".join(f"{unit} {choice.text}" for unit in units), standing)

    return tuple(choice for choice in offered if choice.has_odds or is_taken(choice))


def not_offered(war: Rebellion, side: int, units: tuple[str, ...]) -> Iterator[str]:
    fleets = [war.fleets[unit] for unit in units if unit in war.fleets]
    if len(fleets) < len(units):
        if len(units) > 1:
            is_mixed = fleets and side != GOVERNMENT
            yield "Directives bind every fleet, so choose them without any." if is_mixed else "Change one at a time."
        elif units and units[0] in DECREES:
            yield decree_rule(war, units[0])
        return
    if len({fleet.at for fleet in fleets}) > 1:
        yield "These fleets are in different places, so you see only the orders that all of them can follow."
    if fleets and (reach := short_reach(war, fleets[0])):
        yield capitalised(reach)
    else:
        yield "A fleet can reach its own space, and one region beyond."
    if side != GOVERNMENT:
        has_troops = any(fleet.army for fleet in fleets)
        yield "An attack with too few troops to land is a siege." if has_troops else "With no troops, none can land."
        yield 'To land or threaten elsewhere, or to attack further off, type it, as in "attack C1 through".'
        if not can_direct(war):
            yield "Your directives cannot change while the net is down."


def _amounts(item: str) -> Iterator[Choice]:
    each = budget.ITEMS[item]
    for amount in _AMOUNTS.get(item, range(each.least, each.most + 1)):
        label = str(amount) if each.most > 1 else "Yes" if amount else "No"
        yield Choice(str(amount), label, f"{each.cost(amount):,} points")


def decree_rule(war: Rebellion, verb: str) -> str:
    rules: dict[str, str] = {
        Decree.MUSTER: "New strike fleets gather there at the month's end, and defend it until you send them out.",
        Decree.BUILD: (
            f"Your yards make {output(war)} ships or members this month. At {NEW_FLEET} ships they launch a fleet. "
            "Under a blockade they build only that."
        ),
        Decree.STAND: (
            f"Your forces there fight this month at +{STAND_BONUS}, and a siege there loses the month. "
            "You cannot choose one colony two months running."
        ),
    }
    return rules[verb]


def _decrees(war: Rebellion, side: int, verb: str) -> Iterator[Choice]:
    hints: dict[str, str] = {
        Decree.MUSTER: "As near to the rebels as it can",
        Decree.BUILD: f"{output(war)} more ships towards the next strike fleet",
        Decree.STAND: "No colony gets the bonus",
    }
    for order in (PLAINEST[verb], *(each for code in war.held_by(GOVERNMENT) for each in naming(verb, code))):
        if not objection(war, side, order):
            words, place = decree_in_words(war, order), place_of(order)
            text = " ".join((*order.targets[:-1], "at", place)) if place else words.removeprefix(f"{verb} ")
            yield Choice(text, capitalised(words), defences(war.regions[place]) if place else hints[verb])


def _directives(war: Rebellion, standing: Orders) -> Iterator[Choice]:
    now = directives_in_force(war, standing)
    for name, words in DIRECTIVE_NAMES.items():
        text = f"do not {words}" if getattr(now, name) else words
        yield Choice(text, text.capitalize(), _DIRECTIVE_HINTS[name][not getattr(now, name)])


def courses(war: Rebellion, fleet: Fleet) -> list[Course]:
    """List a fleet's legal courses, with those that cut through Government space last."""
    found = [staying(war, fleet)]
    for place, crossing in sorted(routes(war, fleet).items(), key=lambda way: (bool(way[1]), PLACES.index(way[0]))):
        verbs = (Verb.ATTACK, Verb.MOVE) if crossing else (Verb.MOVE, *HOSTILE)
        found += [Course(verb, place, bool(crossing)) for verb in verbs if (verb, place) != (Verb.MOVE, fleet.at)]
    return [course for course in dict.fromkeys(found) if not objection(war, fleet.commander, course.order(fleet.code))]


def _is_listed(war: Rebellion, fleets: list[Fleet], course: Course) -> bool:
    """Say whether a legal course is worth a place in the menu. The others can be typed."""
    troops = sum(fleet.army.size for fleet in fleets)
    there = war.fleets_of(REBELS, course.place)
    troops += sum(fleet.army.size for fleet in there if fleet not in fleets)
    if course.verb == Verb.LAND:
        return bool(troops and there)
    if course.verb == Verb.THREATEN:
        return any(fleet.at == course.place for fleet in fleets)
    if course.verb == Verb.BESIEGE:
        # With too few troops to land, an attack is a siege already.
        return course.place == CAPITAL or troops >= LANDING_ODDS * war.regions[course.place].outpost.size
    return not (course.through and course.verb == Verb.ATTACK)


def _for_fleets(war: Rebellion, fleets: list[Fleet]) -> Iterator[Choice]:
    first, *others = (courses(war, fleet) for fleet in fleets)
    shared = [course for course in first if all(course in each for each in others) and _is_listed(war, fleets, course)]
    yield Choice(Verb.HOLD, "Hold", "Stay, and keep up any siege")
    rank = (Verb.ATTACK, Verb.LAND, Verb.THREATEN, Verb.BESIEGE, Verb.MOVE)
    for course in sorted((c for c in shared if c.verb != Verb.HOLD), key=lambda c: (c.through, rank.index(c.verb))):
        label = in_words(war, course)
        hint = defences(war.regions[course.place]) if course.place in REGIONS else ""
        is_fight = war.owner(course.place) != fleets[0].side and not is_blockade(war, course)
        yield Choice(" ".join((course.verb, *course.targets)), capitalised(label), hint, is_fight)
    for other in war.commanded_by(fleets[0].commander):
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
    for side in war.commands if fleets[0].side == REBELS else ():
        if side != fleets[0].command:
            name = war.sides[side]
            yield Choice(f"give to {name}", f"Give to {name}", "From next month. Its own order stands")
