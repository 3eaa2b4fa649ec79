"""Turning a typed force into what one kind of battle needs: members, marines, or ships and fixed defences."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.rules.battles.boarding import MARINES_A_MEMBER
from bot.rules.battles.fleet import Force
from bot.rules.battles.ships import Ships, cruisers_worth
from bot.rules.battles.single import limits
from bot.rules.battles.single.names import Piece, Unit
from bot.rules.battles.single.reading import Group, TypedForce
from bot.rules.battles.starbase import Starbase
from bot.rules.battles.troops import Arm, Member
from bot.rules.errors import Refusal
from bot.rules.text import counted, listed, quoted

HEADS = (Piece.TROOPS, Piece.MARINES)
"""These are counted man by man, not in members."""
BASES = (Piece.STARBASE, Piece.CAPITAL_BASE)
_TROOPS_A_MEMBER = 100
_IN_SPACE = tuple(piece for piece in Piece if piece not in HEADS)


def allow_only(force: TypedForce, units: Collection[Unit], why: str) -> None:
    if stray := next((group.unit for group in force.groups if group.unit not in units), None):
        raise Refusal(f"This battle has no place for {quoted(stray)}. {why}")


def ground_members(force: TypedForce, skill: int | None) -> tuple[Member, ...]:
    allow_only(force, (*Arm, *HEADS), f"A skirmish takes {listed(reversed(Arm))}.")
    return _members(force, _TROOPS_A_MEMBER, skill)


def marines(force: TypedForce, skill: int | None) -> tuple[Member, ...]:
    """Return the force's marines as members, and leave out anything else that it has."""
    heads = tuple(group for group in force.groups if group.unit in HEADS)
    return _members(replace(force, groups=heads), MARINES_A_MEMBER, skill)


def _members(force: TypedForce, heads_a_member: int, skill: int | None) -> tuple[Member, ...]:
    counts = [_count(group, heads_a_member) for group in force.groups]
    if sum(counts) > limits.MEMBERS:
        raise Refusal(
            f"A side can have at most {limits.MEMBERS} members, and this has {sum(counts):,}. "
            f"One member is {heads_a_member} {'marines' if heads_a_member == MARINES_A_MEMBER else 'troops'}."
        )
    return tuple(
        Member(
            group.unit if isinstance(group.unit, Arm) else Arm.INFANTRY, group.sure_skill() if skill is None else skill
        )
        for group, count in zip(force.groups, counts, strict=True)
        for _ in range(count)
    )


def _count(group: Group, heads_a_member: int) -> int:
    if group.unit not in HEADS:
        return group.count
    whole, spare = divmod(group.count, heads_a_member)
    if spare:
        round_numbers = (f"{count * heads_a_member:,}" for count in (whole, whole + 1) if count)
        in_members = ' To count in members, write "infantry".' if heads_a_member == _TROOPS_A_MEMBER else ""
        raise Refusal(
            f"One member is {heads_a_member} {group.unit}, and {group.count:,} does not divide by that. "
            f"Try {listed(round_numbers, 'or')}.{in_members}"
        )
    return whole


def space_force(force: TypedForce) -> Force:
    allow_only(force, _IN_SPACE, "It takes ships, fighters, carriers, starbases, ion cannon and orbital platforms.")
    ships = Ships(force.count(Piece.HEAVY), force.count(Piece.MEDIUM), force.count(Piece.LIGHT))
    fighters = cruisers_worth(*map(force.count, (Piece.FIGHTER, Piece.STEALTH_FIGHTER, Piece.CARRIER)))
    cannon, platforms = force.count(Piece.CANNON), force.count(Piece.PLATFORM)
    sizes = (
        (ships.hull + fighters, limits.HULL, "hull, where a light cruiser is 1"),
        (force.count(*BASES), limits.BASES, Piece.STARBASE),
        (cannon, limits.CANNON, Piece.CANNON),
        (platforms, limits.PLATFORMS, Piece.PLATFORM),
    )
    for size, most, what in sizes:
        if size > most:
            raise Refusal(f"A side can have at most {most:,} {what}. This has {size:,}.")
    if not any(size for size, _, _ in sizes):
        raise Refusal(f"Nothing in it can fight: {listed(onlookers(force))}.")
    return Force(ships, fighters=fighters, bases=starbases(force), cannon=cannon, platforms=platforms)


def starbases(force: TypedForce) -> tuple[Starbase, ...]:
    return (Starbase(),) * force.count(Piece.STARBASE) + (Starbase(capital=True),) * force.count(Piece.CAPITAL_BASE)


def onlookers(force: TypedForce) -> Iterator[str]:
    """Say which of the things that were typed take no part in the fight."""
    if force.count(Piece.SCOUT):
        yield "scouts do not fight"
    fighters, stealth = force.count(Piece.FIGHTER), force.count(Piece.STEALTH_FIGHTER)
    worth, spare_stealth, spare = cruisers_worth(fighters, stealth), 0, 0
    while spare < fighters and cruisers_worth(fighters - spare - 1, stealth) == worth:
        spare += 1
    while spare_stealth < stealth and cruisers_worth(fighters - spare, stealth - spare_stealth - 1) == worth:
        spare_stealth += 1
    if left_out := spare + spare_stealth:
        yield (
            f"{counted(left_out, 'fighter')} {'stays' if left_out == 1 else 'stay'} out, "
            "as it takes 10 fighters or 5 stealth fighters to make a cruiser"
        )
