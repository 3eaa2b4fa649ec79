"""Orders, fleets and regions in words, the same way in receipts, menus and reports."""

from collections.abc import Iterator

from bot.rules.battles.log import ships_in_words
from bot.rules.kind import Order
from bot.rules.rebellion import budget
from bot.rules.rebellion.colonies import SIEGE_MONTHS
from bot.rules.rebellion.decrees import DECREES, decree_in_words
from bot.rules.rebellion.legal import DIRECTIVE_NAMES, Course, Verb, count_of, course_of, fleet_of, is_blockade
from bot.rules.rebellion.scenario import usual_strengths
from bot.rules.rebellion.space import REGIONS
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Ending, Fleet, Rebellion, Region
from bot.rules.text import counted


def describe(war: Rebellion, order: Order) -> str:
    if order == budget.purchase(budget.SHIPS, 0):
        return f"as many as the rest of the {war.budget or 0:,} points buys"
    if order.verb == budget.BUY:
        return _purchase(order.unit, count_of(order))
    if order.verb == Verb.SET:
        return ", ".join(DIRECTIVE_NAMES[name] for name in order.targets) or "none"
    if order.unit in DECREES:
        return decree_in_words(war, order)
    if order.verb == Verb.MERGE:
        other = war.fleets.get(order.targets[0])
        return f"merge into {other.shown_code if other else order.targets[0]}"
    code = fleet_of(order)
    if order.verb == Verb.GIVE:
        return f"{code} passes to {war.sides[count_of(order)]}"
    if order.verb in (Verb.PICKET, Verb.RECALL):
        does, count = "posts" if order.verb == Verb.PICKET else "recalls", count_of(order)
        return f"{code} {does} {counted(count, 'picket')}"
    if code not in war.fleets:
        return " ".join((order.verb, *order.targets))
    course = course_of(war.fleets[code], order)
    if order.verb != Verb.SPLIT:
        return in_words(war, course)
    if not count_of(order):
        return f"{code} splits off nothing for {war.label(course.place)}"
    return f"{code} splits off {counted(count_of(order), 'ship')} to {in_words(war, course)}"


def in_words(war: Rebellion, course: Course) -> str:
    place, through = war.label(course.place), ", cutting through" if course.through else ""
    if course.verb == Verb.LAND:
        return f"{'leave a garrison on' if war.owner(course.place) == REBELS else 'land on'} {place}{through}"
    verbs: dict[str, str] = {Verb.HOLD: "hold at", Verb.MOVE: "move to", Verb.THREATEN: "threaten to bombard"}
    return f"{'blockade' if is_blockade(war, course) else verbs.get(course.verb, course.verb)} {place}{through}"


def _purchase(item: str, amount: int) -> str:
    each = budget.ITEMS[item]
    shown = f"{amount:,}" if each.most > 1 else "yes" if amount else "no"
    return f"{shown} ({each.cost(amount):,} points)" if each.cost(amount) else shown


def fleet_detail(fleet: Fleet) -> str:
    ships, army = fleet.ships, fleet.army
    troops = f", army {army.size} at skill {army.skill}" if army else ""
    return f"{ships_in_words(ships)}{troops}"


def whereabouts(war: Rebellion, fleet: Fleet) -> str:
    is_siege = fleet.at in REGIONS and war.owner(fleet.at) != fleet.side
    doing = "blockading" if is_blockade(war, Course(Verb.BESIEGE, fleet.at)) else "besieging"
    return f"{doing if is_siege else 'at'} {war.label(fleet.at)}"


def defences(region: Region) -> str:
    return ", ".join(_defences(region))


def _defences(region: Region) -> Iterator[str]:
    """Describe a region's defences. A single undamaged starbase is usual, so it is not mentioned."""
    if region.worth:
        yield region.worth
    if region.is_cut_off:
        yield f"gives in after {counted(SIEGE_MONTHS - region.starved_for, 'month')}"
    if region.holder == REBELS:
        yield f"garrison {region.garrison.size}" if region.garrison else "no garrison"
    elif region.unseen:
        usual = usual_strengths(region.code)
        is_usual = (region.peace_guard, region.peace_outpost) == (usual["guards"], usual["outposts"])
        yield "unseen" + f" (in peace: guard {region.peace_guard}, outpost {region.peace_outpost})" * (not is_usual)
    else:
        yield f"{'' if region.is_cut_off else f'guard {region.guard.count}, '}outpost {region.outpost.size}"
    if len(region.bases) != 1:
        yield counted(len(region.bases), "starbase") if region.bases else "no starbase"
    if damaged := max((base.percent for base in region.bases), default=0):
        yield f"a starbase {damaged}% damaged"
    if region.cannon:
        yield f"{region.cannon} ion cannon"
    if region.platforms:
        yield counted(region.platforms, "platform")
    if region.holder == GOVERNMENT and region.garrison:
        yield f"a rebel army of {region.garrison.size} held prisoner"


def ending_title(ending: Ending) -> str:
    if ending.how == "capital":
        return (
            "The rebels win the war and the peace"
            if ending.winner == REBELS
            else "The rebels win the war, and lose the peace"
        )
    if ending.how == "surrender":
        return {REBELS: "The Government surrenders", GOVERNMENT: "The rebels surrender", None: "Both sides give up"}[
            ending.winner
        ]
    return "The rebellion is crushed" if ending.how == "crushed" else "The Government outlasts the rebellion"
