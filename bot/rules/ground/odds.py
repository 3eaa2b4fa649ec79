"""The chance that an attack succeeds."""

from bot.rules.dice.stream import Dice
from bot.rules.ground.war import War
from bot.rules.kind import Orders, View


def attack_odds(war: War, side: int, orders: Orders, dice: Dice) -> View:
    raise NotImplementedError
