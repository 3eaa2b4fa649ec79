"""The battles and missions that wait for the table, and the sheet from which each is fought."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.dice.stream import Dice, Recorded
from bot.rules.ground import decision, markers
from bot.rules.ground.battle import Party, advantages
from bot.rules.ground.missions import FORTIFIED_COVER
from bot.rules.ground.parts import Mission, Point, Unit
from bot.rules.ground.pauses import Force, Offer, OpenMission, Table
from bot.rules.ground.war import ORBIT, War, in_rp
from bot.rules.ground.wording import named, tallied
from bot.rules.kind import Row, Section, View
from bot.rules.optional import Contest
from bot.rules.stargrunt.pools import HAND
from bot.rules.text import capitalised, counted, listed

_PARTS = 4
"""Each point of cover or other bonus makes a force count for one of these parts more, as +1 stands for odds of 5:4."""
_EFFECTS = {
    Mission.SABOTAGE: "the point has no cover this turn",
    Mission.FORTIFY: f"the point has {FORTIFIED_COVER} more cover this turn",
    Mission.RAID: "the strongest enemy unit there drops a level of readiness",
    Mission.AMBUSH: "the strongest enemy unit there drops a level of readiness",
    Mission.RECONNAISSANCE: f"its side has +{decision.RECONNAISSANCE} in a battle there this turn",
}


def of_battle(war: War, key: str, point: Point, attacker: Party, holder: Party, cover: int, *, holds_up: bool) -> Offer:
    ground = decision.ground(cover, defended=holder.defending)
    forces = (
        _force(war, attacker, advantages(war, point, attacker)),
        _force(war, holder, ground | advantages(war, point, holder)),
    )
    return Offer(key, point.code, holder.side, forces, holds_up=holds_up)


def of_mission(
    war: War, key: str, team: Unit, mission: OpenMission, enemies: Sequence[Unit], *, holds_up: bool
) -> Offer:
    point = war.points[mission.point]
    holder = point.owner if point.holder is None else point.holder
    is_ours = war.allied(holder, team.side)
    opposed = Party(enemies[0].side if is_ours else holder, enemies, () if is_ours else point.garrison)
    forces = (_force(war, Party(team.side, [team]), {}), _force(war, opposed, {}))
    return Offer(key, point.code, holder, forces, mission.mission, holds_up)


def _force(war: War, party: Party, bonuses: decision.Modifiers) -> Force:
    # Under fog, a battle does not show where a unit came from, or what it had lost before.
    units = tuple(replace(unit, region="", make_up=(), force=None) for unit in party.units)
    strengths = tuple(war.strength_in_rp([unit]) for unit in party.units)
    added = tuple(each for each in bonuses.items() if each[1])
    return Force(party.side, units, strengths, party.garrison, added, party.razing)


def with_markers(war: War, table: Table, dice: Dice) -> tuple[Table, dict[str, tuple[str, ...]]]:
    """Give each battle its markers, and return the dice of those that are new. A battle's are drawn only once."""
    earlier = {offer.key: offer.forces for offer in war.offers}
    offers, logs = [], dict[str, tuple[str, ...]]()
    for offer in table.offers:
        forces = list(offer.forces)
        for number, force in enumerate(() if offer.mission else offer.forces):
            if offer.key in earlier:
                drawn = earlier[offer.key][number].markers
            else:
                roll = Recorded(dice, f"{offer.key}/markers/{number}")
                drawn = markers.draw(war, force.side, roll)
                heading = f"Markers of {war.sides[force.side].name}: {', '.join(drawn)}"
                logs[offer.key] = (*logs.get(offer.key, ()), *roll.listed(heading))
            forces[number] = replace(force, markers=drawn)
        offers.append(replace(offer, forces=tuple(forces)))
    return replace(table, offers=tuple(offers)), logs


def offer_named(war: War, key: str) -> Offer:
    return next(offer for offer in war.offers if offer.key == key)


def sides_in(force: Force) -> list[int]:
    return list(dict.fromkeys((force.side, *(unit.side for unit in force.units))))


def name_of(war: War, force: Force) -> str:
    return listed(war.sides[side].name for side in sides_in(force))


def contests(war: War) -> tuple[Contest, ...]:
    return tuple(_contest(war, offer) for offer in war.offers)


def _contest(war: War, offer: Offer) -> Contest:
    place, holder = war.points[offer.point].name, war.sides[offer.holder]
    held = "It is neutral." if holder.is_neutral else f"{holder.name} holds it."
    contest = Contest(offer.key, offer.point, place, f"Battle for {place}", held, has_losses=True)
    if not offer.forces:
        return contest
    first, second = offer.forces
    parties = tuple(
        tuple(dict.fromkeys(ally for side in sides_in(force) for ally in (side, *war.members(side))))
        for force in offer.forces
    )
    if offer.mission:
        return contest._replace(
            title=f"{capitalised(offer.mission)} at {place} by {named(first.units)}",
            about=f"{name_of(war, first)} against {name_of(war, second)}.",
            parties=parties,
            winners=("Success", "Failure"),
            has_losses=False,
            holds_up=f"the battle for {place}" * offer.holds_up,
        )
    return contest._replace(
        about=f"{name_of(war, first)} attacks {name_of(war, second)}{', to raze the point' * first.razing}.",
        parties=parties,
        winners=tuple(war.sides[force.side].name for force in offer.forces),
        holds_up=f"the next attack on {place}" * offer.holds_up,
    )


def strength(war: War, force: Force) -> int:
    return sum(force.strengths) + in_rp(war.strength(force.garrison))


def table_points(war: War, offer: Offer) -> list[int]:
    """Give the stronger force the war's table points, and the other its share. Cover and other bonuses count."""
    lead = sum(amount for _, amount in offer.forces[0].bonuses) - sum(amount for _, amount in offer.forces[1].bonuses)
    weights = [
        max(1, strength(war, force)) * (_PARTS + max(0, edge))
        for force, edge in zip(offer.forces, (lead, -lead), strict=True)
    ]
    return [max(1, (2 * war.table_points * weight + max(weights)) // (2 * max(weights))) for weight in weights]


def sheet(war: War, key: str) -> View:
    offer = offer_named(war, key)
    point = war.points[offer.point]
    where = [f"in {war.name_of(point.region)}"] if point.region else []
    facts = [Row("", "Terrain", ", ".join((point.terrain, f"cover {point.cover}", f"{point.type} point", *where)))]
    if point.about:
        facts.append(Row("", "About", point.about))
    facts += [Row("", "Modifier", each) for each in war.modifiers_at(point.code)]
    if offer.mission:
        facts.append(Row("", "On a success", _EFFECTS[offer.mission]))
        titles = [f"{name_of(war, offer.forces[0])}'s team", f"Opposed by {name_of(war, offer.forces[1])}"]
    else:
        titles = [
            f"{name_of(war, force)} {does}: {counted(size, 'point')}"
            for force, does, size in zip(offer.forces, ("attacks", "holds"), table_points(war, offer), strict=False)
        ]
    forces = (
        Section(title, _leaders(war, force), tuple(_rows(war, force)))
        for title, force in zip(titles, offer.forces, strict=False)
    )
    return View((Section(f"{point.code} {point.name}", "", tuple(facts)), *forces))


def _leaders(war: War, force: Force) -> str:
    side = war.sides[force.side]
    bonuses = (f"{name} {amount:+}" for name, amount in force.bonuses)
    figures = (
        f"strength {strength(war, force):,}",
        *bonuses,
        f"Leadership {side.leadership:+}",
        f"Tactics {side.tactics:+}",
    )
    return " · ".join(figures)


def _rows(war: War, force: Force) -> Iterator[Row]:
    for unit, own in zip(force.units, force.strengths, strict=True):
        facts = [f"str {own:,}", str(unit.readiness), tallied(element.type for element in unit.elements)]
        if damaged := sum(each.atr < war.element_types[each.type].atr for each in unit.elements):
            facts.append(f"{damaged} damaged")
        if unit.at == ORBIT:
            facts.append("landing from orbit")
        if unit.leaders and not unit.without_officer:
            facts.append(f"officer: {unit.leaders}")
        yield Row(unit.code, unit.name, " · ".join(facts))
    if force.garrison:
        elements = tallied(element.type for element in force.garrison)
        yield Row("", "Garrison", f"str {in_rp(war.strength(force.garrison)):,} · {elements}")
    if force.markers:
        more = Row("", f"For each squad past {HAND}, in order", ", ".join(force.markers[HAND:]))
        pool = markers.pool_name(war, force.side)
        yield Row("", f"Stargrunt markers ({pool} pool)", ", ".join(force.markers[:HAND]), (more,))
