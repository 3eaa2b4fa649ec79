"""Stand-ins for the units that fog hides, so that the odds can count them from the viewer's knowledge alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from bot.rules import limits
from bot.rules.ground.fog import in_sight, regions_glimpsed
from bot.rules.ground.parts import Point, Unit
from bot.rules.ground.war import REAR, War
from bot.rules.text import listed

_ROUNDED_DOWN_BY = 1.6
"""A rough strength of 2,000 stands for as much as 3,162, and no step of the scale is wider."""


@dataclass(frozen=True)
class Unseen:
    """The strength of a point's holder and its allies that a side cannot see, in RP."""

    here: int = 0
    """The rough strength in the point's own region."""
    most: int = 0
    """The most that is known to be within reach of the point."""
    note: str = ""


def unseen_near(war: War, side: int, point: Point) -> Unseen:
    seen = in_sight(war, side)
    hidden = [region for region in war.around(point.region) if region not in seen]
    if not hidden or point.holder is None or war.team_of(point.holder) not in war.teams():
        return Unseen()
    team, glimpsed = war.team_of(point.holder), regions_glimpsed(war, war.team_of(side), seen)
    rough = {each.region: each.strength for each in war.glimpses if each.team == team and each.region in hidden}
    dark = [region for region in hidden if region not in glimpsed]
    remembered = sum(each.strength for each in war.sightings if each.region in dark and war.allied(each.side, team))
    notes = []
    if rough:
        where = listed(war.name_of(region) if region else "the ground" for region in rough)
        notes.append(f"You cannot see the units in {where}, so I count their rough strength as troops like yours.")
    if dark:
        where = listed(map(war.name_of, dark))
        notes.append(f"Of {where} I know only what you last saw, so more could come.")
    return Unseen(
        rough.get(point.region, 0), round(sum(rough.values()) * _ROUNDED_DOWN_BY) + remembered, " ".join(notes)
    )


def stand_in(war: War, like: Sequence[Unit], point: Point, strength: int, *, defending: bool) -> list[Unit]:
    """Make one unit of about this strength for the point's holder, from the same elements as some known units."""
    if strength <= 0 or point.holder is None:
        return []
    mix = [element.type for unit in like for element in unit.elements]
    price = sum(war.element_types[name].price for name in mix)
    count = min(limits.ELEMENTS, max(1, round(strength * len(mix) / price)))
    # Whole copies of the mix come first. The rest is spread over it, so that a part is as mixed as the whole.
    whole, part = divmod(count, len(mix))
    names = [*islice(cycle(mix), whole * len(mix)), *(mix[(2 * n + 1) * len(mix) // (2 * part)] for n in range(part))]
    at, name = point.code if defending else REAR, f"about {int(float(f'{strength:.2g}')):,} unseen"
    return [Unit(f"{at} {strength}", name, point.holder, None, war.fresh(names), at)]
