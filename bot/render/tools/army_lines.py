"""The lines of an army's sheet. A dagger marks a house rule."""

from collections.abc import Iterator, Sequence

from bot.render.core.markup import bold, escape
from bot.rules.forces.formations import Cost
from bot.rules.forces.officers import Officer, Rank
from bot.rules.forces.sheet import Allowance, Costing, UnitLine
from bot.rules.forces.worlds import Input, World
from bot.rules.tables import ElementType
from bot.rules.text import counted, listed

_ARMY_TABLES = ("elements", "worlds", "service", "tech_levels", "skills", "field_armies", "abilities")


def house_rules(replaced: Sequence[str]) -> list[str]:
    notes = ["-# † House rule, as are most elements' figures and what a division or force is made of."]
    if own := [name.replace("_", " ") for name in replaced if name in _ARMY_TABLES]:
        notes.append(f"-# This server's house tables: {listed(own)}.")
    return notes


def _signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−") if modifier else "0"


def world(rolled: World, sheet: Costing) -> Iterator[str]:
    def how(key: Input, mark: str = "") -> str:
        return f"-# {escape(rolled.working[key])}{mark}" if key in rolled.working else "-# given"

    yield f"**Population** {rolled.population:,}"
    yield how("population")
    yield f"**In service** {rolled.service_percent}%: {rolled.personnel:,} personnel"
    yield how("service_percent")
    yield f"**Tech level** {rolled.tech_level}"
    yield how("tech_level", "†")
    yield f"**Command** {rolled.command_skill}: Leadership {_signed(rolled.leadership)}"
    yield how("command_skill", "†")
    yield f"**Unit skill** {rolled.unit_skill}: Tactics {_signed(rolled.tactics)}, {escape(rolled.troops)}"
    yield how("unit_skill", "†")
    yield f"**Most units** {rolled.max_units}"
    yield _most_units(sheet)
    yield "### Field army†"
    if not sheet.units:
        yield "There are too few in service to fill a regiment."
        return
    first = sheet.units[0]
    yield f"**{counted(len(sheet.units), str(first.echelon))}**{', each' if sheet.units[1:] else ''} of:"
    yield escape(", ".join(f"{count} {name}" for name, count in first.elements))
    yield from totals(sheet)


def _most_units(sheet: Costing) -> str:
    terms = "".join(f" {'−' if term < 0 else '+'} {abs(term)}" for term in (sheet.leadership, sheet.tactics))
    exact = round((sheet.tech_level + sheet.leadership + sheet.tactics) * sheet.professionalism, 6)
    figures = f"({sheet.tech_level}{terms}) × {sheet.professionalism:g}"
    working = f"-# At most (tech + Leadership + Tactics) × professionalism: {figures}"
    if exact <= 0:
        return f"{working}, but at least 1†"
    if exact == sheet.most_units:
        return working
    return f"{working}, rounded up{'' if sheet.professionalism in (0.5, 0.75) else '†'}"


def leader(sheet: Costing) -> Iterator[str]:
    command = f" (Command {sheet.command_skill})" if sheet.command_skill else ""
    skill = f" (Unit skill {sheet.unit_skill})" if sheet.unit_skill else ""
    yield f"**Tech level** {sheet.tech_level} · {escape(sheet.troops)} troops"
    yield f"**Leadership** {_signed(sheet.leadership)}{command}"
    yield f"**Tactics** {_signed(sheet.tactics)}{skill}"


def limits(sheet: Costing, allowed: Allowance) -> Iterator[str]:
    more = f" ({allowed.units} allowed)" if allowed.units > sheet.most_units else ""
    yield f"**Units** {len(sheet.units)} of {sheet.most_units}{more}"
    yield _most_units(sheet)
    if sheet.budget:
        left = max(sheet.budget, allowed.price) - sheet.cost.price
        more = f" ({allowed.price:,} allowed)" if allowed.price > sheet.budget else ""
        yield f"**Budget** {sheet.budget:,} RP{more}, {abs(left):,} {'over' if left < 0 else 'left'}"
    for excess in sheet.excesses(allowed):
        yield f"⚠️ It has {escape(excess)}. To field it, cut it back or ask a moderator for `/army allow`."


def cost(total: Cost) -> Iterator[str]:
    yield f"**Troops** {total.people:,}"
    yield f"**Price** {total.price:,} RP · **Upkeep** {total.upkeep:,} RP a year"
    yield f"**Time to form** {counted(total.months, 'month')}†"


def totals(sheet: Costing) -> Iterator[str]:
    if sheet.units:
        yield from cost(sheet.cost)
    if sheet.personnel is not None:
        spare = sheet.personnel - sheet.cost.people
        yield f"**Personnel** {abs(spare):,} {'short' if spare < 0 else 'left in the pool'}†"


def kind_of(line: UnitLine) -> str:
    return f"{line.corps.title()} {line.echelon or 'unit'}"


def unit(line: UnitLine) -> Iterator[str]:
    yield f"{bold(line.name)} · {line.cost.price:,} RP"
    yield f"-# {kind_of(line)}, {line.cost.people:,} troops"
    if line.abilities or line.officer_name:
        yield f"-# {commander(line.rank, line.abilities, line.officer_name)}"


def forces(sheet: Costing) -> Iterator[str]:
    if sheet.forces:
        yield "### Forces"
    for force in sheet.forces:
        yield f"{bold(force.name)} · {escape(listed(force.divisions))}"
        general = commander(Rank.LIEUTENANT_GENERAL, force.abilities, force.officer_name)
        yield f"-# {general}. Rides with {escape(force.rides_with)}†"


def commander(rank: Rank | None, abilities: Sequence[str], name: str) -> str:
    if rank is None:
        return f"Led by {escape(name)}"
    who = f"{escape(name)}, {rank.in_full}" if name else rank.in_full
    return f"{who}: {escape('; '.join(abilities)) or 'not rolled'}"


def officer_rolls(name: str, officer: Officer) -> str:
    """List an officer's rolls in order. Those that bought nothing are in brackets."""
    rolls = [
        f"({each.face})" if each.passed_over else f"{each.face} {escape(each.ability.name)}"
        for each in officer.attempts
    ]
    return f"-# {escape(name)}, d100: {', '.join(rolls)}"


def values(element: ElementType) -> str:
    die = f"d{element.df}" if element.df else "0"
    return f"{element.price:,} RP · GA {element.ga}, AA {element.aa}, DV {element.dv}, DF {die}, ATR {element.atr}"
