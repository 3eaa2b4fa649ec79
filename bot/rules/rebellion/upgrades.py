"""The upgrades of a stored rebellion, oldest first, and what its players are told when the rules have changed."""

from typing import Any

from bot.rules.kind import RulesChange

RULES_CHANGES = (
    RulesChange(
        "0.2.0",
        "A siege now takes 25 ships and five months, and all the troops in orbit land together. The Government builds "
        "new fleets, helped by shipyards at B1, C1 and D4, and makes a stand at one colony each month. Its player "
        "chooses where to muster, build and stand. A blockade lets 25 ships out to raid a siege, and in its "
        "first month stops no fleet that has mustered. Only while the net is up are your ships salvaged, and do your "
        "colonies raise crews, with troops at B2, C4 and D3. Troops cost 2 points. Rebels with no colony and under 25 "
        "ships lose. A war whose budget is spent goes on at the easy level. /campaign rules has the rest.",
    ),
)


def _with_modifiers(war: dict[str, Any]) -> None:
    war["modifiers"] = []


def _with_commands_and_decrees(war: dict[str, Any]) -> None:
    worths = dict.fromkeys(("B1", "C1", "D4"), "shipyard") | dict.fromkeys(("B2", "C4", "D3"), "populous")
    for code, region in war["regions"].items():
        region.update(worth=worths.get(code, ""), peace_guard=25, peace_outpost=39 if code == "A1" else 13)
    for fleet in war["fleets"].values():
        fleet.update(command=0, title="")
    # Rebels who have spent their budget bought for an easier war.
    war["difficulty"] = "easy" if war["budget"] is None else "normal"
    war.update(rim="the Rim", edge="the Edge", temperament="steady", hides_temperament=False)
    war.update(yards=0, stand="", given_up=[])


UPGRADES = (_with_modifiers, _with_commands_and_decrees)
