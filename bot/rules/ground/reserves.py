"""Where reserves go once the attacks are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.rules.ground.decision import attacker_modifiers, holder_chance, holder_modifiers
from bot.rules.ground.parts import Unit
from bot.rules.ground.war import War
from bot.rules.kind import Orders


@dataclass
class _Front:
    """An attacked point, at present strengths, against its strongest attacker."""

    war: War
    code: str
    holder: int
    attacker: int
    attacking: int
    holding: int
    defended: bool

    def gain(self, strength: int) -> int:
        return self._chance(self.holding + strength) - self._chance(self.holding)

    def _chance(self, holding: int) -> int:
        sides, cover = self.war.sides, self.war.points[self.code].cover
        return holder_chance(
            holder_modifiers(sides[self.holder], holding, self.attacking, cover, defended=self.defended),
            attacker_modifiers(sides[self.attacker], self.attacking, holding),
        )


def assign_reserves(
    war: War,
    reserves: Sequence[Unit],
    orders: Orders,
    attackers: Mapping[str, Sequence[Unit]],
    defenders: Mapping[str, Sequence[Unit]],
    covering: Mapping[str, str],
) -> dict[str, str]:
    """Return the point that each reserve goes to. `attackers` has each attacked point's first wave, in code order.

    `covering` has each reserve's region.
    """
    fronts: dict[tuple[int, str], dict[str, _Front]] = {}
    for code, wave in attackers.items():
        point, there = war.points[code], defenders.get(code, ())
        if point.holder is not None:
            holding = war.strength(point.garrison) + war.strength_of(there)
            front = _Front(war, code, point.holder, wave[0].side, war.strength_of(wave), holding, bool(there))
            fronts.setdefault((war.team_of(point.holder), point.region), {})[code] = front

    strength = {unit.code: war.strength_of([unit]) for unit in reserves}
    sent: dict[str, str] = {}

    def send(unit: Unit, front: _Front) -> None:
        front.holding += strength[unit.code]
        sent[unit.code] = front.code

    near = {unit.code: fronts.get((war.team_of(unit.side), covering[unit.code]), {}) for unit in reserves}
    needed = [unit for unit in reserves if near[unit.code]]
    for unit in needed:
        own = near[unit.code]
        if first := next((code for code in orders[unit.code].targets if code in own), None):
            send(unit, own[first])
    for unit in sorted(needed, key=lambda unit: -strength[unit.code]):
        if unit.code not in sent:
            send(unit, max(near[unit.code].values(), key=lambda front: front.gain(strength[unit.code])))
    return sent
