"""The Government's three monthly choices: where to muster, what to build, and where to stand."""

from enum import StrEnum

from bot.rules.kind import Order
from bot.rules.rebellion.border import is_surrounded
from bot.rules.rebellion.space import HOME_QUADRANT, REGIONS, quadrant
from bot.rules.rebellion.war import GOVERNMENT, Rebellion


class Decree(StrEnum):
    """Each is both the key of an order and its verb."""

    MUSTER = "muster"
    BUILD = "build"
    STAND = "stand"


DECREES = tuple(each.value for each in Decree)
FLEET, GUARD, TROOPS = "fleet", "guard", "troops"
"""What can be built. The last two go to a colony."""


def decree(verb: str, *targets: str) -> Order:
    return Order(str(verb), str(verb), targets)


PLAINEST = {order.unit: order for order in (decree(Decree.MUSTER), decree(Decree.BUILD, FLEET), decree(Decree.STAND))}
"""The choices that name no place: muster at the front, build a fleet, and stand nowhere."""


def place_of(order: Order) -> str:
    return next((target for target in order.targets if target in REGIONS), "")


def naming(verb: str, place: str) -> list[Order]:
    """List the forms that a decree can take at one place."""
    if verb == Decree.BUILD:
        return [decree(verb, what, place) for what in (GUARD, TROOPS)]
    return [decree(verb, place)]


def objection_to_decree(war: Rebellion, side: int, order: Order) -> str | None:
    if side != GOVERNMENT:
        return f"Only the Government can {order.unit}."
    if order == PLAINEST[order.unit]:
        return None
    place = place_of(order)
    if not place or order not in naming(order.unit, place):
        return f"The Government can {order.unit} only at one of its colonies."
    label = war.label(place)
    if war.owner(place) != GOVERNMENT:
        return f"The rebels hold {label}."
    if is_surrounded(war) and quadrant(place) != HOME_QUADRANT:
        return "A is surrounded, so the Government has given up the outer quadrants."
    if order.unit == Decree.STAND:
        return f"You stood at {label} last month, and its defenders must rest." if place == war.stand else None
    return f"{label} is cut off by a siege." if war.regions[place].is_cut_off else None


def decree_in_words(war: Rebellion, order: Order) -> str:
    if not (place := place_of(order)):
        plainest = ("muster at the front", "build a fleet", "stand nowhere")
        return plainest[DECREES.index(order.unit)]
    return " ".join((order.unit, *order.targets[:-1], "at", war.label(place)))
