"""Rolling a side's Vital Points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.dice.stream import Dice, Roll
from bot.rules.ground.parts import Role
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up

LANDING_ZONES = 2
_STEMS = (
    "Ald Bar Bel Bren Cal Cor Dal Dun Eld Esk Fal Fen Gal Gor Hal Hes Ith Jor Kel Kor Lan Lor Mar Mor "
    "Nar Nev Orl Osk Pel Quen Ral Ros Sar Sel Tal Tor Ul Val Ven Wyn Yar Zel"
)
_ENDINGS = "ada ano ara ath eva enna ia ick ion is ora os um una"


@dataclass(frozen=True)
class RolledPoint:
    name: str
    type: str
    kind: str
    reason: str
    terrain: str
    cover: int
    aim: str
    role: Role | None
    rolls: tuple[int, ...]
    """The dice for type, kind, reason, terrain, and then aim or spaceport. A landing zone rolls only its terrain."""


@dataclass(frozen=True)
class RolledPoints:
    working: str
    points: tuple[RolledPoint, ...]


def place_names(roll: Roll) -> Iterator[str]:
    """Yield short names that never repeat, and start differently for as long as they can."""
    endings = {stem: _ENDINGS.split() for stem in _STEMS.split()}
    for _ in _ENDINGS.split():
        stems = list(endings)
        while stems:
            stem = stems.pop(roll(len(stems)) - 1)
            yield stem + endings[stem].pop(roll(len(endings[stem])) - 1)


def roll_points(
    tables: Tables, dice: Dice, *, invader: bool, count: int | None = None, rerolls: Sequence[int] = ()
) -> RolledPoints:
    """Roll a side's points.

    Each point has its own dice, so that `rerolls[n]` more tries at one point leave the others alone. An invader's count
    includes its beachhead, for which two landing zones are offered.
    """
    side = f"points/{'invader' if invader else 'planet'}"
    die = 4 if invader else 10
    if count is None:
        face = dice.stream(f"{side}/count")(die)
        count, working = face + 2, f"1d{die}+2 = {face} + 2"
    else:
        working = "chosen"
    zones = LANDING_ZONES if invader else 0
    names = place_names(dice.stream("points/names"))
    points = []
    for index in range(count + 1 if invader else count):
        roll = dice.stream(f"{side}/{index}/{rerolls[index] if index < len(rerolls) else 0}")
        name = next(names)
        points.append(_landing_zone(tables, roll, name) if index < zones else _point(tables, roll, name, invader))
    return RolledPoints(working, tuple(points))


def _point(tables: Tables, roll: Roll, name: str, invader: bool) -> RolledPoint:
    type_face, kind_face, reason_face, terrain_face, last_face = roll(8), roll(6), roll(6), roll(100), roll(6)
    point_type, terrain = look_up(tables.point_types, type_face), look_up(tables.terrain, terrain_face)
    return RolledPoint(
        name=name,
        type=point_type.name,
        kind=look_up(point_type.kinds, kind_face).name,
        reason=look_up(point_type.reasons, reason_face).name,
        terrain=terrain.name,
        cover=terrain.cover,
        aim="capture" if invader else look_up(tables.aims, last_face).name,
        role=None if not invader else Role.SPACEPORT if last_face == 1 else Role.OBJECTIVE,
        rolls=(type_face, kind_face, reason_face, terrain_face, last_face),
    )


def _landing_zone(tables: Tables, roll: Roll, name: str) -> RolledPoint:
    terrain = look_up(tables.terrain, face := roll(100))
    role, reason = Role.LANDING_ZONE, "can be the beachhead"
    return RolledPoint(name, "military", role, reason, terrain.name, terrain.cover, "capture", role, (face,))
