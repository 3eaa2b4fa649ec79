"""What a side is told at the start of a window: its fleets, its targets, and how to order them."""

from collections.abc import Iterator

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import Guide, Row, Section, View
from bot.rules.rebellion import budget
from bot.rules.rebellion.board import fleet_rows, modifier_sections, state_of_the_border, state_of_the_peace, stores
from bot.rules.rebellion.border import border, has_net, open_ends
from bot.rules.rebellion.cautions import PINNED
from bot.rules.rebellion.legal import DIRECTIVES, Verb, can_direct, directives_order
from bot.rules.rebellion.outlook import FIRST_LANDING, is_blind, of_the_budget, thinly_held
from bot.rules.rebellion.routes import is_open
from bot.rules.rebellion.space import CAPITAL
from bot.rules.rebellion.strikes import COLONIES_A_FLANK
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Outpost, Rebellion
from bot.rules.rebellion.wording import defences, describe
from bot.rules.text import listed

_FIRST_ADVICE = (
    f"Each colony starts with {FULL_FLEET} ships at +4, a starbase, and an outpost of {Outpost().size}. "
    f"Send {2 * FULL_FLEET} ships or more, and an army of {FIRST_LANDING} to land at once. "
    "From next month outposts grow, and so do the fleets in A, while other colonies get help from their neighbours. "
    "The way to the capital is by the Edge."
)
_DIRECTIVES_ADVICE = "These say how all your fleets fight. The defaults are sound, and the menu explains each."
_SHARED: dict[str, str] = {
    Verb.HOLD: "stay, and keep up any siege",
    Verb.MOVE: "go anywhere in your own space",
    Verb.SPLIT: "send off some ships with an order of their own; split 0 takes it back",
    Verb.MERGE: "join another fleet, and follow its order",
}
_MEANINGS: tuple[dict[str, str], ...] = (
    {
        Verb.ATTACK: "go for a colony: its fleet, its starbase, then its outpost if your troops are 2:1",
        Verb.BESIEGE: "win the orbit, then starve the colony out; at the capital, only blockade",
        Verb.LAND: "attack, and land at any odds; on your own colony, leave a garrison",
        Verb.THREATEN: "besiege, and threaten bombardment; a colony that gives in splinters after the war",
        **_SHARED,
        Verb.PICKET: "post five ships on the border; recall takes them back",
        DIRECTIVES: "ask for surrender, hold to the end, send a command crew, go straight; or do not",
        Verb.SURRENDER: "give up the war, after a confirmation",
    },
    {
        Verb.ATTACK: "go for a lost colony, or break a siege",
        **_SHARED,
        Verb.SURRENDER: "give up the war, after a confirmation",
    },
)


def roster(war: Rebellion, side: int) -> tuple[Row, ...]:
    if war.budget is not None:
        return _prices(war.budget) if side == REBELS else ()
    directives = Row(DIRECTIVES, "Standing directives", describe(war, directives_order(war.directives)), optional=True)
    return fleet_rows(war, side) + (directives,) * (side == REBELS and can_direct(war))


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
    fleets = war.fleets_of(side)
    wanted = (code for code in war.regions if war.owner(code) != side or war.fleets_of(1 - side, code))
    return [code for code in wanted if any(is_open(war, fleet, code) for fleet in fleets)]


def briefing(war: Rebellion, side: int) -> View:
    return View((*_own_briefing(war, side).sections, *modifier_sections(war)))


def _own_briefing(war: Rebellion, side: int) -> View:
    if war.budget is not None:
        note = f"Say ready to take the defaults, which are sound, or change any. {of_the_budget(war, {})}"
        return View((Section(f"Spend {war.budget:,} points", note, _prices(war.budget)),))
    rows = tuple(Row(code, war.regions[code].name, defences(war.regions[code])) for code in targets(war, side))
    if side == GOVERNMENT:
        note = "One without an order follows the script." if war.fleets_of(side) else "None is mustered. Say ready."
        note = f"{note} {PINNED}" if war.pinned else note
        enemy = Section("Rebel fleets", stores(war), fleet_rows(war, REBELS))
        return View((Section("Your strike fleets", note, fleet_rows(war, side)), Section("Targets", "", rows), enemy))
    held = [f"You hold {listed(war.held_by(REBELS))}."] if war.held_by(REBELS) else []
    return View(
        (
            Section("Your fleets", stores(war), fleet_rows(war, side)),
            Section("Directives", _DIRECTIVES_ADVICE * (war.month == 1), ()),
            Section("The border", " ".join((*held, *state_of_the_border(war), *_at_stake(war))), ()),
            Section("The peace", state_of_the_peace(war), ()),
            Section("Government strike fleets", _unseen_strikes(war), fleet_rows(war, GOVERNMENT)),
            Section("Targets", _FIRST_ADVICE * (war.month == 1), rows),
        )
    )


def _unseen_strikes(war: Rebellion) -> str:
    if not is_blind(war):
        return ""
    told = "Without the net you see only those that you meet. One that has dropped out of sight may still be there."
    thin = thinly_held(war)
    return f"{told} Unless a blockade holds, it could hit {thin} this month." if thin else told


def _at_stake(war: Rebellion) -> Iterator[str]:
    if open_ends(war):
        yield f"If your orders leave an end open, it is turned, and you lose up to {COLONIES_A_FLANK} colonies."
    if war.outfit.comms and not has_net(war):
        yield "The net shows strike fleets coming, and without it they hit you by surprise, at 5:1."
        if not war.picket_ships and war.fleets_of(REBELS):
            yield f'A picket is {PICKET} ships from any fleet, as in "{war.fleets_of(REBELS)[0].code} picket 1".'
    elif has_net(war) and border(war) and war.picket_ships // PICKET == len(border(war)):
        yield "None is spare, so the net goes down if one is lost in a strike."


def guide(war: Rebellion, side: int) -> Guide:
    if war.budget is not None and side == REBELS:
        uses = tuple((code, item.use) for code, item in budget.ITEMS.items())
        return Guide(("training 3", "crews 100, no spies"), uses)
    verbs, fleets = tuple((str(verb), text) for verb, text in _MEANINGS[side].items()), war.fleets_of(side)
    if not fleets:
        return Guide(("ready",), verbs)
    first, last = fleets[0], fleets[-1]
    aims = [code for code in reversed(targets(war, side)) if code != CAPITAL and is_open(war, first, code)]
    together = [fleet.code for fleet in fleets[:-1][:2] if fleet.at == first.at] or [first.code]
    examples = [f"{listed(together)} attack {war.regions[code].name}" for code in aims[:1]]
    if side == REBELS and last.ships.light > 2 * FULL_FLEET and (far := [c for c in aims[1:] if is_open(war, last, c)]):
        examples.append(f"{last.code} split {2 * FULL_FLEET} besiege {far[-1]}")
    elif side == REBELS and last.ships.light > FULL_FLEET:
        examples.append(f"{last.code} picket 2")
    return Guide((*examples, "rest hold"), verbs)
