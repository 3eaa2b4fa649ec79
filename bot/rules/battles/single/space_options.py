"""The options of /battle fleet and /battle starbase, and the two forces that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.battles.common import ATTACKER, DEFENDER, Modifier, ruling
from bot.rules.battles.fleet import Force
from bot.rules.battles.ships import BASE_TECH, BEST_TECH, FULL_FLEET, fleet_modifiers
from bot.rules.battles.single.matchup import ROLES, SIDES, TITLES, Who, about, applies
from bot.rules.battles.single.muster import onlookers, space_force
from bot.rules.battles.single.reading import TypedForce, read_force
from bot.rules.battles.starbase import TORPEDOES
from bot.rules.errors import Refusal

Spies = Literal["before the war", "during the war"]
NO_SPIES = "A recaptured base has no spies."
_GOVERNMENT = tuple(each._replace(reason="a Government commander") for each in fleet_modifiers(veteran=True))


@dataclass(frozen=True)
class SpaceOptions:
    """These are the options of a battle in space. Each pair is the attacker's, then the defender's."""

    forces: tuple[str, str]
    at_a_starbase: bool = False
    government: Who | None = None
    veteran: Who | None = None
    tech: tuple[int, int] = (BASE_TECH, BASE_TECH)
    stealth: Who | None = None
    sensors_upgraded: bool = False
    hunts: tuple[int, int] = (0, 0)
    hunt_ships: int | None = None
    attacked_early: bool = False
    orbital_craft: Who | None = None
    deep_space: bool = False
    tactics: Who | None = None
    no_surrender: Who | None = None
    modifiers: tuple[int, int] = (0, 0)
    withdraws: tuple[int | None, int | None] = (None, None)
    damage: int = 0
    torpedoes: int = TORPEDOES
    spies: Spies | None = None
    recaptured: bool = False
    spare_base: bool = False


def line_up(options: SpaceOptions) -> tuple[tuple[Force, Force], tuple[str, ...]]:
    """Return the two forces, and notes on whatever was given that makes no difference."""
    typed, forces = [], []
    for side in SIDES:
        with about(side):
            typed.append(read_force(options.forces[side]))
            forces.append(_force(options, typed[side], side))
    _require_sense(options, *forces)
    notes = [note for side in SIDES for note in _side_notes(options, typed[side], forces[side], side)]
    return (forces[ATTACKER], forces[DEFENDER]), (*notes, *_notes(options, typed, forces))


def is_fixed(force: Force) -> bool:
    return bool(force.bases or force.cannon or force.platforms)


def is_mobile(force: Force) -> bool:
    return bool(force.ships or force.fighters)


def _force(options: SpaceOptions, typed: TypedForce, side: int) -> Force:
    force, government = space_force(typed), typed.government or applies(options.government, side)
    if government and typed.rebel:
        raise Refusal("It is typed as a rebel force, but the government option makes it the Government's.")
    if government and (options.tech[side] > BASE_TECH or applies(options.stealth, side) or options.hunts[side]):
        raise Refusal(
            "It is the Government's, and only rebels gain from tech, stealth or hunting fleets. "
            f'Add "rebel" to the force, or use {ROLES[side]}_modifier.'
        )
    return replace(
        force,
        modifiers=_modifiers(options, force, side, government=government) if is_mobile(force) else (),
        fixed_modifier=options.modifiers[side],
        bases=tuple(replace(base, damage=options.damage, torpedoes=options.torpedoes) for base in force.bases),
        bases_silenced=options.spies == "before the war" and not options.recaptured and bool(force.bases),
        tactics=applies(options.tactics, side),
        retakes_bases=government,
        spares_bases=options.spare_base and side == ATTACKER and not government,
        withdraws_at=options.withdraws[side],
        surrenders=not applies(options.no_surrender, side),
    )


def _modifiers(options: SpaceOptions, force: Force, side: int, *, government: bool) -> tuple[Modifier, ...]:
    earned = fleet_modifiers(
        veteran=applies(options.veteran, side) and not government,
        tech=options.tech[side],
        stealth=applies(options.stealth, side),
        sensors_upgraded=options.sensors_upgraded,
        hunting_fleets=options.hunts[side] if _hunters(options, force) >= FULL_FLEET else 0,
        attacked_early=options.attacked_early,
        away_from_planet=applies(options.orbital_craft, side),
    )
    return (_GOVERNMENT if government else ()) + earned + ruling(options.modifiers[side])


def _hunters(options: SpaceOptions, force: Force) -> int:
    return force.ships.count + force.fighters if options.hunt_ships is None else options.hunt_ships


def _require_sense(options: SpaceOptions, attacker: Force, defender: Force) -> None:
    if is_fixed(attacker):
        raise Refusal("Starbases, ion cannon and orbital platforms cannot move, so only the defender can have them.")
    if options.at_a_starbase and not defender.bases:
        raise Refusal('The defender has no starbase. Add "starbase" to it, or use /battle fleet.')
    if options.deep_space and is_fixed(defender):
        raise Refusal("Starbases, ion cannon and orbital platforms are at a planet, so this cannot be in deep space.")
    if defender.withdraws_at and is_fixed(defender):
        raise Refusal("Fixed defences cannot withdraw. Fight the ships alone first, then use /battle starbase.")
    if attacker.spares_bases and not (is_mobile(defender) or defender.cannon or defender.platforms):
        raise Refusal("With the starbase spared, there is nothing to fight. Use /battle boarding.")


def _side_notes(options: SpaceOptions, typed: TypedForce, force: Force, side: int) -> Iterator[str]:
    notes, hunters = list(onlookers(typed)), _hunters(options, force)
    if typed.states_skill:
        notes.append("skill does not count for ships")
    if not is_mobile(force):
        named = (options.veteran, options.stealth, options.orbital_craft)
        if any(applies(who, side) for who in named) or options.hunts[side] or options.tech[side] > BASE_TECH:
            notes.append(f"it has no ships, and only {ROLES[side]}_modifier changes the fire of fixed defences")
    elif options.hunts[side] and options.attacked_early:
        notes.append("the early attack cost it the bonus for hunting fleets")
    elif options.hunts[side] and hunters < FULL_FLEET:
        notes.append(f"hunting fleets count only if {FULL_FLEET} ships beat them, not {hunters}. See hunt_ships")
    if options.tech[side] > BEST_TECH:
        notes.append(f"tech adds nothing past level {BEST_TECH}")
    if force.retakes_bases and applies(options.veteran, side):
        notes.append("a Government commander already has the veteran's +4")
    return (f"{TITLES[side]}: {note}." for note in notes)


def _notes(options: SpaceOptions, typed: Sequence[TypedForce], forces: Sequence[Force]) -> Iterator[str]:
    unclaimed = any(each.has_plain_fleet and not each.rebel for each in typed)
    if unclaimed and not any(force.retakes_bases for force in forces):
        yield 'A plain "fleet" has no +4. For that, write "Government fleet".'
    if options.tactics and not options.deep_space:
        yield "Tactics count only in deep space."
    if options.deep_space and not options.tactics:
        yield "Neither side uses tactics, so nobody has the initiative."
    if options.sensors_upgraded and not options.stealth:
        yield "Upgraded sensors count only against stealth."
    if (options.attacked_early or options.hunt_ships is not None) and not any(options.hunts):
        yield "No hunting fleets were given, so there is no bonus for them to keep or lose."
    if options.spies and options.recaptured:
        yield NO_SPIES
    elif options.spies == "during the war":
        yield "In wartime spies cannot silence the weapons. They can let boarders in: see /battle boarding."
