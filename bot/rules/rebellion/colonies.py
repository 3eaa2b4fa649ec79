"""A colony changes hands: by assault, siege or threat, or behind a turned flank."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.battles.ships import FULL_FLEET, Ships
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Army, Fleet, Outpost
from bot.rules.text import counted

GARRISON = 2
SIEGE_MONTHS = 5
"""The months that a siege takes, counting the one in which the orbit is won."""
THREAT_WORKS_ON = 4
_NEW_GUARD = Ships.standard(10)


def is_closely_held(month: Month, place: str, side: int) -> bool:
    """Say whether a camp has the ships to besiege or threaten a colony. Too few must leave after their first month."""
    story = month.story(place)
    if month.war.ships_at(side, place) >= FULL_FLEET:
        return True
    if month.before.regions[place].is_cut_off:
        story.tell(f"The siege is lifted: it takes {FULL_FLEET} ships.")
        story.headline = "the siege is lifted"
        month.fall_back(month.war.fleets_of(side, place))
    else:
        story.tell(f"No siege or threat: they take {FULL_FLEET} ships. With fewer next month, the orbit is given up.")
        story.headline = "the orbit is won"
    return False


def yields_to_threat(month: Month, place: str) -> bool:
    story = month.story(place)
    roll = story.roll(6)
    answer = "the colony gave in" if roll >= THREAT_WORKS_ON else "the colony defied it"
    logged = [f"Threat of bombardment, d6 needing {THREAT_WORKS_ON}: {roll}"]
    story.tell(f"Bombardment was threatened, and {answer}.", iter, logged)
    return roll >= THREAT_WORKS_ON


def is_starved_out(month: Month, place: str) -> bool:
    stands = place == month.war.stand
    months = month.war.regions[place].starved_for + (not stands)
    month.change_region(place, starved_for=months)
    story, left = month.story(place), SIEGE_MONTHS - months
    if stands:
        story.tell("The stand kept the colony's spirits up, so this month of the siege does not count.")
    if left > 0:
        story.tell(f"The colony is cut off, and can last {counted(left, 'more month')}.")
        story.headline = "under siege"
    else:
        story.tell("The siege forced a surrender.")
    return left <= 0


def rebels_take(month: Month, place: str, fleets: Sequence[Fleet], *, cowed: bool = False) -> None:
    prisoners, story = month.war.regions[place].garrison, month.story(place)
    first = month.now(fleets)[0]
    if prisoners:
        month.put(replace(first, army=first.army + replace(prisoners, rescued=True)))
        story.tell(f"The army of {prisoners.size} that surrendered here was rescued, and joined {first.code}.")
    month.change_region(place, holder=REBELS, orbit=REBELS, starved_for=0, garrison=Army(), cowed=cowed)
    month.change(last_advance=month.war.month, stand="" if place == month.war.stand else month.war.stand)
    leave_garrison(month, place, fleets)
    story.headline = "taken by the rebels"


def leave_garrison(month: Month, place: str, fleets: Sequence[Fleet]) -> None:
    fleet = max(month.now(fleets), key=lambda each: each.army.size)
    size = min(GARRISON, fleet.army.size)
    month.put(replace(fleet, army=fleet.army.part(fleet.army.size - size)))
    month.change_region(place, garrison=fleet.army.part(size))


def government_retakes(month: Month, place: str) -> None:
    region, story = month.war.regions[place], month.story(place)
    garrison = region.garrison
    if garrison and month.war.directives.hold:
        story.tell("The garrison held to the end, and was destroyed from orbit.")
        garrison = Army()
    elif garrison:
        story.tell("The garrison surrendered. Retake the colony to rescue it.")
    outpost = Outpost().joined_by(region.outpost)
    month.change_region(
        place,
        holder=GOVERNMENT,
        orbit=GOVERNMENT,
        starved_for=0,
        guard=_NEW_GUARD,
        outpost=outpost,
        garrison=garrison,
        recaptured=True,
        cowed=False,
    )
    month.change(rebels_beaten=True)
    story.headline = "retaken by the Government"
