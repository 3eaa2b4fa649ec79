"""A window's report. The channel gets what the rebels know, and the Government gets the rest."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.rules.battles.log import ships_in_words
from bot.rules.kind import EVERYONE, WHOLE_SIDE, Event, Orders, side_audience
from bot.rules.rebellion import budget
from bot.rules.rebellion.board import fleet_rows, net_needs
from bot.rules.rebellion.border import border, has_net, is_surrounded, open_ends
from bot.rules.rebellion.decrees import DECREES
from bot.rules.rebellion.government import temperament_in_words
from bot.rules.rebellion.legal import DIRECTIVES, Verb, directives_order
from bot.rules.rebellion.month import Month, Story
from bot.rules.rebellion.peace import PIRATES_A_COLONY, WHOLE_FOR_PEACE
from bot.rules.rebellion.sight import known
from bot.rules.rebellion.space import REGIONS
from bot.rules.rebellion.war import GOVERNMENT, LETTERS, REBELS, Ending, Rebellion
from bot.rules.rebellion.wording import describe, ending_title
from bot.rules.text import capitalised, counted, listed

_MOST_IN_A_HEADLINE = 4
_FEWEST_LEFT_OUT = 3


def account(month: Month, orders: list[Orders], given: Mapping[int, Orders]) -> tuple[Event, ...]:
    """Tell a window. `orders` are those in force, defaults included, and `given` are those that the sides sent."""
    before, war, secret = month.before, month.war, side_audience(GOVERNMENT)
    lines = tuple(month.secrets) or ("Its colonies went on arming.",)
    secrets = [Event("note", "Known only to the Government", lines, tuple(month.secret_rolls), secret)]
    secrets *= bool(month.secrets or month.secret_rolls)
    if before.budget is not None:
        ships = counted(war.ships_at(REBELS, None), "ship")
        shares = (
            f"{war.sides[side]}: {listed(each.code for each in war.commanded_by(side))}." for side in war.commands
        )
        gathered = Event("outcome", f"The rebels gather {ships} at {war.rim}", tuple(shares) * war.has_allies)
        return gathered, *secrets, _orders(month, war.leader, orders, given, EVERYONE)
    events = [_outcome(month)]
    if month.departures:
        events.append(Event("note", "Setting out", tuple(month.departures)))
    events += _battles(month)
    if losses := tuple(_rebel_losses(month)):
        events.append(Event("note", "Rebel losses in space", losses))
    if notes := (*_refits(month), *month.notes, *_net(month), *_changes(before, war)):
        events.append(Event("note", "This month", notes))
    if not war.ending and has_net(war) and (seen := fleet_rows(war, GOVERNMENT)):
        events.append(Event("note", "The net reports", tuple(f"{row.code}: {row.detail}." for row in seen)))
    rebels = (_orders(month, side, orders, given, EVERYONE) for side in before.commands)
    return *events, *secrets, *rebels, _orders(month, GOVERNMENT, orders, given, secret)


def _outcome(month: Month) -> Event:
    before, war = month.before, month.war
    if war.ending:
        # A preview of the end has no more to reveal than its viewer knows.
        revealed = [temperament_in_words(war)] * (war.hides_temperament and not war.is_partial)
        return Event("outcome", ending_title(war.ending), (*_score(war, war.ending), *revealed))
    parts = []
    for side, does in ((REBELS, "the rebels take"), (GOVERNMENT, "the Government retakes")):
        names = [war.regions[code].name for code in war.held_by(side) if before.owner(code) != side]
        if names:
            parts.append(f"{does} {listed(names) if len(names) <= _MOST_IN_A_HEADLINE else f'{len(names)} colonies'}")
    title = ", and ".join(parts) or ("no colony changes hands" if month.stories else "a quiet month")
    held = f"The rebels hold {len(war.held_by(REBELS))} of the {len(REGIONS)} regions."
    return Event("outcome", capitalised(title), (held,))


def _score(war: Rebellion, ending: Ending) -> Iterator[str]:
    months, held = counted(war.month, "month"), len(war.held_by(REBELS))
    if ending.how != "capital":
        yield f"The war: over after {months}, with {held} of the {len(REGIONS)} regions in the rebels' hands."
        return
    fates, left_over = Counter(ending.fates.values()), war.held_by(GOVERNMENT)
    yield f"The war: won. The capital fell in month {war.month}."
    together = f"{fates['whole']} of {len(REGIONS)} regions stay together."
    yield f"The peace: {'won' if ending.winner == REBELS else 'lost'}. {together}"
    if left_over:
        yield f"Never taken, and so they splinter: {listed(left_over)}."
    if cowed := [code for code in war.held_by(REBELS) if war.regions[code].cowed]:
        yield f"Taken by threat, and so they splinter: {listed(cowed)}."
    if starved := [code for code, fate in ending.fates.items() if fate == "starves"]:
        yield f"Starved by {war.pirates:,} pirates, one colony for every {PIRATES_A_COLONY}: {listed(starved)}."
    if ending.winner is None:
        yield f"The peace needs every region taken, and {WHOLE_FOR_PEACE} to stay together. Nobody wins the campaign."


def _battles(month: Month) -> Iterator[Event]:
    first: dict[str, str] = {}
    for place, story in month.stories.items():
        if story.lines:
            like = first.setdefault(story.headline, place)
            lines = story.lines if like == place else _abridged(story, month.stories[like], month.war.label(like))
            label = month.war.label(place)
            told = (line for each in story.logs for line in each())
            given = [f"Modifier {each}." for each in month.before.modifiers_at(place)]
            log = (*given, *told, *story.roll.listed("The same dice, in the order drawn"))
            title = f"{capitalised(label)}: {story.headline}"
            yield Event("battle", title, (*lines, *given), log)


def _abridged(story: Story, earlier: Story, where: str) -> list[str]:
    """Leave out what a battle shares with an earlier one that took the same course."""
    if len(story.lines) != len(earlier.lines):
        return story.lines
    pairs = zip(story.lines[1:], earlier.lines[1:], strict=True)
    own = [line for line, other in pairs if story.gists.get(line, line) != earlier.gists.get(other, other)]
    is_shorter = len(story.lines) - len(own) > _FEWEST_LEFT_OUT
    return [story.lines[0], *own, f"The rest went as at {where}."] if is_shorter else story.lines


def _rebel_losses(month: Month) -> Iterator[str]:
    for code, ships in month.ships_lost.items():
        if code.startswith(LETTERS[REBELS]):
            troops = f", and the army of {size} aboard" if (size := month.troops_lost.get(code)) else ""
            fleet = month.war.fleets.get(code)
            left = f"It now has {counted(fleet.ships.count, 'ship')}" if fleet else "It is gone"
            refits = month.refitted.get(code)
            joined = f" Then {counted(refits, 'refitted ship')} joined it." if refits else ""
            yield f"{code} lost {ships_in_words(ships)}{troops}.{joined} {left}."
    if month.picket_ships_lost:
        yield f"The pickets lost {counted(month.picket_ships_lost, 'ship')}."


def _refits(month: Month) -> Iterator[str]:
    for code, count in month.refitted.items():
        if code not in month.ships_lost:
            yield f"{counted(count, 'refitted ship')} joined {code}."


def _net(month: Month) -> Iterator[str]:
    """Say that the net came up, or why it went down and what it had shown."""
    before, war = month.before, month.war
    if war.ending:
        return
    if has_net(war) and not has_net(before):
        yield "The rebels' net is up."
    elif month.is_warned and not has_net(war):
        causes = ["pickets were lost"] * bool(month.picket_ships_lost)
        if len(border(war)) > len(border(before)):
            causes.append(f"the border grew to {counted(len(border(war)), 'region')}")
        yield f"The rebels' net is down{', as ' * bool(causes)}{listed(causes)}. It needs {net_needs(war)}."
        for row in fleet_rows(known(before, None), GOVERNMENT) if has_net(before) else ():
            yield f"It last showed {row.code} as the month began: {row.detail}."


def _changes(before: Rebellion, war: Rebellion) -> Iterator[str]:
    if war.ending:
        return
    for side in war.commands:
        if side != war.leader and before.commanded_by(side) and not war.commanded_by(side):
            yield f"{war.sides[side]} has no fleet left, and gives no orders until another command hands it one."
    if war.pinned != before.pinned:
        yield (
            "The siege of the capital ties the Government down: no counter-strikes, colony defences or help."
            if war.pinned
            else "The siege of the capital no longer ties the Government down."
        )
    if is_surrounded(war) and not is_surrounded(before):
        yield "A is surrounded. The Government gives up the outer quadrants."
    if war.home_touched and not before.home_touched:
        yield "The border touches A, whose colonies begin to build ion cannon: guns that fire on attacking fleets."
    if ends := open_ends(war):
        yield f"The border is open at {listed(map(war.label, ends))}. Unless closed, it costs colonies next month."


def _orders(month: Month, side: int, orders: list[Orders], given: Mapping[int, Orders], audience: str) -> Event:
    war, own = month.before, dict(orders[side])
    if war.budget is not None:
        own |= {item: budget.purchase(item, amount) for item, amount in budget.bought(war.budget, own).items()}
    if own.get(DIRECTIVES) == directives_order(war.directives):
        del own[DIRECTIVES]
    doing: dict[str, list[str]] = {}
    others = []
    for unit, order in own.items():
        default = " (default)" * (given.get(side, {}).get(unit) != order)
        if unit in war.fleets:
            words = "hold" if order.verb == Verb.HOLD else describe(war, order)
            doing.setdefault(words + default, []).append(war.fleets[unit].shown_code)
        elif unit in (*DECREES, WHOLE_SIDE):
            others.append(capitalised(describe(war, order)) + default)
        elif unit in budget.ITEMS:
            others.append(f"{budget.ITEMS[unit].name}: {describe(war, order)}")
        else:
            others.append(f"Directives: {describe(war, order)}" if unit == DIRECTIVES else describe(war, order))
    lines = (*(f"{', '.join(codes)}: {what}" for what, codes in doing.items()), *others) or ("None",)
    return Event("orders", war.sides[side], lines, lines, audience, side)
