"""The board in words: every point and unit that the viewer knows of, by region or else by side."""

from collections.abc import Iterable, Iterator

from bot.rules.ground import economy
from bot.rules.ground.board_map import map_of
from bot.rules.ground.fog import last_seen, out_of_sight
from bot.rules.ground.parts import Point, Readiness, Unit
from bot.rules.ground.victory import objectives
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.ground.wording import design, worth
from bot.rules.kind import Row, Section, View
from bot.rules.picture import Area, Map, Team
from bot.rules.text import counted, listed


def board(war: War) -> View:
    tallies = war.tally()
    picture = map_of(war, [_standing(war, side, tally.strength) for side, tally in enumerate(tallies)])
    sections = [_score_section(war, picture)] if picture.teams else []
    sides = war.playable() if war.regions else range(len(war.sides))
    sections += [_side_section(war, side, picture) for side in sides]
    sections += [_region_section(war, area) for area in picture.areas]
    razed = tuple(
        Row(point.code, point.name, _razer(war, point)) for point in war.points.values() if point.holder is None
    )
    if razed and not war.regions:
        sections.append(Section("Razed", "", razed))
    return View(tuple(sections), picture)


def _razer(war: War, point: Point) -> str:
    return "" if point.razed_by is None else f"by {war.sides[point.razed_by].name}"


def _score_section(war: War, picture: Map) -> Section:
    def row(team: Team) -> Row:
        facts = [f"{team.banked:,} scored"] if picture.has_running_score else []
        facts.append(f"{team.score:,}" if war.ending and not facts else f"{team.score:,} with the points it holds")
        if len(team.sides) > 1:
            facts.append(listed(war.sides[side].name for side in team.sides))
        return Row("", team.name, "; ".join(facts))

    notes = [f"the first to score {war.score_to_win:,} wins"] if war.score_to_win else []
    if war.turn_limit:
        notes.append(f"the highest after turn {war.turn_limit} wins")
    return Section("Score", ", or else ".join(notes), tuple(map(row, picture.teams)))


def _side_section(war: War, side: int, picture: Map) -> Section:
    rows = [] if war.regions else [_point_row(war, point, out_of_sight(war)) for point in war.held_by(side)]
    for place, name in ((REAR, "In the rear"), (ORBIT, "In orbit")):
        if units := [unit for unit in war.units_at(place) if unit.side == side and not unit.region]:
            rows.append(Row("", name, rows=_unit_rows(war, units)))
    if not war.regions:
        rough = (each for each in war.glimpses if each.team == side)
        rows += [Row("", "Rough strength", f"about {each.strength:,} for {war.team_name(side)}") for each in rough]
        rows += _last_seen(war, "", [side])
    forming = tuple(
        Row("", design(build), f"at {war.points[build.point].name}, in {counted(build.turns_left, 'turn')}")
        for build in economy.builds_of(war, side)
    )
    if forming:
        rows.append(Row("", "Forming", rows=forming))
    camp = picture.camps[side]
    note, own = camp.note, objectives(war, side)
    if not camp.out and (others := sum(point not in own for point in war.held_by(side))):
        note += f" · also holds {counted(others, 'other point')}"
    if not camp.out and war.has_economy:
        note += "" if camp.treasury is None else f" · treasury {camp.treasury:,} RP"
        note += f" · income {camp.income:,}"
    return Section(camp.name, note, tuple(rows))


def _region_section(war: War, area: Area) -> Section:
    hidden = {area.code} if area.hidden else set()
    rows = [_point_row(war, point, hidden) for point in war.points.values() if point.region == area.code]
    if units := [unit for unit in war.units_at(REAR) if unit.region == area.code]:
        rows.append(Row("", "In the rear", rows=_unit_rows(war, units)))
    rows += _last_seen(war, area.code, war.fighting())
    facts = []
    if area.borders:
        is_all = len(area.borders) == len(war.regions) - 1 > 2
        facts.append(f"borders {'every other region' if is_all else listed(map(war.name_of, area.borders))}")
    if area.hidden:
        facts.append("out of sight")
    if area.glimpses is not None:
        rough = [f"{war.team_name(team)} has about {strength:,} here" for team, strength in area.glimpses]
        facts += rough or ["no enemy unit is here"]
    return Section(f"{area.code} {area.name}", " · ".join(facts), tuple(rows))


def _point_row(war: War, point: Point, hidden: set[str]) -> Row:
    if point.holder is None:
        return Row(point.code, point.name, f"razed {_razer(war, point)}".strip())
    facts = [point_detail(war, point)]
    if war.regions:
        holder = war.sides[point.holder]
        facts.insert(0, "neutral" if holder.is_neutral else f"held by {holder.name}")
    if point.region in hidden:
        facts.append("garrison unknown")
    elif war.regions and len(point.garrison) == point.full_garrison:
        facts.append(f"garrison {point.full_garrison}")
    return Row(point.code, point.name, ", ".join(facts), _unit_rows(war, war.units_at(point.code)))


def _unit_rows(war: War, units: Iterable[Unit]) -> tuple[Row, ...]:
    def whose(unit: Unit) -> str:
        goes_without_saying = war.points[unit.at].holder == unit.side if unit.at in war.points else not unit.region
        return "" if goes_without_saying else f"{war.sides[unit.side].name}, "

    return tuple(Row(unit.code, unit.name, whose(unit) + _with_officer(war, unit)) for unit in units)


def _last_seen(war: War, region: str, sides: list[int]) -> Iterator[Row]:
    # These rows have no code of their own, because there is no unit to look at.
    rows = tuple(
        Row("", f"{each.code} {each.name}", f"{war.sides[each.side].name}, str {each.strength:,}, turn {each.turn}")
        for each in last_seen(war)
        if each.region == region and each.side in sides
    )
    if rows:
        yield Row("", "Last seen", rows=rows)


def _standing(war: War, index: int, strength: int) -> str:
    side = war.sides[index]
    if side.defeat:
        return side.defeat
    own = objectives(war, index)
    held = sum(point.holder == index for point in own)
    facts = [f"holds {held} of its {counted(len(own), 'objective' if side.invader else 'home point')}"]
    facts.append("strength unknown" if war.hides(index) else f"strength {strength:,}")
    if war.is_cut_off(index):
        facts.append("no beachhead")
    if side.strikes:
        facts.append(counted(side.strikes, "strike"))
    if side.lift:
        facts.append(f"lift {side.lift}")
    return " · ".join(facts)


def point_detail(war: War, point: Point) -> str:
    facts = [f"cover {point.cover}"]
    if point.role:
        facts.insert(0, point.role)
    elif point.holder != point.owner and not war.sides[point.owner].is_neutral:
        facts.append(f"taken from {war.sides[point.owner].name}")
    facts += worth(point)
    if len(point.garrison) != point.full_garrison:
        facts.append(f"garrison {len(point.garrison)} of {point.garrison_size}")
    return ", ".join((*facts, *war.modifiers_at(point.code)))


def condition(war: War, unit: Unit) -> str:
    facts = [f"str {war.strength_in_rp([unit]):,}"]
    if war.is_hurt(unit):
        facts.append(str(unit.readiness) if unit.readiness < Readiness.FRESH else "damaged")
    if war.is_special(unit):
        facts.append("special forces")
    if unit.aloft:
        facts.append(f"{counted(len(unit.aloft), 'element')} still in orbit")
    return ", ".join(facts)


def _with_officer(war: War, unit: Unit) -> str:
    return f"{condition(war, unit)} ({unit.leaders})" if unit.leaders else condition(war, unit)
