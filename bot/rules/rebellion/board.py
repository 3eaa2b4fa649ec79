"""The board, in words and as a picture's values. `war` is as the viewer knows it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from bot.rules.battles.common import total
from bot.rules.battles.log import members_in_words, modifiers_in_words
from bot.rules.battles.ships import PICKET, Ships
from bot.rules.kind import Row, Section, View
from bot.rules.rebellion.border import (
    BORDER_FLEET,
    has_net,
    open_ends,
    pickets,
    pickets_short,
    pickets_wanted,
    without_a_fleet,
)
from bot.rules.rebellion.government import shipyards, temperament_in_words
from bot.rules.rebellion.peace import PIRATES_A_COLONY, WHOLE_FOR_PEACE
from bot.rules.rebellion.space import CAPITAL, EDGE, RIM, SQUARES
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, Region
from bot.rules.rebellion.wording import defences, ending_title, fleet_detail, whereabouts
from bot.rules.starmap import Marker, Square, StarMap
from bot.rules.text import capitalised, counted, listed


def board(war: Rebellion) -> View:
    if war.budget is not None:
        names = ", ".join(f"{code} {region.name}" for code, region in war.regions.items())
        note = " ".join((f"{names}.", *_worths(war)))
        return View((Section("The Government's colonies", note, ()), *modifier_sections(war)), star_map(war))
    is_blind = any(region.unseen for region in war.regions.values()) and not has_net(war)
    others = fleet_rows(war, GOVERNMENT)
    sections = (
        *modifier_sections(war),
        Section("Rebel fleets", stores(war), fleet_rows(war, REBELS)),
        Section("Government strike fleets", "Without a net, most are unseen." if is_blind else "", others),
        Section("Rebel colonies", "" if war.ending else " ".join(state_of_the_border(war)), _region_rows(war, REBELS)),
        Section(
            "Government colonies", temperament_in_words(war) * war.hides_temperament, _region_rows(war, GOVERNMENT)
        ),
    )
    return View(sections, star_map(war))


def _worths(war: Rebellion) -> Iterator[str]:
    if yards := shipyards(war):
        yield f"Shipyards, which build for the Government: {listed(yards)}."
    if populous := [code for code, region in war.regions.items() if region.worth == "populous"]:
        yield f"Populous, and so raising troops for rebels who hold them: {listed(populous)}."


def modifier_sections(war: Rebellion) -> tuple[Section, ...]:
    rows = tuple(Row("", capitalised(war.label(each.place)), each.in_words(war.sides)) for each in war.modifiers)
    return (Section("Modifiers this month", "", rows),) if rows else ()


def fleet_rows(war: Rebellion, side: int) -> tuple[Row, ...]:
    """List a camp's fleets, and say whose each is if the rebels have several commands."""
    return rows_of(war, war.fleets_of(side), with_commands=side == REBELS and war.has_allies)


def rows_of(war: Rebellion, fleets: Iterable[Fleet], *, with_commands: bool = False) -> tuple[Row, ...]:
    def row(fleet: Fleet) -> Row:
        whose = f"{war.sides[fleet.command]}: " * with_commands
        return Row(fleet.shown_code, fleet.name, f"{whose}{fleet_detail(fleet)}, {whereabouts(war, fleet)}")

    return tuple(map(row, fleets))


def close_ups(war: Rebellion) -> tuple[Section, ...]:
    def rows(fleet: Fleet) -> Iterator[Row]:
        for size, count in asdict(fleet.ships).items():
            if count:
                yield Row("", counted(count, f"{size} ship"), f"{Ships(**{size: count}).hull} hull")
        if fleet.army:
            yield Row(
                "", f"Army of {fleet.army.size}", f"{members_in_words(fleet.army.members)}, skill {fleet.army.skill}"
            )
        if fleet.side == REBELS:
            yield Row("", "To hit", modifiers_in_words(war.fleet_modifiers(REBELS)))

    return tuple(
        Section(
            f"{fleet.shown_code} {fleet.name}",
            f"{war.sides[fleet.commander]} · {whereabouts(war, fleet)}",
            tuple(rows(fleet)),
        )
        for fleet in war.fleets.values()
    )


def _region_rows(war: Rebellion, side: int) -> tuple[Row, ...]:
    return tuple(Row(code, war.regions[code].name, defences(war.regions[code])) for code in war.held_by(side))


def stores(war: Rebellion) -> str:
    parts = [f"{total(war.fleet_modifiers(REBELS)):+} to hit in space", counted(war.crews, "spare crew")]
    for due in sorted({prize.ready_after for prize in war.prizes}):
        waiting = sum(prize.ships.count for prize in war.prizes if prize.ready_after == due)
        parts.append(f"{counted(waiting, 'ship')} refitting until the end of month {due}")
    if war.pirates:
        parts.append(counted(war.pirates, "pirate"))
    return " · ".join(parts)


def state_of_the_peace(war: Rebellion) -> str:
    cowed, spare = sum(region.cowed for region in war.regions.values()), len(war.regions) - WHOLE_FOR_PEACE
    if not (war.pirates or cowed):
        return ""
    threats = f", and {cowed} taken by threat" if cowed else ""
    return (
        f"It can spare {spare} colonies. So far {war.pirates // PIRATES_A_COLONY} would starve, at {PIRATES_A_COLONY} "
        f"pirates each{threats}. Each ship that you disable without a spare crew is one more pirate."
    )


def net_needs(war: Rebellion) -> str:
    needs = [counted(short, "more picket")] if (short := pickets_short(war)) else []
    if empty := without_a_fleet(war):
        needs.append(f"{BORDER_FLEET} ships at {listed(empty)}")
    return ", and ".join(needs)


def state_of_the_border(war: Rebellion) -> Iterator[str]:
    if has_net(war):
        yield "The net is up."
    elif not war.outfit.comms:
        yield "There is no net, for want of communications."
    else:
        yield f"The net is down: it needs {net_needs(war)}."
    yield f"Pickets: {war.picket_ships // PICKET} out, and the border calls for {pickets_wanted(war)}."
    if ends := open_ends(war):
        yield f"The border is open at {listed(ends)}: close it with a full fleet there, or with pickets."


def star_map(war: Rebellion) -> StarMap:
    strung, ends = pickets(war), [] if war.ending else open_ends(war)

    def square(region: Region) -> Square:
        is_government = region.holder == GOVERNMENT
        troops = region.outpost.size if is_government else region.garrison.size
        # Before the war, what everyone knows of a colony at peace is still true.
        is_unknown = region.unseen and war.budget is None
        return Square(
            region.code,
            region.name,
            *SQUARES[region.code],
            rebel=not is_government,
            capital=region.code == CAPITAL,
            guard=None if is_unknown else region.guard.count * is_government,
            outpost=None if is_unknown else troops,
            bases=len(region.bases),
            cannon=region.cannon,
            platforms=region.platforms,
            pickets=strung.get(region.code, 0),
            open_end=region.code in ends,
            fate=war.ending.fates.get(region.code) if war.ending else None,
            fleets=_markers(war, region.code),
            worth=region.worth,
            stood=region.code == war.stand and not war.ending,
        )

    return StarMap(
        war.title,
        war.month,
        ending_title(war.ending) if war.ending else None,
        *war.camps,
        net=has_net(war),
        squares=tuple(map(square, war.regions.values())),
        rim=_markers(war, RIM),
        edge=_markers(war, EDGE),
        thrusts=war.thrusts,
        rim_name=war.rim,
        edge_name=war.edge,
        difficulty=war.difficulty,
        commands=tuple(name for side, name in enumerate(war.sides) if side != GOVERNMENT) * war.has_allies,
    )


def _markers(war: Rebellion, place: str) -> tuple[Marker, ...]:
    def marker(fleet: Fleet) -> Marker:
        command = fleet.command - (fleet.command > GOVERNMENT)
        return Marker(fleet.shown_code, fleet.side == REBELS, fleet.ships.count, fleet.army.size, command)

    return tuple(marker(fleet) for fleet in war.fleets.values() if fleet.at == place)
