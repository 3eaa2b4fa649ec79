"""A fight in words: its forces, and every roll in the order drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.rules.battles import fleet, skirmish
from bot.rules.battles.boarding import MINUTES_A_ROUND, Boarding, Fate
from bot.rules.battles.common import Initiative, Modifier, total
from bot.rules.battles.quick import QuickBattle
from bot.rules.battles.ships import Ships
from bot.rules.battles.troops import THREAT, Arm, Effect, Member
from bot.rules.text import counted, listed

Names = Sequence[str]
"""The names of the two sides, with the attacker's first."""


def ships_in_words(ships: Ships) -> str:
    sizes = [f"{count} {size}" for size, count in (("heavy", ships.heavy), ("medium", ships.medium)) if count]
    return counted(ships.count, "ship") + (f" ({', '.join(sizes)})" if sizes else "")


def members_in_words(members: Iterable[Member]) -> str:
    counts = Counter(member.arm for member in members)
    plural = (
        f"{counts[arm]} {arm}" if arm in (Arm.INFANTRY, Arm.ARTILLERY) else counted(counts[arm], arm)
        for arm in sorted(counts, key=lambda arm: -THREAT[arm])
    )
    return listed(plural) or "nobody"


def force_in_words(force: fleet.Force | fleet.Left) -> str:
    whole = sum(not base.percent for base in force.bases)
    parts = []
    if force.ships:
        parts.append(ships_in_words(force.ships))
    if force.fighters:
        parts.append(f"fighters worth {counted(force.fighters, 'cruiser')}")
    if whole:
        parts.append("a starbase" if whole == 1 else counted(whole, "starbase"))
    parts += [f"a starbase {base.percent}% damaged" for base in force.bases if base.percent]
    if force.cannon:
        parts.append(f"{force.cannon} ion cannon")
    if force.platforms:
        parts.append(counted(force.platforms, "orbital platform"))
    return listed(parts) or "nothing"


def modifiers_in_words(modifiers: tuple[Modifier, ...]) -> str:
    if not modifiers:
        return "no modifier"
    if len(modifiers) == 1:
        return f"{total(modifiers):+} for {modifiers[0].reason}"
    return f"{total(modifiers):+} ({', '.join(f'{value:+} {reason}' for reason, value in modifiers)})"


def _dice(rolls: Iterable[int]) -> str:
    return " ".join(map(str, rolls))


def _initiative(initiative: Initiative, names: Names) -> str:
    rolled = (
        f"{name} {roll}" + (f", asleep -3 = {result}" if asleep else "")
        for name, roll, result, asleep in zip(
            names, initiative.rolls, initiative.results, initiative.asleep, strict=True
        )
    )
    lasts = "all battle" if initiative.rounds is None else counted(initiative.rounds, "round")
    holder = "A tie" if initiative.holder is None else f"{names[initiative.holder]}, for {lasts}"
    return f"  Initiative, d6: {'; '.join(rolled)}. {holder}."


def quick_log(battle: QuickBattle, names: Names) -> Iterator[str]:
    yield from (f"{name}: {modifiers_in_words(own)}" for name, own in zip(names, battle.sides, strict=True))
    for number, rolls in enumerate(battle.rolls, 1):
        rolled = (
            f"{name} {roll} {total(own):+} = {roll + total(own)}"
            for name, roll, own in zip(names, rolls, battle.sides, strict=True)
        )
        again = " A tie, so again." if number < len(battle.rolls) else ""
        yield f"d6: {'; '.join(rolled)}.{again}"


def skirmish_log(fight: skirmish.Skirmish, names: Names) -> Iterator[str]:
    for name, side in zip(names, fight.sides, strict=True):
        skills = listed(str(skill) for skill in sorted({member.skill for member in side.members}))
        asleep = ", caught asleep" if side.asleep else ""
        yield f"{name}: {members_in_words(side.members)}, skill {skills}, {modifiers_in_words(side.modifiers)}{asleep}"
    for number, each in enumerate(fight.rounds, 1):
        yield f"Round {number}"
        if each.initiative:
            yield _initiative(each.initiative, names)
        for firing, shots in each.volleys:
            if shots:
                yield f"  {names[firing]}, d10 each:"
                yield from (f"    {_shot(shot)}" for shot in shots)
        left = (f"{name} {members_in_words(own)}" for name, own in zip(names, each.left, strict=True))
        yield f"  Left: {'; '.join(left)}"


def _shot(shot: skirmish.Shot) -> str:
    result = str(shot.effect)
    if shot.effect is not Effect.MISS and shot.target.arm is not Arm.INFANTRY:
        result += ", which disables it" if shot.puts_out else ", which does not disable it"
    elif shot.effect is Effect.WOUND and shot.puts_out:
        result = "wounds again, which kills"
    total_roll = f"{shot.natural} {shot.modifier:+} = {shot.natural + shot.modifier}"
    return f"{shot.firer.arm} at {shot.target.arm} #{shot.place}: {total_roll}, {result}"


def fleet_log(battle: fleet.FleetBattle, names: Names) -> Iterator[str]:
    for name, force in zip(names, battle.sides, strict=True):
        modifiers = f", {modifiers_in_words(force.modifiers)}" if force.ships or force.fighters else ""
        silenced = ". Spies have silenced its starbase" if force.bases_silenced and force.bases else ""
        yield f"{name}: {force_in_words(force)}{modifiers}{silenced}"
    for number, each in enumerate(battle.rounds, 1):
        yield f"Round {number}"
        if each.initiative:
            line = _initiative(each.initiative, names)
            if each.initiative.holder is not None and each.first is None:
                line += " It uses no tactics, so fire is simultaneous."
            yield line
        yield from _volleys(each, battle, names)
        for check in each.checks:
            base, result = check.base, "it explodes" if check.explodes else "it holds"
            yield f"  Starbase at {base.damage:,} points, {base.explosion_chance}% risk. d100: {check.roll}, {result}"
        yield from (f"  {names[side]}: outnumbered 4:1, so the fleet surrenders" for side in each.surrendered)
        left = (f"{name} {force_in_words(own)}" for name, own in zip(names, each.left, strict=True))
        yield f"  Left: {'; '.join(left)}"


def _volleys(each: fleet.Round, battle: fleet.FleetBattle, names: Names) -> Iterator[str]:
    damage = []
    for volley in each.volleys:
        name, modifier = names[volley.side], total(battle.sides[volley.side].modifiers)
        if volley.rolls:
            yield f"  {name}, d10 a hull at {modifier:+}: {_dice(volley.rolls)}"
        if volley.fixed_rolls:
            fixed = battle.sides[volley.side].fixed_modifier
            yield f"  {name}, d10 each from fixed defences at {fixed:+}: {_dice(volley.fixed_rolls)}"
        cannon = f", and ion cannon destroy {counted(volley.cannon_kills, 'ship')}" if volley.cannon_kills else ""
        if volley.rolls or volley.fixed_rolls or cannon:
            yield f"    {counted(volley.hits, 'hit')}{cannon}"
        if volley.base_hits:
            damage.append(
                f"  Hits on a starbase, 2d10 x 1,000 each: {' '.join(f'{a}+{b}' for a, b in volley.base_hits)}"
            )
        # In simultaneous fire both sides roll to hit before either rolls its damage.
        if each.first is not None or volley is each.volleys[-1]:
            yield from damage
            damage = []


def boarding_log(boarding: Boarding, names: Names) -> Iterator[str]:
    plan = boarding.plan
    yield f"The boarders {'go straight for the control center' if plan.straight else 'sweep the whole base'}."
    if plan.spies:
        yield "Spies let them in, unopposed by the guns."
    else:
        lost = counted(boarding.shot_down, "member")
        yield f"They cross under the guns, d10 each: {_dice(boarding.gun_rolls) or 'none is left'}. {lost} lost."
    if boarding.fight:
        yield f"A member is 10 marines, and a round is {MINUTES_A_ROUND} minutes."
        yield from skirmish_log(boarding.fight, names)
    if boarding.tries:
        yield f"Technicians, d10 at or under {plan.technicians_skill} each five minutes: {_dice(boarding.tries)}"
    elif not plan.command_crew and boarding.fate is Fate.BLOWN_UP:
        yield "No command crew was sent, so nobody can stop the self-destruct."
    yield f"After {boarding.minutes} minutes: {boarding.fate}."
