"""A side's money as its player needs to see it: what it has, what its orders would spend, and what could go wrong."""

from collections.abc import Iterator, Sequence

from bot.rules.ground import economy
from bot.rules.ground.economy import BUILD
from bot.rules.ground.legal import Verb, with_defaults
from bot.rules.ground.parts import Build, Unit
from bot.rules.ground.war import War
from bot.rules.ground.wording import coded, design, tallied
from bot.rules.kind import Orders, Row, Section
from bot.rules.text import counted


def build_row(war: War, side: int) -> Row:
    return Row(BUILD, "New unit", f"{war.sides[side].treasury:,} RP to spend", optional=True)


def treasury(war: War, index: int) -> Section:
    """Give a side's accounts, what it is forming, and what each of its units could buy back."""
    side, units, forming = war.sides[index], war.units_of(index), economy.builds_of(war, index)
    facts = [f"Each turn: income {economy.income(war, index):,}, upkeep {economy.upkeep(war, units):,}."]
    if side.pool_binds:
        recruits = economy.recruits(war, index)
        more = f", and {recruits:,} more a turn" if recruits else ""
        facts.append(f"Pool: {side.pool:,} people{more}.")
    if side.most_units is not None:
        facts.append(f"Units: {len(units) + len(forming)} of at most {side.most_units}.")
    if war.turn == 1:
        facts.append("You can start one new unit a turn.")
    rows = [
        Row("", "Forming", f"{design(build)} at {war.points[build.point].name}, {when_ready(war, build)}")
        for build in forming
    ]
    refits: dict[str, list[Unit]] = {}
    for unit in units if not war.is_cut_off(index) else ():
        if bought := economy.refit_for(war, unit, side):
            refits.setdefault(purchase(war, bought), []).append(unit)
    if refits:
        rows.append(Row("", "Recover buys back", "; ".join(f"{coded(each)}: {what}" for what, each in refits.items())))
    return Section(f"Treasury: {side.treasury:,} RP", " ".join(facts), tuple(rows))


def purchase(war: War, elements: Sequence[str]) -> str:
    return f"{tallied(elements)} for {economy.cost(war, elements).price:,} RP"


def is_too_late(war: War, build: Build) -> bool:
    return 0 < war.turn_limit < war.turn + build.turns_left


def when_ready(war: War, build: Build) -> str:
    return "too late to fight" if is_too_late(war, build) else f"ready for turn {war.turn + build.turns_left}"


def terms(war: War, build: Build) -> str:
    return f"{economy.cost(war, build.make_up).price:,} RP, {when_ready(war, build)}"


def warnings(war: War, index: int, given: Orders) -> Iterator[str]:
    """Spend as the turn will, the build first and then each refit, and say what the money would not cover."""
    orders, side, units = with_defaults(war, index, given), war.sides[index], war.units_of(index)
    if build := economy.build_of(war, index, orders[BUILD]):
        side = economy.paying(war, side, build.make_up)
        if is_too_late(war, build):
            yield (
                f"Your new unit takes {counted(build.turns_left, 'turn')} to form, and the war ends after turn "
                f'{war.turn_limit}, so it would never fight. To keep the money, say "build nothing".'
            )
    for unit in (unit for unit in units if orders[unit.code].verb == Verb.RECOVER):
        bought = economy.refit_for(war, unit, side)
        if bought != economy.refit_for(war, unit, war.sides[index]):
            what = f"only {purchase(war, bought)}" if bought else "nothing"
            yield f"{unit.name} would buy back {what}: a build is paid first, and then refits in code order."
        side = economy.paying(war, side, bought)
    funds, upkeep = side.treasury + economy.income(war, index), economy.upkeep(war, units)
    if upkeep > funds:
        yield (
            f"That leaves {funds:,} RP, income included, for an upkeep of {upkeep:,}. "
            "Your dearest units would go unpaid, and lose readiness."
        )
