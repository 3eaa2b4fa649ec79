"""What the computer builds. Refits come first, as they cost the same and arrive at once."""

from collections.abc import Iterable

from bot.rules.forces.formations import Echelon
from bot.rules.ground import economy, legal
from bot.rules.ground.catalogue import muster_point, plain_infantry
from bot.rules.ground.legal import Verb
from bot.rules.ground.parts import Unit
from bot.rules.ground.war import War
from bot.rules.kind import Order

_REGIMENT = 3
_TURNS_OF_UPKEEP = 3
"""For how many turns it keeps back the upkeep that its income does not cover."""
_LONGEST_VIEW = 12


def choose_build(war: War, side: int, resting: Iterable[Unit], to_come: int) -> Order:
    """Spend what refits and upkeep leave on infantry that will be ready in time to fight."""
    state, units, nothing = war.sides[side], war.units_of(side), Order(economy.BUILD, Verb.WAIT)
    if (point := muster_point(war, side)) is None:
        return nothing
    refits = economy.cost(war, [name for unit in resting for name in economy.refit_for(war, unit, state)])
    shortfall = max(0, economy.upkeep(war, units) - economy.income(war, side))
    funds = state.treasury - refits.price - _TURNS_OF_UPKEEP * shortfall
    # A leader who can command only so many units wastes no place on a small one.
    largest = max((len(unit.make_up) for unit in units), default=0)
    fewest = _REGIMENT if state.most_units is None else max(_REGIMENT, largest // 3)
    options = []
    for name in plain_infantry(war):
        kind = war.element_types[name]
        count = min(funds // max(1, kind.price), economy.MOST_ELEMENTS_BUILT)
        if state.pool_binds:
            count = min(count, (state.pool - refits.people) // max(1, kind.people))
        turns_of_use = min(to_come, _LONGEST_VIEW) + 1 - economy.turns_to_build(war, [name])
        if count >= (fewest if units else 1) and turns_of_use > 0:
            order = economy.build_order(point.code, Echelon.REGIMENT if count == _REGIMENT else None, [name] * count)
            # Elements too weak to hurt anyone are poor value at any price.
            options.append((count * kind.price * turns_of_use * min(kind.ga + kind.df, 6), order))
    best = max(options, key=lambda option: option[0], default=(0, nothing))[1]
    return nothing if legal.objection(war, side, best) else best
