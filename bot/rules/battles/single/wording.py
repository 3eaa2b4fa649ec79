"""Putting forces into words, much as they are typed, and describing the state of a starbase."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.battles.boarding import MARINES_A_MEMBER
from bot.rules.battles.fleet import Force, Left
from bot.rules.battles.log import members_in_words
from bot.rules.battles.ships import Ships
from bot.rules.battles.single.limits import SKILL
from bot.rules.battles.single.matchup import Fact
from bot.rules.battles.starbase import Starbase
from bot.rules.battles.troops import THREAT, Member
from bot.rules.text import counted, listed

PROMOTION = f"The victors gain a skill level, up to {SKILL}."


def _within_limits(members: Sequence[Member]) -> list[Member]:
    """Hold promoted victors to the highest skill, so that they can be typed into their next battle."""
    return [replace(member, skill=min(member.skill, SKILL)) for member in members]


def troops_text(members: Sequence[Member]) -> str:
    members = _within_limits(members)
    if len({member.skill for member in members}) == 1:
        return f"{members_in_words(members)}, skill {members[0].skill}"
    groups = Counter(Member(member.arm, member.skill) for member in members)
    in_order = sorted(groups, key=lambda member: (-THREAT[member.arm], -member.skill))
    return ", ".join(f"{members_in_words([each] * groups[each])} skill {each.skill}" for each in in_order) or "nobody"


def marines_text(members: Sequence[Member]) -> str:
    skills = sorted(Counter(member.skill for member in _within_limits(members)).items(), reverse=True)
    return ", ".join(f"{count * MARINES_A_MEMBER:,} marines skill {skill}" for skill, count in skills) or "nobody"


def _ships_text(ships: Ships) -> str:
    sizes = ((ships.heavy, "heavy"), (ships.medium, "medium"), (ships.light, "light"))
    present = [(count, size) for count, size in sizes if count]
    return ", ".join(counted(n, f"{size} cruiser") if len(present) == 1 else f"{n:,} {size}" for n, size in present)


def space_text(force: Force | Left) -> str:
    capital = sum(base.capital for base in force.bases)
    parts = (
        (force.ships.count, _ships_text(force.ships)),
        (force.fighters, f"fighters worth {counted(force.fighters, 'cruiser')}"),
        (len(force.bases) - capital, counted(len(force.bases) - capital, "starbase")),
        (capital, counted(capital, "capital starbase")),
        (force.cannon, f"{force.cannon} ion cannon"),
        (force.platforms, counted(force.platforms, "orbital platform")),
    )
    return ", ".join(text for count, text in parts if count) or "nothing"


def damage_text(base: Starbase) -> str:
    return f"{base.damage:,} points ({base.percent}%)"


def base_facts(base: Starbase, label: str) -> Iterator[Fact]:
    torpedoes = f"{base.torpedoes} {'torpedo' if base.torpedoes == 1 else 'torpedoes'} left"
    yield Fact(label, f"{damage_text(base)} of damage, {torpedoes}" if base.damage else f"undamaged, {torpedoes}")
    if not base.percent:
        return
    kinds = zip(base.wrecked, ("heavy gun", "light gun", "launcher"), strict=True)
    yield Fact("Wrecked", listed(counted(count, kind) for count, kind in kinds if count) or "no weapons")
    yield Fact("Explosion chance", f"{base.explosion_chance}% a round" if base.explosion_chance else "none")
    structure, weapons = base.repair_weeks
    yield Fact("Repair", f"structure {counted(structure, 'week')}, weapons {counted(weapons, 'week')}")
