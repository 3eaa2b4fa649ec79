"""What the rebels know. They share a channel with everyone else, so it is also what the public knows."""

from dataclasses import replace

from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.space import RIM, WAYS
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, Region


def known(war: Rebellion, side: int | None) -> Rebellion:
    if side == GOVERNMENT or war.ending:
        return war
    net = has_net(war)
    in_sight = {*war.held_by(REBELS), *(fleet.at for fleet in war.fleets_of(REBELS))}
    if net:
        in_sight |= {other for place in (RIM, *in_sight) if war.owner(place) == REBELS for other in WAYS[place]}
    fleets = {
        code: fleet if fleet.side == REBELS else Fleet(code, fleet.at, fleet.ships, mustered=fleet.ships.count)
        for code, fleet in war.fleets.items()
        if fleet.side == REBELS or net or fleet.at in in_sight
    }
    last_seen = max((fleet.number for fleet in fleets.values() if fleet.side == GOVERNMENT), default=0)
    return replace(
        war,
        regions={code: region if code in in_sight else _unseen(region) for code, region in war.regions.items()},
        fleets=fleets,
        launched=(war.launched[REBELS], last_seen),
        struck="",
        thrusts=tuple(thrust for thrust in war.thrusts if thrust.rebel or net),
        veil="",
    )


def _unseen(region: Region) -> Region:
    usual = Region.at_peace(region.code, region.name)
    return replace(region, guard=usual.guard, outpost=usual.outpost, unseen=True)
