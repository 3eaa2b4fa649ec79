"""A moderator's changes to a war. Each follows from the state and the typed words alone, so a record can replay it."""

from collections.abc import Collection, Iterator

from bot.rules.editing import Editor, Target, coded_targets, side_targets
from bot.rules.errors import Refusal
from bot.rules.ground import edit_builds, edit_points, edit_regions, edit_sides, edit_units
from bot.rules.ground.victory import has_no_army, has_no_home, has_the_score, objectives
from bot.rules.ground.war import War
from bot.rules.text import fold

SYNONYMS = {
    "rename": "name",
    "at": "place",
    "move": "place",
    "location": "place",
    "held by": "holder",
    "razed": "raze",
    "restored": "restore",
    "destroyed": "destroy",
    "reinforcements": "reinforce",
    "add unit": "reinforce",
    "pool": "personnel pool",
    "out": "out of the war",
    "in": "back in the war",
    "turn weeks": "weeks",
    "border": "borders",
    "turns": "time left",
    "turns left": "time left",
    "refund": "cancel",
    "officers name": "officer name",
    "generals name": "general name",
}


class OpenEditor(Editor[War]):
    """Edits a war as far as the given state shows it. `FogEditor` adds the secrecy."""

    sorts = "unit, point or side"
    when_over = "The war is over. Undo its last turn first."

    def targets(self, war: War) -> Iterator[Target]:
        yield Target("war", "The war", "The war", edit_sides.WAR_FIELDS, nicknames=("war", war.title))
        yield from side_targets(war.side_names(), edit_sides.FIELDS)
        yield from coded_targets(war.units.values(), edit_units.FIELDS)
        yield from coded_targets(war.points.values(), edit_points.FIELDS)
        yield from coded_targets(war.regions.values(), edit_regions.FIELDS)
        yield from edit_builds.targets(war)

    def field_named(self, typed: str, names: Collection[str]) -> str:
        typed = SYNONYMS.get(fold(typed), typed)
        own_word = {"name": "title", "place": "point"}.get(fold(typed), "")
        return own_word if own_word in names else super().field_named(typed, names)

    def open_fields(self, war: War, target: Target) -> tuple[str, ...]:
        # Forces that are drawn up at the table stay as their sheets have them.
        fixed = ("damage", "officer", "general", "garrison") if war.table else ()
        return tuple(name for name in super().open_fields(war, target) if name not in fixed)

    def check_edit(self, before: War, after: War) -> Iterator[str]:
        if after == before:
            raise Refusal("That is how it already stands, so I changed nothing.")
        _check_invaders(after)
        for side, peril in sorted(_in_peril(after).items() - _in_peril(before).items()):
            yield f"{after.sides[side].name} {peril}, and loses if that is still so when the turn ends."
        for side in after.teams():
            if has_the_score(after, side) and not has_the_score(before, side):
                yield f"{after.team_name(side)} has the score to win, so the war ends with this turn if that stays so."


def _check_invaders(war: War) -> None:
    for index, side in enumerate(war.sides):
        own = [point for point in war.points.values() if point.owner == index]
        if side.invader and not any(point.is_way_in for point in own):
            raise Refusal(f"That would leave {side.name} with no landing zone or spaceport. Add another first.")
        if side.invader and not objectives(war, index):
            raise Refusal(f"That would leave {side.name} with no objective. Add another first.")


def _in_peril(war: War) -> dict[int, str]:
    """Return each side that would lose if the turn ended now, with the reason.

    Sides lose only when a turn ends, which gives the moderator time to make several edits.
    """
    perils = {}
    for index in war.fighting():
        if has_no_army(war, index):
            perils[index] = "has no units"
        elif has_no_home(war, index):
            perils[index] = "holds none of its own points"
    return perils
