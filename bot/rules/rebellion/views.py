"""What a side is told at the start of a window: its fleets, its targets, and how to order them."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import Guide, Row, Section, View
from bot.rules.rebellion import budget, script
from bot.rules.rebellion.assault import LANDING_ODDS
from bot.rules.rebellion.board import (
    fleet_rows,
    modifier_sections,
    rows_of,
    state_of_the_border,
    state_of_the_peace,
    stores,
)
from bot.rules.rebellion.border import border, has_net, is_surrounded, open_ends
from bot.rules.rebellion.cautions import PINNED
from bot.rules.rebellion.decrees import TROOPS, Decree, decree
from bot.rules.rebellion.government import NEW_FLEET, output, temperament_in_words
from bot.rules.rebellion.legal import DIRECTIVES, Verb, can_direct, directives_order, objection
from bot.rules.rebellion.menus import decree_rule
from bot.rules.rebellion.mustering import strike_size
from bot.rules.rebellion.outlook import is_blind, of_the_budget, thinly_held
from bot.rules.rebellion.routes import is_open
from bot.rules.rebellion.space import CAPITAL
from bot.rules.rebellion.strikes import COLONIES_A_FLANK
from bot.rules.rebellion.war import GOVERNMENT, REBELS, STANDARD_OUTPOST, Fleet, Rebellion, camp
from bot.rules.rebellion.wording import defences, describe
from bot.rules.text import listed

_DECREE_ROWS = {
    Decree.MUSTER.value: ("New fleets", "where they gather"),
    Decree.BUILD.value: ("The yards", "what they make this month"),
    Decree.STAND.value: ("Your stand", "the colony that fights hardest this month"),
}
_GIVING = (Verb.GIVE.value, "hand a fleet over to another command, from next month")
_DIRECTIVES_ADVICE = "These say how all your fleets fight. The defaults are sound, and the menu explains each."
_ALLIES_ADVICE = "You win together. Fleets that go to one place fight as one, so agree on your plans."
_SHARED: dict[str, str] = {
    Verb.HOLD: "stay, and keep up any siege",
    Verb.MOVE: "go anywhere in your own space",
    Verb.SPLIT: "send off some ships with an order of their own; split 0 takes it back",
    Verb.MERGE: "join another fleet, and follow its order",
}
_MEANINGS: tuple[dict[str, str], ...] = (
    {
        Verb.ATTACK: "go for a colony: its fleet, its starbase, then its outpost if your troops are 2:1",
        Verb.BESIEGE: "win the orbit, then starve the colony out with 25 ships; at the capital, only blockade",
        Verb.LAND: "attack, and land at any odds; on your own colony, leave a garrison",
        Verb.THREATEN: "besiege, and threaten bombardment; a colony that gives in splinters after the war",
        **_SHARED,
        Verb.PICKET: "post five ships on the border; recall takes them back",
        DIRECTIVES: "ask for surrender, hold to the end, send a command crew, go straight; or do not",
        Verb.SURRENDER: "give up the war, after a confirmation",
    },
    {
        Verb.ATTACK: "go for a lost colony, or break a siege or the blockade",
        Decree.MUSTER: "choose the colony where new strike fleets gather",
        Decree.BUILD: "a fleet, or guard or troops at a colony",
        Decree.STAND: "choose one colony whose defenders fight harder this month",
        **_SHARED,
        Verb.SURRENDER: "give up the war, after a confirmation",
    },
)


def roster(war: Rebellion, side: int) -> tuple[Row, ...]:
    if war.budget is not None:
        return _prices(war.budget) if side == war.leader else ()
    fleets = rows_of(war, war.commanded_by(side))
    if side == GOVERNMENT:
        return (*fleets, *(Row(verb, name, about, optional=True) for verb, (name, about) in _DECREE_ROWS.items()))
    directives = Row(DIRECTIVES, "Standing directives", describe(war, directives_order(war.directives)), optional=True)
    return fleets + (directives,) * (side == war.leader and can_direct(war))


def _prices(points: int) -> tuple[Row, ...]:
    def terms(code: str, item: budget.Item) -> str:
        usual = budget.usual_amount(code, points)
        if item.most == 1:
            return f"{item.price} points, default {'yes' if usual else 'no'}"
        default = "" if code == budget.SHIPS else f", default {usual:,}"
        return f"{item.price} points each, up to {item.most:,}{default}"

    return tuple(
        Row(code, item.name, f"{terms(code, item)}; {item.use}", optional=True) for code, item in budget.ITEMS.items()
    )


def targets(war: Rebellion, side: int) -> list[str]:
    """List the regions that one of the side's fleets could attack without cutting through."""
    fleets, own = war.commanded_by(side), camp(side)
    wanted = (code for code in war.regions if war.owner(code) != own or war.fleets_of(1 - own, code))
    return [code for code in wanted if any(is_open(war, fleet, code) for fleet in fleets)]


def briefing(war: Rebellion, side: int) -> View:
    return View((*_own_briefing(war, side).sections, *modifier_sections(war)))


def _own_briefing(war: Rebellion, side: int) -> View:
    if war.budget is not None:
        note = f"Say ready to take the defaults, which are a sound start, or change any. {of_the_budget(war, {})}"
        return View((Section(f"Spend {war.budget:,} points", note, _prices(war.budget)),))
    rows = tuple(Row(code, war.regions[code].name, defences(war.regions[code])) for code in targets(war, side))
    fleets = rows_of(war, war.commanded_by(side))
    if side == GOVERNMENT:
        return _governments_briefing(war, fleets, rows)
    held = [f"You hold {listed(war.held_by(REBELS))}."] if war.held_by(REBELS) else []
    allies = rows_of(war, (fleet for fleet in war.fleets_of(REBELS) if fleet.command != side), with_commands=True)
    return View(
        (
            Section("Your fleets", stores(war), fleets),
            Section("The other commands", _ALLIES_ADVICE * (war.month == 1 and bool(allies)), allies),
            Section("Directives", _DIRECTIVES_ADVICE * (war.month == 1 and side == war.leader), ()),
            Section("The border", " ".join((*held, *state_of_the_border(war), *_at_stake(war, side))), ()),
            Section("The peace", state_of_the_peace(war), ()),
            Section("Government strike fleets", _unseen_strikes(war), fleet_rows(war, GOVERNMENT)),
            Section("Targets", _first_advice(war) * (war.month == 1), rows),
        )
    )


def _first_advice(war: Rebellion) -> str:
    return (
        f"A usual colony has {FULL_FLEET} ships at +4, a starbase, and an outpost of {STANDARD_OUTPOST}. Send twice as "
        f"many ships, and {LANDING_ODDS} troops for each of theirs to land at once. A siege is slow, and ties down "
        f"{FULL_FLEET} ships. From next month outposts grow, and the Government strikes back. "
        f"The way to the capital is by {war.edge}."
    )


def _governments_briefing(war: Rebellion, fleets: tuple[Row, ...], aims: tuple[Row, ...]) -> View:
    scripted = script.fleet_orders(war) | script.decrees(war)
    note = "One without an order follows the script." if fleets else "None is mustered yet."
    fleets = tuple(replace(row, detail=f"{row.detail}. Script: {describe(war, scripted[row.code])}") for row in fleets)
    choices = tuple(
        Row(verb, name, f"Script: {describe(war, scripted[verb])}" + f". {decree_rule(war, verb)}" * (war.month == 1))
        for verb, (name, _) in _DECREE_ROWS.items()
    )
    return View(
        (
            Section("Your strike fleets", f"{note} {PINNED}" if war.pinned else note, fleets),
            Section("Your choices", " ".join(_coming(war)), choices),
            Section("Targets", "", aims),
            Section("Rebel fleets", stores(war), fleet_rows(war, REBELS)),
            Section("The rebels' border", _weak_spots(war), ()),
        )
    )


def _coming(war: Rebellion) -> Iterator[str]:
    yield f"The yards make {output(war)} a month, and have {war.yards} of the {NEW_FLEET} ships for a new fleet."
    if (size := strike_size(war, war.month + 1)) and not is_surrounded(war):
        yield f"A counter-strike of {size} ships musters this month, unless a blockade holds."
    if war.month == 1:
        yield temperament_in_words(war).replace("The Government's temperament", "The script's temperament")


def _weak_spots(war: Rebellion) -> str:
    if not war.held_by(REBELS):
        return ""
    net = "Their net is up, so they see your fleets." if has_net(war) else "Their net is down, so they are blind."
    ends = open_ends(war)
    return f"{net} Unless they close it, you go round their open end at {listed(ends)}." if ends else net


def _unseen_strikes(war: Rebellion) -> str:
    if not is_blind(war):
        return ""
    told = "Without the net you see only those that you meet. One that has dropped out of sight may still be there."
    thin = thinly_held(war)
    return f"{told} Unless a blockade holds, it could hit {thin} this month." if thin else told


def _at_stake(war: Rebellion, side: int) -> Iterator[str]:
    if open_ends(war):
        yield f"If your orders leave an end open, it is turned, and you lose up to {COLONIES_A_FLANK} colonies."
    if war.outfit.comms and not has_net(war):
        yield "The net shows strike fleets coming, and without it they hit you by surprise, at 5:1."
        yield "Until it is up, none of your ships is salvaged, and your colonies send no crews or troops."
        if not war.picket_ships and (own := war.commanded_by(side)):
            yield f'A picket is {PICKET} ships from any fleet, as in "{own[0].code} picket 1".'
    elif has_net(war) and border(war) and war.picket_ships // PICKET == len(border(war)):
        yield "None is spare, so the net goes down if one is lost in a strike."


def guide(war: Rebellion, side: int) -> Guide:
    if war.budget is not None and side == war.leader:
        uses = tuple((code, item.use) for code, item in budget.ITEMS.items())
        return Guide(("training 3", "crews 100, no spies"), uses)
    verbs, fleets = tuple((str(verb), text) for verb, text in _MEANINGS[camp(side)].items()), war.commanded_by(side)
    if side == GOVERNMENT:
        return Guide((*_attack_example(war, side, fleets), *_decree_examples(war)) or ("ready",), verbs)
    verbs = tuple(each for each in verbs if each[0] != DIRECTIVES or side == war.leader) + (_GIVING,) * war.has_allies
    if not fleets:
        return Guide(("ready",), verbs)
    examples, last = _attack_example(war, side, fleets), fleets[-1]
    far = [code for code in targets(war, side)[:-1] if code != CAPITAL and is_open(war, last, code)]
    if last.ships.light > 2 * FULL_FLEET and far:
        examples.append(f"{last.code} split {2 * FULL_FLEET} besiege {far[0]}")
    elif last.ships.light > FULL_FLEET:
        examples.append(f"{last.code} picket 2")
    return Guide((*examples, "rest hold"), verbs)


def _attack_example(war: Rebellion, side: int, fleets: list[Fleet]) -> list[str]:
    if not fleets:
        return []
    aims = [code for code in targets(war, side) if code != CAPITAL and is_open(war, fleets[0], code)]
    together = [fleet.code for fleet in fleets[:-1][:2] if fleet.at == fleets[0].at] or [fleets[0].code]
    return [f"{listed(together)} attack {war.regions[code].name}" for code in aims[-1:]]


def _decree_examples(war: Rebellion) -> Iterator[str]:
    for verb, *what in () if war.budget is not None else ((Decree.STAND,), (Decree.BUILD, TROOPS), (Decree.MUSTER,)):
        legal = [code for code in war.regions if not objection(war, GOVERNMENT, decree(verb, *what, code))]
        yield from (" ".join((verb, *what, "at", war.regions[code].name)) for code in legal[-1:])
