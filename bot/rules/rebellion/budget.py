"""What the rebels can buy before the war. Every price is a house rule."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil

from bot.rules.battles.ships import BASE_TECH, BEST_TECH, FULL_FLEET, Ships
from bot.rules.kind import Order, Orders
from bot.rules.rebellion.space import RIM
from bot.rules.rebellion.war import REBELS, Outfit, Rebellion

BUY = "buy"
SHIPS = "ships"
LEAST_BUDGET, STANDARD_BUDGET, MOST_BUDGET = 1_000, 5_000, 20_000
_FIRST_FLEETS, _FIRST_FLEET_SIZE = 8, 2 * FULL_FLEET


@dataclass(frozen=True)
class Item:
    name: str
    price: int
    most: int
    usual: int
    """What the rebels buy of it, out of the standard budget, if they say nothing."""
    use: str
    least: int = 0

    def cost(self, amount: int) -> int:
        return (amount - self.least) * self.price


ITEMS: Mapping[str, Item] = {
    SHIPS: Item("Light cruisers", 10, 2_000, 0, "whatever is left buys these"),
    "training": Item("Hunts before the war", 100, 4, 4, "+1 to hit in space, and a skill level for your troops"),
    "comms": Item(
        "Communications",
        150,
        1,
        1,
        "lets pickets (patrols of 5 ships on your border) form a net, which shows attacks and salvages ships",
    ),
    "spies": Item("Spies in the starbases", 150, 1, 1, "silence the guns in month 1, and let boarders in later"),
    "troops": Item("Army", 2, 1_000, 200, "members of 100 troops, to land on colonies"),
    "crews": Item(
        "Spare crews",
        3,
        2_000,
        200,
        "each mans a captured ship for you; one with no crew turns pirate",
    ),
    "tech": Item("Tech level", 250, BEST_TECH, BASE_TECH, "+1 in space for each level above 8", BASE_TECH),
    "stealth": Item("Stealth", 400, 1, 0, "+2 in space, and +1 after month 6"),
}
Basket = dict[str, int]


def purchase(item: str, amount: int) -> Order:
    return Order(item, BUY, (str(amount),))


def usual_amount(item: str, budget: int) -> int:
    """Return how much of an item is bought by default. A smaller or larger budget spends the same share on it."""
    each = ITEMS[item]
    if each.most == 1:
        return each.usual * (10 * each.price <= budget)
    return min(each.most, each.least + ceil((each.usual - each.least) * budget / STANDARD_BUDGET))


def wanted(budget: int, orders: Orders) -> Basket:
    """Return the amounts ordered, with defaults for the rest. Ships count as 0 unless they were ordered."""
    ordered = {item: int(order.targets[0]) for item, order in orders.items() if order.verb == BUY and item in ITEMS}
    return {item: ordered.get(item, usual_amount(item, budget)) for item in ITEMS}


def cost(basket: Basket) -> int:
    """Return what a basket costs. It always pays for at least 25 ships, as training and the war need that many."""
    basket = basket | {SHIPS: max(FULL_FLEET, basket[SHIPS])}
    return sum(ITEMS[item].cost(amount) for item, amount in basket.items())


def bought(budget: int, orders: Orders) -> Basket:
    """Return what the orders really buy.

    Orders that overspend between them, as two players' may, are met in the order of the list.
    """
    asked, ships = wanted(budget, orders), ITEMS[SHIPS]
    basket, left = {}, budget - ships.cost(FULL_FLEET)
    for item, each in ITEMS.items():
        if item != SHIPS:
            basket[item] = min(asked[item], each.least + left // each.price)
            left -= each.cost(basket[item])
    return {SHIPS: min(asked[SHIPS] or ships.most, FULL_FLEET + left // ships.price), **basket}


def outfitted(war: Rebellion, basket: Basket) -> Rebellion:
    """Begin the war with what was bought. Each command gets an equal share of the ships and troops."""
    outfit = Outfit(basket["training"], basket["tech"], *(bool(basket[item]) for item in ("stealth", "spies", "comms")))
    war = replace(war, budget=None, outfit=outfit, crews=basket["crews"])
    commands = war.commands
    each = max(1, round(min(_FIRST_FLEETS, basket[SHIPS] // _FIRST_FLEET_SIZE) / len(commands)))
    fleets = each * len(commands)
    for number in range(fleets):
        ships, troops = ((basket[item] + fleets - 1 - number) // fleets for item in (SHIPS, "troops"))
        army, command = outfit.recruits(troops), commands[number // each]
        war, _ = war.launch(REBELS, RIM, Ships(light=ships), army=army, command=command)
    return war
