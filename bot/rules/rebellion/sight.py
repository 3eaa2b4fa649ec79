"""What the rebels know. They share a channel with everyone else, so it is also what the public knows."""

from dataclasses import astuple, replace

from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.space import RIM, WAYS
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, Region, in_code_order

_NO_FLEETS_NUMBER = 9_000


def known(war: Rebellion, side: int | None) -> Rebellion:
    if side == GOVERNMENT or war.ending:
        return war
    net, in_sight = has_net(war), places_in_sight(war)
    seen = [fleet for fleet in war.fleets_of(GOVERNMENT) if net or fleet.at in in_sight]
    enemies = [Fleet(fleet.code, fleet.at, fleet.ships, mustered=fleet.ships.count) for fleet in seen]
    if not net:
        in_place_order = enumerate(
            sorted(enemies, key=lambda fleet: (fleet.at, astuple(fleet.ships))), _NO_FLEETS_NUMBER
        )
        enemies = [replace(fleet, code=f"G{number}", identified=False) for number, fleet in in_place_order]
    return replace(
        war,
        regions={code: region if code in in_sight else _unseen(region) for code, region in war.regions.items()},
        fleets=in_code_order([*war.fleets_of(REBELS), *enemies]),
        launched=(war.launched[REBELS], max((fleet.number for fleet in enemies), default=0)),
        struck="",
        thrusts=tuple(thrust for thrust in war.thrusts if thrust.rebel or net),
        veil="",
    )


def places_in_sight(war: Rebellion) -> set[str]:
    own = {*war.held_by(REBELS), *(fleet.at for fleet in war.fleets_of(REBELS))}
    if not has_net(war):
        return own
    return own | {other for place in (RIM, *own) if war.owner(place) == REBELS for other in WAYS[place]}


def _unseen(region: Region) -> Region:
    usual = Region.at_peace(region.code, region.name)
    return replace(region, guard=usual.guard, outpost=usual.outpost, unseen=True)
