"""The rebellion's page of rules."""

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.kind import Topic
from bot.rules.rebellion.assault import LANDING_ODDS
from bot.rules.rebellion.blockade import RAID, SIEGE_SHIPS
from bot.rules.rebellion.border import BORDER_FLEET, PICKETS_PAST_AN_END
from bot.rules.rebellion.colonies import SIEGE_MONTHS
from bot.rules.rebellion.government import NEW_FLEET, SHIPS_A_MONTH, SHIPS_A_SHIPYARD, temperament_in_words
from bot.rules.rebellion.peace import PIRATES_A_COLONY, WHOLE_FOR_PEACE
from bot.rules.rebellion.space import CAPITAL
from bot.rules.rebellion.strikes import COLONIES_A_FLANK
from bot.rules.rebellion.upkeep import CREWS_A_GARRISON, RECRUITS
from bot.rules.rebellion.war import STAND_BONUS, Rebellion
from bot.rules.text import listed


def rules(war: Rebellion) -> tuple[Topic, ...]:
    winning = (
        f"The war ends when the capital, {war.label(CAPITAL)}, falls. The rebels win only if they then hold all "
        f"{len(war.regions)} regions, and {WHOLE_FOR_PEACE} stay whole. Otherwise nobody wins.",
        f"A colony taken by threat splinters. Every {PIRATES_A_COLONY} pirates starve one. "
        "Each ship that the rebels disable without a spare crew is a pirate.",
        f"The Government wins after month {war.month_limit}, or when the rebels have no ship left, "
        f"or no colony and under {FULL_FLEET} ships.",
    )
    month = (
        "A fleet can go anywhere in its own space, and one region beyond. With no order, a rebel fleet holds.",
        f"An attack fights the guarding fleet and the starbase. All the troops there land if they are "
        f"{LANDING_ODDS}:1. Otherwise it is a siege, which takes {FULL_FLEET} ships and {SIEGE_MONTHS} months.",
        f"A blockade stops counter-strikes and colony defences. It takes {SIEGE_SHIPS} ships at the capital, and "
        f"{FULL_FLEET} attacking or besieging in each of B, C and D that is not yet taken. "
        f"In its first month, mustered fleets still strike. Later they can attack it, or raid a siege with {RAID}.",
    )
    government = (
        "It musters counter-strikes from month 2, and its defences grow each month.",
        f"On {war.difficulty}, it also builds {SHIPS_A_MONTH[war.difficulty]} ships a month, and {SHIPS_A_SHIPYARD} "
        f"for each shipyard: for a guard, as troops, or towards a fleet of {NEW_FLEET}. "
        "Its player chooses which, and where new fleets muster.",
        f"Each month it makes a stand at one colony, which fights at +{STAND_BONUS} and gains a month against a siege.",
        temperament_in_words(war),
    )
    border = (
        f"The net needs communications, and {BORDER_FLEET} ships and a picket for each border region.",
        f"With it, the rebels see strike fleets, neighbours help, wrecks are salvaged, and directives can change. "
        f"Each garrison raises {CREWS_A_GARRISON} crews a month, and a populous one {RECRUITS} troops.",
        "Without it none of that happens, and strikes come by surprise, at 5:1.",
        f"An end of the border is open unless {FULL_FLEET} ships or {PICKETS_PAST_AN_END} more pickets guard it. "
        f"If the next orders leave it open, it is turned: the Government retakes up to {COLONIES_A_FLANK} colonies.",
    )
    commands = (
        f"{listed(war.sides[side] for side in war.commands)} win together. Each orders only its own fleets, and can "
        f"give one to another. {war.sides[war.leader]} spends the budget and sets the directives.",
    )
    return (
        Topic("Winning", winning),
        Topic("A month", month),
        Topic("The Government", government),
        Topic("The border and the net", border),
        *[Topic("The commands", commands)] * (len(war.commands) > 1),
    )
