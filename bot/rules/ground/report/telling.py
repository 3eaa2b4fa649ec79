"""One battle in words: who brought what, what decided it, and what it cost each side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.ground.battle import Battle, DecisionRoll, Party
from bot.rules.ground.parts import Readiness, Unit
from bot.rules.ground.report.costs import Hits, change, garrison_cost, unit_cost
from bot.rules.ground.war import ORBIT, War, in_rp
from bot.rules.ground.wording import named
from bot.rules.text import capitalised, counted, listed

_MOST_REASONS = 3


class Telling(NamedTuple):
    """A battle's lines at three lengths, so that a turn of many battles still fits in the channel."""

    whole: tuple[str, ...]
    short: tuple[str, ...]
    shortest: tuple[str, ...]


def battle_title(war: War, battle: Battle) -> str:
    if not battle.taken and _is_neutral(war, battle.holder):
        return f"Neutral {battle.point.name} holds out"
    if not battle.taken:
        return f"{war.sides[battle.holder.side].name} holds {battle.point.name}"
    does = "razes" if battle.attacker.razing else "takes"
    return f"{war.sides[battle.attacker.side].name} {does} {battle.point.name}"


def tell(war: War, battle: Battle) -> Telling:
    """Tell a battle. `war` is as the turn began."""
    attacker, holder = battle.attacker, battle.holder
    holding = in_rp(war.strength_of(holder.units) + war.strength(holder.garrison))
    against = _holders(war, holder)
    who = f"{named(attacker.units)} v {against}"
    attacking = war.strength_in_rp(attacker.units)
    forces = f"{_by_side(war, attacker.units)} v {against}: strength {attacking:,} v {holding:,}."
    given = war.modifiers_at(battle.point.code, attacker.sides | holder.sides)
    verdict = " ".join((_verdict(war, battle), *(f"Modifier {each}." for each in given)))
    hits = Hits(battle.shots, battle.hit_at_table or ())
    costs = (line for party in (attacker, holder) for line in _costs(war, battle, party, hits))
    totals = [f"elements lost {battle.losses[0]} v {battle.losses[1]}"]
    if destroyed := [unit for unit in battle.units.values() if not unit.elements]:
        totals.append(f"{named(destroyed)} destroyed")
    return Telling(
        whole=(" ".join((forces, *_circumstances(war, battle))), verdict, *costs),
        short=(forces, verdict, f"Cost: {', '.join(totals)}."),
        shortest=(" · ".join((who, *given, *totals)),),
    )


def _is_neutral(war: War, party: Party) -> bool:
    return war.sides[party.side].is_neutral


def _has_allies(party: Party) -> bool:
    return len(party.sides) > 1


def _party_name(war: War, party: Party) -> str:
    """Name those who fought on one side of a battle: by their team, if more than one side's forces were there."""
    if _is_neutral(war, party):
        return "the neutral garrison"
    return war.team_name(party.side) if _has_allies(party) else war.sides[party.side].name


def _by_side(war: War, units: Sequence[Unit], own: int | None = None) -> str:
    """Name some units with the sides that they belong to. The side `own` goes without saying."""
    return " with ".join(
        f"{war.sides[side].name}'s " * (side != own) + named([unit for unit in units if unit.side == side])
        for side in dict.fromkeys(unit.side for unit in units)
    )


def _holders(war: War, holder: Party) -> str:
    if _is_neutral(war, holder) and holder.garrison:
        return _party_name(war, holder)
    reserves = [unit for unit in holder.units if unit.code in holder.reserves]
    standing = _by_side(war, [unit for unit in holder.units if unit.code not in holder.reserves], holder.side)
    if holder.garrison:
        standing = f"{standing} with the garrison" if standing else "the garrison"
    standing = standing or "nobody"
    return f"{standing}, reinforced by {_by_side(war, reserves, holder.side)}" if reserves else standing


def _circumstances(war: War, battle: Battle) -> Iterator[str]:
    if landing := [unit for unit in battle.attacker.units if unit.at == ORBIT]:
        hindered = {shot.shooter.unit for shot in battle.shots if "landing" in dict(shot.modifier.parts)}
        if units := [unit for unit in landing if unit.code in hindered]:
            yield f"In {named(units)}, all but marines fired weakly as they landed."
        if aloft := sum(len(unit.aloft) for unit in landing):
            yield f"{counted(aloft, 'element')} stayed in orbit for want of lift."
    usual = battle.point.cover
    if battle.cover < usual:
        yield f"Sabotage had removed the cover of {usual}."
    elif battle.cover > usual:
        yield f"Fortifying had raised the cover to {battle.cover}."
    if battle.decision and battle.cover and not battle.holder.defending:
        yield "No unit was on defend, so the cover was halved."
    if battle.taken and _has_allies(battle.attacker) and not battle.attacker.razing:
        yield f"{war.sides[battle.attacker.side].name} brought the most strength, and so gets the point."


def _subject(war: War, party: Party) -> str:
    return capitalised(_party_name(war, party)) if _is_neutral(war, party) else _party_name(war, party)


def _verdict(war: War, battle: Battle) -> str:
    winner = _subject(war, battle.winner)
    if battle.hit_at_table is not None:
        return f"{winner} won at the table."
    if (decision := battle.decision) is None:
        if not battle.holder.units and not battle.holder.garrison:
            return f"{winner} met no resistance."
        return f"{winner} won, as the firing left no {'defender' if battle.taken else 'attacker'} standing."
    rolls = (decision.attacker, decision.holder)
    factors = sorted(_factors(*(rolls if battle.taken else reversed(rolls))), reverse=True)
    against = [f"{name} ({lead:+}{figures})" for lead, name, figures in factors[-1:] if lead < 0]
    reasons = [f"{name} ({lead:+}{figures})" for lead, name, figures in factors if lead > 0]
    del reasons[_MOST_REASONS - len(against) :]
    low, high = sorted((decision.attacker.total, decision.holder.total))
    result = f"{winner} won {high} to {low}" if high > low else f"{winner} won a tie at {high}, as the holder"
    if reasons:
        result += f", on {listed(reasons)}"
    if against:
        result += f", despite {listed(against)}"
    return f"{result}."


def _factors(winner: DecisionRoll, loser: DecisionRoll) -> Iterator[tuple[int, str, str]]:
    """Yield the winner's lead in each part of the decision, with its name and any figures behind it."""

    def lead(*names: str) -> int:
        return sum(winner.modifiers.get(name, 0) - loser.modifiers.get(name, 0) for name in names)

    yield winner.die - loser.die, "the dice", f", rolling {winner.die} to {loser.die}"
    yield lead("strength"), "strength", f", with {in_rp(winner.strength):,} left to {in_rp(loser.strength):,}"
    yield lead("leadership", "tactics"), "leadership and tactics", ""
    yield lead("reconnaissance"), "reconnaissance", ""
    yield lead("moderator"), "the modifier", ""
    ground = [name for name in ("cover", "half cover", "defending") if lead(name)]
    yield lead(*ground), listed(ground), ""


def _costs(war: War, battle: Battle, party: Party, hits: Hits) -> Iterator[str]:
    has_won = party is battle.winner
    lines = []
    for before in party.units:
        after = battle.units[before.code]
        outlived_the_firing = hits.destroyed[before.code] < len(before.elements)
        if not has_won and before.readiness is Readiness.SPENT and outlived_the_firing:
            lines.append(f"{change(war, before, after)}: broke up, as it was beaten while Spent")
            continue
        why_worn = "from its losses" if has_won else "from the defeat"
        cost = unit_cost(war, before, after, hits.damaged[before.code], why_worn)
        if not has_won and after.elements:
            cost = f"{cost or f'{before.name}: unhurt'}, back {'in orbit' if after.at == ORBIT else 'in the rear'}"
        lines += [cost] if cost else []
    if party.garrison:
        lines += garrison_cost(hits) if has_won else [f"Garrison of {len(party.garrison)}: gone with the point"]
    if lines:
        yield from (f"Cost to {_party_name(war, party)}:", *(f"• {line}." for line in lines))
    elif party.units or party.garrison:
        yield f"{_subject(war, party)} lost nothing."
