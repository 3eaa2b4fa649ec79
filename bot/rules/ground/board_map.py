"""The board as the values that a picture is drawn from."""

from collections.abc import Iterable, Sequence

from bot.rules.ground import economy, fog, victory
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.legal import STRIKES, Verb, legal_orders, orderable
from bot.rules.ground.parts import Build, Point, Unit
from bot.rules.ground.pauses import Pause
from bot.rules.ground.war import ORBIT, PUBLIC, REAR, War, in_rp
from bot.rules.ground.wording import ending_title
from bot.rules.picture import Area, Arrow, Camp, Counter, Map, Place, Team


def map_of(war: War, notes: Sequence[str]) -> Map:
    """Return the picture of a war as its viewer knows it. `notes` has each side's standing in words."""
    hidden = fog.out_of_sight(war)
    return Map(
        war.title,
        war.turn,
        war.turn_limit,
        ending_title(war, war.ending) if war.ending else None,
        _camps(war, notes),
        tuple(_place(war, point, hidden=point.region in hidden) for point in war.points.values()),
        _declared(war, war.pause) if war.pause else war.arrows,
        (*war.tallies, war.tally()) if war.ending else (),
        _example(war),
        declared=bool(war.pause),
        areas=_areas(war),
        teams=_teams(war),
        score_to_win=war.score_to_win,
        viewer=_viewer(war),
    )


def _viewer(war: War) -> str:
    if war.seen_by is None:
        return ""
    return "everyone" if war.seen_by == PUBLIC else war.team_name(war.seen_by)


def _teams(war: War) -> tuple[Team, ...]:
    if not (war.regions or war.score_to_win or war.has_values() or war.has_economy or war.fog or war.has_allies()):
        return ()
    return tuple(
        Team(war.team_name(team), tuple(war.members(team)), victory.banked(war, team), victory.score(war, team))
        for team in dict.fromkeys(map(war.team_of, war.playable()))
    )


def _areas(war: War) -> tuple[Area, ...]:
    hidden = fog.out_of_sight(war)
    near = set() if war.seen_by is None else fog.regions_glimpsed(war, war.seen_by, set(war.regions) - hidden)
    return tuple(
        Area(
            code,
            region.name,
            region.borders,
            _counters(war, (unit for unit in war.units_at(REAR) if unit.region == code)) + _last_seen(war, code),
            code in hidden,
            tuple((each.team, each.strength) for each in war.glimpses if each.region == code) if code in near else None,
        )
        for code, region in war.regions.items()
    )


def _counters(war: War, units: Iterable[Unit]) -> tuple[Counter, ...]:
    return tuple(
        Counter(
            code=unit.code,
            name=unit.name,
            side=unit.side,
            strength=war.strength_in_rp([unit]),
            readiness=int(unit.readiness),
            readiness_name=str(unit.readiness),
            echelon=unit.echelon,
            special=war.is_special(unit),
            damaged=war.is_damaged(unit),
            aloft=len(unit.aloft),
        )
        for unit in units
    )


def _absent(code: str, name: str, side: int, strength: int, note: str) -> Counter:
    """Make the counter of a unit that is out of sight, or still forming."""
    return Counter(code, name, side, strength, 0, "", None, special=False, damaged=False, aloft=0, note=note)


def _last_seen(war: War, region: str) -> tuple[Counter, ...]:
    return tuple(
        _absent(each.code, each.name, each.side, each.strength, f"turn {each.turn}")
        for each in fog.last_seen(war)
        if each.region == region and not war.sides[each.side].defeat
    )


def _camps(war: War, notes: Sequence[str]) -> tuple[Camp, ...]:
    def own(side: int, counters: Iterable[Counter]) -> tuple[Counter, ...]:
        return tuple(counter for counter in counters if counter.side == side)

    rear = () if war.regions else _counters(war, war.units_at(REAR)) + _last_seen(war, "")
    orbit, has_allies = _counters(war, war.units_at(ORBIT)), war.has_allies()
    return tuple(
        Camp(
            name=side.name,
            note=notes[index],
            invader=side.invader,
            out=side.defeat is not None,
            rear=own(index, rear),
            orbit=own(index, orbit),
            team=war.team_of(index) if has_allies else None,
            neutral=side.is_neutral,
            strength=None if war.hides(index) else tally.strength,
            treasury=side.treasury if war.has_economy and not war.hides(index) else None,
            income=economy.income(war, index),
        )
        for index, (side, tally) in enumerate(zip(war.sides, war.tally(), strict=True))
    )


def _forming(war: War, build: Build) -> Counter:
    strength = in_rp(war.strength(war.fresh(build.make_up)))
    return _absent("new", "", build.side, strength, f"turn {war.turn + build.turns_left}")


def _place(war: War, point: Point, *, hidden: bool) -> Place:
    forming = tuple(_forming(war, build) for build in war.builds if build.point == point.code)
    return Place(
        code=point.code,
        name=point.name,
        terrain=point.terrain,
        cover=point.cover,
        aim=point.aim,
        role=point.role,
        owner=point.owner,
        holder=point.holder,
        garrison=len(point.garrison),
        full_garrison=point.garrison_size,
        units=_counters(war, war.units_at(point.code)) + forming,
        region=point.region,
        value=point.value,
        income=point.income,
        hidden=hidden,
    )


def _declared(war: War, pause: Pause) -> tuple[Arrow, ...]:
    """Return the attacks and strikes that a staged turn has revealed, and has yet to fight."""
    strikes = (
        Arrow(side, ORBIT, order.targets[0], False, bombardment=True)
        for side, own in pause.given.items()
        for order in own
        if order.unit == STRIKES and order.targets
    )
    waves = Deployment(war, pause.orders).waves
    attacks = (Arrow(unit.side, unit.at, code, True) for code in waves for wave in waves[code] for unit in wave)
    return tuple(dict.fromkeys((*strikes, *attacks)))


def _example(war: War) -> str:
    """Find a legal order for some side's first unit, and an attack if there is one."""
    units = (unit for side in war.fighting() if not war.hides(side) for unit in orderable(war, side)[:1])
    seen = []
    for order in (order for unit in units for order in legal_orders(war, unit.side, unit.code)):
        if order.verb == Verb.ATTACK:
            return str(order)
        seen.append(order)
    return str(min(seen, key=lambda order: not order.targets, default=""))
