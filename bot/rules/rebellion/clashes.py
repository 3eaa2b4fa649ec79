"""A fleet battle inside the war: who takes part, who bears the losses, and who gets the disabled ships."""

from collections.abc import Iterator, Sequence

from bot.rules.battles.common import ATTACKER, DEFENDER, Ending, total
from bot.rules.battles.fleet import FleetBattle, Force, fleet_battle
from bot.rules.battles.log import fleet_log, force_in_words
from bot.rules.battles.ships import FULL_FLEET, Ships
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Army, Fleet, Prize, Rebellion, all_ships, altered
from bot.rules.text import counted, listed

WITHDRAW_AT = 50
PRIZE_MONTHS = 2
_MENDED_ONE_IN = 2
TRIPLE_FLEET = 3 * FULL_FLEET
WHO = ("the rebels", "the Government")


def force(war: Rebellion, side: int, place: str, ships: Ships) -> Force:
    if side == GOVERNMENT:
        return Force(ships, war.fleet_modifiers(side, place), retakes_bases=True, withdraws_at=WITHDRAW_AT)
    hold = war.directives.hold
    return Force(
        ships,
        war.fleet_modifiers(side, place),
        tactics=bool(war.outfit.training),
        withdraws_at=None if hold else WITHDRAW_AT,
        surrenders=not hold,
    )


def shares(amount: int, weights: Sequence[int]) -> list[int]:
    """Divide an amount in proportion to the weights, into whole shares that add up exactly."""
    whole, given, so_far, result = sum(weights), 0, 0, []
    for weight in weights:
        so_far += weight
        result.append((amount * so_far // whole if whole else 0) - given)
        given += result[-1]
    return result


def bear_losses(month: Month, fleets: Sequence[Fleet], lost: Ships) -> None:
    """Share the lost ships among the fleets.

    The troops of a fleet that is gone are picked up by any that fought beside it.
    """
    fleets = month.now(fleets)
    sizes = zip(*(fleet.ships.by_size for fleet in fleets), strict=True)
    by_size = [shares(count, weights) for count, weights in zip(lost.by_size, sizes, strict=bool(fleets))]
    after = [
        altered(fleet, ships=fleet.ships - Ships(*own))
        for fleet, own in zip(fleets, zip(*by_size, strict=True), strict=True)
    ]
    adrift = sum((fleet.army for fleet in after if not fleet.ships), Army())
    month.put(*after)
    if adrift and (left := month.now(after)):
        month.put(altered(left[0], army=left[0].army + adrift))
    for was, fleet in zip(fleets, after, strict=True):
        if gone := was.ships - fleet.ships:
            month.ships_lost[fleet.code] = month.ships_lost.get(fleet.code, Ships()) + gone
        if fleet.army and not month.now(after):
            month.troops_lost[fleet.code] = fleet.army.size


def clash(
    month: Month, place: str, what: str, attacker: int, forces: dict[int, Force], *, deep_space: bool = False
) -> FleetBattle:
    """Fight a fleet battle and add it to the place's story.

    `forces` is indexed by the war's sides, but the result by attacker and defender.
    """
    order, story = (attacker, 1 - attacker), month.story(place)
    battle = fleet_battle(forces[attacker], forces[1 - attacker], story.roll, deep_space=deep_space)
    winner = None if battle.winner is None else order[battle.winner]
    names = [month.war.camps[side] for side in order]
    story.tell(f"{what}: {_outcome(battle, order, winner)}", fleet_log, battle, names)
    story.tell(f"The rebels had {_brought(forces[REBELS])}. The Government had {_brought(forces[GOVERNMENT])}.")
    # The line before gives the number of rebel ships too.
    story.gists[story.lines[-1]] = story.lines[-1].replace(counted(forces[REBELS].ships.count, "ship"), "ships", 1)
    month.change(
        rebels_beaten=month.war.rebels_beaten or winner == GOVERNMENT,
        triple_fleets=month.war.triple_fleets or forces[REBELS].ships.count >= TRIPLE_FLEET,
    )
    return battle


def _brought(force: Force) -> str:
    words = force_in_words(force)
    return f"{words}, at {total(force.modifiers):+} to hit" if force.ships and total(force.modifiers) else words


def _outcome(battle: FleetBattle, order: Sequence[int], winner: int | None) -> str:
    def losses(side: int) -> str:
        return f"{WHO[order[side]]} {battle.lost(side).count} of {battle.sides[side].ships.count}"

    loser = "" if winner is None else WHO[1 - winner]
    how = {Ending.WITHDREW: f", as {loser} withdrew", Ending.SURRENDERED: ", as the other fleet surrendered"}
    result = "nobody won" if winner is None else f"{WHO[winner]} won{how.get(battle.ending, '')}"
    return f"{result}. Ships lost: {', '.join(losses(side) for side in (0, 1) if battle.sides[side].ships) or 'none'}."


def salvage(month: Month, place: str, fleets: Sequence[Fleet], battle: FleetBattle) -> None:
    """Crew the Government's disabled ships after a rebel win, largest first. With a net, mend half of their own."""
    war, left = month.war, month.now(fleets)
    rebels, government = (ATTACKER, DEFENDER) if battle.winner == ATTACKER else (DEFENDER, ATTACKER)
    disabled, wrecks = battle.lost(government), battle.lost(rebels) - battle.destroyed[rebels]
    crewed, mended = disabled.largest(war.crews), wrecks.largest(wrecks.count // _MENDED_ONE_IN * month.is_warned)
    adrift = disabled.count - crewed.count
    month.change(crews=war.crews - crewed.count, pirates=war.pirates + adrift)
    month.change(prizes=(*war.prizes, *_prizes(war.month + PRIZE_MONTHS, crewed + mended, left)))
    lines = []
    if disabled:
        pirates = f", and {adrift} left to pirates for want of crews" if adrift else ""
        lines.append(f"Prizes: {counted(crewed.count, 'captured ship')} crewed{pirates}.")
    if mended:
        lines.append(f"{counted(mended.count, 'rebel ship')} salvaged.")
    elif wrecks and not month.is_warned:
        lines.append("With no net to call for tugs, no rebel ship was salvaged.")
    if lines:
        month.story(place).tell(" ".join(lines))


def _prizes(ready_after: int, ships: Ships, fleets: Sequence[Fleet]) -> Iterator[Prize]:
    """Share refitting ships among the commands that fought, by their strength. Each share joins its first fleet."""
    commands: dict[int, list[Fleet]] = {}
    for fleet in fleets:
        commands.setdefault(fleet.command, []).append(fleet)
    codes = [own[0].code for own in commands.values()] or [""]
    counts = shares(ships.count, [all_ships(own).count for own in commands.values()] or [1])
    for code, count in zip(codes, counts, strict=True):
        if count:
            yield Prize(ready_after, code, share := ships.share(count))
            ships -= share


def deep_space(month: Month, place: str, rebels: Sequence[Fleet], government: Sequence[Fleet], where: str = "") -> None:
    """Fight a battle between fleets in deep space. It moves no border. Whoever does not win falls back."""
    war, fleets = month.war, (month.now(rebels), month.now(government))
    forces = {side: force(war, side, place, all_ships(own)) for side, own in enumerate(fleets)}
    what = (
        f"In deep space, a strike fleet met {listed(fleet.code for fleet in rebels)} {where}"
        if where
        else "In deep space"
    )
    battle = clash(month, place, what, REBELS, forces, deep_space=True)
    for side, own in enumerate(fleets):
        bear_losses(month, own, battle.lost(side))
    if battle.winner == REBELS:
        salvage(month, place, rebels, battle)
    else:
        month.draw_thrusts(rebels, place, won=False)
        month.fall_back(rebels)
    if battle.winner != GOVERNMENT:
        beaten(month, government)


def beaten(month: Month, government: Sequence[Fleet]) -> None:
    month.put(*(altered(fleet, mustered=0) for fleet in month.now(government)))
    month.fall_back(government)
