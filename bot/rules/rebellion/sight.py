"""What the rebels know. They share a channel with everyone else, so it is also what the public knows."""

from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.space import RIM, WAYS
from bot.rules.rebellion.war import GOVERNMENT, PLACEHOLDERS, REBELS, Fleet, Rebellion, altered, in_code_order


def known(war: Rebellion, side: int | None) -> Rebellion:
    if side == GOVERNMENT or war.ending:
        return war
    net, in_sight = has_net(war), places_in_sight(war)
    seen = [fleet for fleet in war.fleets_of(GOVERNMENT) if net or fleet.at in in_sight]
    enemies = [altered(fleet, mustered=fleet.ships.count, sent_to="") for fleet in seen]
    if not net:
        in_place_order = enumerate(sorted(enemies, key=_look), PLACEHOLDERS)
        enemies = [altered(fleet, code=f"G{number}", identified=False, title="") for number, fleet in in_place_order]
    return altered(
        war,
        regions={code: each if code in in_sight else each.at_peace(unseen=True) for code, each in war.regions.items()},
        fleets=in_code_order([*war.fleets_of(REBELS), *enemies]),
        launched=(war.launched[REBELS], max([PLACEHOLDERS, *(fleet.number for fleet in enemies)])),
        struck="",
        thrusts=tuple(thrust for thrust in war.thrusts if thrust.rebel or net),
        veil="",
        temperament="hidden" if war.hides_temperament else war.temperament,
        yards=0,
        stand="",
    )


def _look(fleet: Fleet) -> tuple[str, tuple[int, ...]]:
    return fleet.at, fleet.ships.by_size


def places_in_sight(war: Rebellion) -> set[str]:
    own = {*war.held_by(REBELS), *(fleet.at for fleet in war.fleets_of(REBELS))}
    if not has_net(war):
        return own
    return own | {other for place in (RIM, *own) if war.owner(place) == REBELS for other in WAYS[place]}
