"""Commanders, and the abilities that they buy with their skill points."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.forces.formations import Corps, Echelon
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up
from bot.rules.tables.schema import Ability
from bot.rules.text import choose, clean_name, counted, fold


class Rank(StrEnum):
    COLONEL = "colonel"
    BRIGADIER = "brigadier"
    MAJOR_GENERAL = "major-general"
    LIEUTENANT_GENERAL = "lieutenant-general"

    @property
    def points(self) -> int:
        return list(Rank).index(self) + 1

    @property
    def in_full(self) -> str:
        return "Brigadier General" if self is Rank.BRIGADIER else self.replace("-", " ").title()

    @property
    def echelon(self) -> Echelon:
        """Return the echelon that gets the officer's abilities.

        A Lieutenant General's go to the division he rides with.
        """
        return next((echelon for echelon, rank in COMMANDERS.items() if rank is self), Echelon.DIVISION)


COMMANDERS: dict[Echelon, Rank] = {
    Echelon.REGIMENT: Rank.COLONEL,
    Echelon.BRIGADE: Rank.BRIGADIER,
    Echelon.DIVISION: Rank.MAJOR_GENERAL,
}


@dataclass(frozen=True)
class Attempt:
    face: int
    ability: Ability
    passed_over: str | None
    """Why the officer rolled again, or None if he bought it."""


@dataclass(frozen=True)
class Officer:
    rank: Rank
    attempts: tuple[Attempt, ...]

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return tuple(attempt.ability for attempt in self.attempts if attempt.passed_over is None)


def officer_name(typed: str) -> str:
    """Read an officer's name. It is empty if the name is to be taken away."""
    return "" if fold(typed) == "none" else clean_name(typed)


def roll_officer(rank: Rank, corps: Corps, echelon: Echelon, tables: Tables, roll: Roll) -> Officer:
    attempts: list[Attempt] = []
    bought: list[Ability] = []
    while sum(ability.cost for ability in bought) < rank.points:
        face = roll(100)
        ability = look_up(tables.abilities, face)
        obstacle = _obstacle(ability, bought, rank, corps, echelon)
        attempts.append(Attempt(face, ability, obstacle))
        if obstacle is None:
            bought.append(ability)
    return Officer(rank, tuple(attempts))


def chosen_abilities(
    names: Sequence[str], rank: Rank, corps: Corps, echelon: Echelon, tables: Tables
) -> tuple[Ability, ...]:
    """Return the named abilities, or refuse them if this officer could not have rolled them."""
    known = {ability.name: ability for ability in tables.abilities}
    bought: list[Ability] = []
    for name in names:
        ability = known[choose(name, known, "ability")]
        if obstacle := _obstacle(ability, bought, rank, corps, echelon):
            who = f"A {rank.in_full}, with {counted(rank.points, 'skill point')},"
            raise Refusal(f"{who} cannot take {ability.name}: {obstacle}.")
        bought.append(ability)
    return tuple(bought)


def _obstacle(ability: Ability, bought: Sequence[Ability], rank: Rank, corps: Corps, echelon: Echelon) -> str | None:
    left = rank.points - sum(each.cost for each in bought)
    if ability.cost > left:
        return f"costs {ability.cost}, with {left} left"
    if ability.planetary and rank is not Rank.LIEUTENANT_GENERAL:
        return "for Lieutenant Generals only"
    is_large = echelon in (Echelon.BRIGADE, Echelon.DIVISION)
    if ability.effect in ("invasion specialist", "seasoned marine") and not is_large:
        return "for brigades and larger"
    if ability.effect == "seasoned marine" and corps is not Corps.REGULAR:
        return "for Regular units only"
    if ability.effect in ("peacekeeper", "seasoned marine") and any(each.effect == ability.effect for each in bought):
        return "already has it"
    return None
