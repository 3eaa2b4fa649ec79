"""The computer opponent."""

from bot.rules.dice.stream import Dice
from bot.rules.ground import legal
from bot.rules.ground.war import War
from bot.rules.kind import Orders


def choose_orders(war: War, side: int, dice: Dice) -> Orders:
    roll = dice.stream(f"computer/{side}")
    options = [list(legal.legal_orders(war, side, code)) for code in legal.defaults(war, side)]
    return {orders[0].unit: orders[roll(len(orders)) - 1] for orders in options}
