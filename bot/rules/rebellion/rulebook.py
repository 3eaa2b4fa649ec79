"""The rebellion's page of rules."""

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.kind import Topic
from bot.rules.rebellion.assault import LANDING_ODDS
from bot.rules.rebellion.border import BORDER_FLEET, PICKETS_PAST_AN_END
from bot.rules.rebellion.colonies import SIEGE_MONTHS
from bot.rules.rebellion.peace import PIRATES_A_COLONY, WHOLE_FOR_PEACE
from bot.rules.rebellion.script import SIEGE_SHIPS
from bot.rules.rebellion.space import CAPITAL
from bot.rules.rebellion.strikes import COLONIES_A_FLANK
from bot.rules.rebellion.war import Rebellion


def rules(war: Rebellion) -> tuple[Topic, ...]:
    winning = (
        f"The war ends when the capital, {war.label(CAPITAL)}, falls. The rebels win only if they then hold all "
        f"{len(war.regions)} regions, and {WHOLE_FOR_PEACE} stay whole. Otherwise nobody wins.",
        f"A colony taken by threat splinters. Every {PIRATES_A_COLONY} pirates starve one. "
        "Each ship that the rebels disable without a spare crew is a pirate.",
        f"The Government wins after month {war.month_limit}, or when the rebels have no ship left.",
    )
    month = (
        "A fleet can go anywhere in its own space, and one region beyond. With no order, a rebel fleet holds.",
        f"An attack fights the guarding fleet and the starbase. Troops land if they are {LANDING_ODDS}:1. "
        f"Otherwise it is a siege, and the colony gives in during the siege's month {SIEGE_MONTHS}.",
        "The Government musters strike fleets from month 2, and its defences grow each month.",
        f"A blockade stops both. It takes {SIEGE_SHIPS} ships at the capital, and a siege or an attack by "
        f"{FULL_FLEET} ships in each of B, C and D that is not yet taken. It is checked every month.",
    )
    border = (
        f"The net needs communications, and {BORDER_FLEET} ships and a picket for each border region.",
        "With it, the rebels see strike fleets coming, neighbouring fleets help against them, and directives can "
        "change. Without it, strikes come by surprise, at 5:1.",
        f"An end of the border is open unless {FULL_FLEET} ships or {PICKETS_PAST_AN_END} more pickets guard it. "
        f"If the next orders leave it open, it is turned: the Government retakes up to {COLONIES_A_FLANK} colonies.",
    )
    return Topic("Winning", winning), Topic("A month", month), Topic("The border and the net", border)
