"""Writing an edited first state back into its scenario. An entry keeps whatever the edit left alone."""

from collections.abc import Iterable
from typing import Any

from bot.rules.drafting import Draft
from bot.rules.errors import Refusal
from bot.rules.ground.edit_values import usual_garrison
from bot.rules.ground.geography import means_neutral
from bot.rules.ground.parts import Defeat, Point, Unit
from bot.rules.ground.regions import friendly_regions
from bot.rules.ground.survivors import entry_of, forces_of
from bot.rules.ground.war import ORBIT, REAR, War

Entry = dict[str, Any]
_OF_THE_WAR = ("title", "turn_limit", "score_to_win", "turn_weeks", "battles", "table_points")
_OF_A_SIDE = ("name", "team", "leadership", "tactics", "invader", "strikes", "lift", "treasury")
_OF_A_POINT = ("name", "type", "terrain", "aim", "role", "value", "income", "recruits")
_SKILLS = {"leadership": "command_skill", "tactics": "unit_skill"}


def write_back(draft: Draft[War], war: War) -> Entry:
    """Write the scenario of this state. A side that is out of the war is left out, and its points become neutral."""
    return _Writer(draft, war).scenario()


def _changes(before: object, after: object, keys: Iterable[str]) -> Entry:
    return {key: getattr(after, key) for key in keys if getattr(before, key, None) != getattr(after, key)}


def _without_blanks(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value not in (None, "")}


class _Writer:
    def __init__(self, draft: Draft[War], war: War) -> None:
        self.old, self.before, self.war = draft.scenario, draft.state, war
        sides = self.old["sides"]
        units = (unit for side in sides for unit in side["units"])
        points = (point for owner in (*sides, self.old) for point in owner.get("points", ()))
        self.entries = dict(zip((*self.before.units, *self.before.points), (*units, *points), strict=True))
        self.staying = [side for side in war.playable() if war.sides[side].defeat is not Defeat.REMOVED]
        # Unless it is written, the usual garrison follows the largest unit, which an edit can change.
        self.garrison = self.old.get("garrison", usual_garrison(self.before))

    def scenario(self) -> Entry:
        war, order = self.war, list(self.war.regions)
        regions = [
            {"name": region.name, "borders": [war.name_of(each) for each in region.borders if each in order[:place]]}
            for place, region in enumerate(war.regions.values())
        ]
        return (
            self.old
            | _changes(self.before, war, _OF_THE_WAR)
            | {"garrison": self.garrison, "regions": regions, "points": self._points(None)}
            | {"sides": [self._side(side) for side in self.staying]}
        )

    def _side(self, index: int) -> Entry:
        side, units, points = self.war.sides[index], self.war.units_of(index), self._points(index)
        for what, left in (("unit", units), ("point", points)):
            if not left:
                raise Refusal(f"That would leave {side.name} with no {what}. Add another first, or remove the side.")
        changes = _changes(self.before.sides[index], side, _OF_A_SIDE)
        skills = {skill: None for key, skill in _SKILLS.items() if key in changes}
        forces = [force.model_dump(mode="json", exclude_defaults=True) for force in forces_of(units)]
        army = {"units": [self._unit(unit) for unit in units], "forces": forces, "points": points}
        return _without_blanks(self.old["sides"][index] | changes | skills | army)

    def _unit(self, unit: Unit) -> Entry:
        war, was = self.war, self.before.units.get(unit.code)
        if was and was.make_up == unit.make_up:
            entry = self.entries[unit.code] | {"name": unit.name, "officer_name": unit.officer_name}
        else:
            entry = entry_of(war, unit, unit.make_up).model_dump(mode="json", exclude_defaults=True)
        if was and (was.own_abilities or unit.own_abilities or "officer" in self.entries[unit.code]):
            entry["officer"] = [ability.name for ability in unit.officers_abilities]
        entry |= {"at": None, "region": None}
        if unit.at in war.points:
            entry["at"] = war.name_of(unit.at)
        elif unit.at != ORBIT:
            entry["at"] = REAR if war.sides[unit.side].invader else None
            if unit.region and unit.region in friendly_regions(war, unit.side):
                entry["region"] = war.name_of(unit.region)
        return _without_blanks(entry)

    def _points(self, owner: int | None) -> list[Entry]:
        return [self._point(point) for point in self.war.points.values() if self._side_or_none(point.owner) == owner]

    def _side_or_none(self, side: int | None) -> int | None:
        return side if side in self.staying else None

    def _point(self, point: Point) -> Entry:
        war, owner, holder = self.war, self._side_or_none(point.owner), self._side_or_none(point.holder)
        is_invaders = owner is not None and war.sides[owner].invader
        entry = self.entries.get(point.code, {}) | _changes(self.before.points.get(point.code), point, _OF_A_POINT)
        names = war.side_names()
        nobody = "neutral" if means_neutral("neutral", names) else "nobody"
        held_by = nobody if holder is None else names[holder]
        entry["held_by"] = held_by if is_invaders or holder != owner else None
        entry["region"] = point.region and war.name_of(point.region)
        entry["garrison"] = None if point.full_garrison == self.garrison else point.full_garrison
        return _without_blanks(entry if is_invaders else entry | {"role": None})
