"""The upgrades that bring a stored ground war up to today's format, oldest first."""

from typing import Any


def add_the_wider_war(war: dict[str, Any]) -> None:
    """Add regions, teams, score, income and fog, each set so that it plays no part."""
    war.update(regions={}, score_to_win=0, has_economy=False, turn_weeks=1, builds=[])
    war.update(fog=False, sightings=[], scouted=[], veil="", seen_by=None, glimpses=[])
    for side in war["sides"]:
        side.update(team="", score=0, treasury=0, most_units=None, pool_binds=False)
    for unit in war["units"].values():
        unit.update(region="")
    for point in war["points"].values():
        point.update(region="", value=0, income=0, recruits=0)
    war["tallies"] = [[[*tally, 0] for tally in turn] for turn in war.get("tallies", [])]
    if war.get("ending"):
        war["ending"].update(by_score=False)


def add_the_table(war: dict[str, Any]) -> None:
    war.update(battles="dice", table_points=1_000, pools={}, table=None, modifiers=[])


def name_the_officers(war: dict[str, Any]) -> None:
    table = war["table"] or {"units": {}, "offers": []}
    drawn_up = (unit for offer in table["offers"] for force in offer["forces"] for unit in force["units"])
    for unit in (*war["units"].values(), *table["units"].values(), *drawn_up):
        unit.update(officer_name="", general_name="")


UPGRADES = (add_the_wider_war, add_the_table, name_the_officers)
