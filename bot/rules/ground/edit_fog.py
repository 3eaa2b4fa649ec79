"""A moderator's edits under fog, where nothing that anyone is told may depend on what is hidden from them.

A field is public, or the secret of one side. A public edit is refused or worded from the public's view. A secret one is
told to its side, and to its maker only if they share that side's secrets. For anyone else it is blind.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.rules import proof
from bot.rules.editing import Target
from bot.rules.errors import Refusal
from bot.rules.ground import edit_builds, edit_units, fog
from bot.rules.ground.edit_builds import Slot
from bot.rules.ground.edits import OpenEditor
from bot.rules.ground.parts import Point, Unit
from bot.rules.ground.war import PUBLIC, War
from bot.rules.kind import Change, Edit, side_audience
from bot.rules.optional import Addressed
from bot.rules.reading.names import as_code
from bot.rules.text import fold

_BUILD = re.compile(r"(.+) build ([1-9][0-9]?)")
_NOBODY = side_audience(PUBLIC)
"""The audience of an edit to a unit that does not exist."""
_ACCOUNTS = ("treasury", "personnel pool")


def _unseen_unit(code: str, name: str = "") -> Target:
    return Target(code, name or code, f"{code} {name}".strip(), edit_units.FIELDS)


def _is_unseen(target: Target) -> bool:
    return target.code.startswith("U") and target.subject is None


class FogEditor(OpenEditor):
    def targets(self, war: War) -> Iterator[Target]:
        """List what is in the state. The public's view also offers the starting units and each side's first build."""
        yield from super().targets(war)
        if war.seen_by == PUBLIC:
            yield from (_unseen_unit(each.code, each.name) for each in war.sightings)
            yield from (edit_builds.target(war, Slot(side, 1)) for side in war.playable() if war.has_economy)

    def target_typed(self, war: War, typed: str) -> Target:
        """Find a target. But for a player, any unit's code or build's number is one, whether or not it exists."""
        if war.fog and war.seen_by in (None, PUBLIC):
            if (code := as_code(fold(typed))) and code.startswith("U"):
                return next((each for each in self.targets(war) if each.code == code), _unseen_unit(code))
            if war.has_economy and (match := _BUILD.fullmatch(fold(typed))):
                for side in war.playable():
                    if fold(war.sides[side].name) == match[1]:
                        return edit_builds.target(war, Slot(side, int(match[2])))
        return super().target_typed(war, typed)

    def address(self, known: War, edit: Edit) -> Addressed:
        if not known.fog:
            return Addressed(edit)
        target, name = self.aim(known, edit)
        subject, field = target.subject, target.fields[name]
        # A part of a name could also fit a hidden unit.
        if _is_unseen(target) or isinstance(subject, Unit):
            exact = Edit(target.code, name, edit.value)
        else:
            exact = Edit(target.name if isinstance(subject, Slot) else target.label, name, edit.value)
        if _is_unseen(target):
            return Addressed(exact, is_blind=True)
        if (keeper := field.keeper(subject)) is None or not known.hides(keeper):
            return Addressed(exact, is_shared=True)
        if known.seen_by != PUBLIC and (name in _ACCOUNTS or not _is_in_sight(known, subject)):
            raise Refusal("That is hidden from your side. A moderator who plays no side can edit it.")
        if name != "rebuild" and not isinstance(subject, Slot):
            # A slip in the value shows in the maker's own view, so they can be told of it.
            field.change(known, subject, edit.value.strip())
        return Addressed(exact, is_blind=True)

    def edit(self, war: War, edit: Edit) -> Change[War]:
        if not war.fog:
            return super().edit(war, edit)
        target, name = self.aim(war, edit)
        if _is_unseen(target):
            return Change(war, f"There is no unit {target.code}.", _NOBODY, failed=True)
        field = target.fields[name]
        if (keeper := field.keeper(target.subject)) is None:
            told = super().edit(fog.known(war, None), edit)
            return Change(field.change(war, target.subject, edit.value.strip())[0], told.sentence)
        try:
            after, sentence = field.change(war, target.subject, edit.value.strip())
            warnings = self.check_edit(fog.known(war, keeper), fog.known(after, keeper))
            return Change(after, " ".join((sentence, *warnings)), side_audience(keeper))
        except Refusal as refusal:
            return Change(war, str(refusal), side_audience(keeper), failed=True)

    def veiled(self, war: War, salt: str) -> War:
        return replace(war, veil=proof.digest([war.veil, salt])) if war.fog else war

    def sight(self, known: War, side: int | None) -> frozenset[str]:
        """Name the regions that a side sees or glimpses, and what else decides which units those show."""
        if not known.fog or side is None:
            return frozenset()
        team = known.team_of(side)
        seen = fog.regions_in_sight(known, team)
        return frozenset(
            {
                # Allies share their sight, and a glimpse is of one team's strength.
                *(f"team {known.members(each)}" for each in known.playable()),
                *(f"sees {region}" for region in seen),
                *(f"glimpses {region}" for region in seen | fog.regions_glimpsed(known, team, seen)),
                # Units go with their point to another region.
                *(f"{point.code} in {point.region}" for point in known.points.values() if known.regions),
            }
        )


def _is_in_sight(known: War, subject: object) -> bool:
    """Say whether a view shows a target. It has every point, but the true garrisons only of those in sight."""
    return not isinstance(subject, Point) or subject.region not in fog.out_of_sight(known)
