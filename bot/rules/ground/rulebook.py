"""The ground war's page of rules. It leaves out those that cannot come up in this war."""

from collections.abc import Iterator

from bot.rules.forces.formations import UPKEEP_PERCENT
from bot.rules.ground.goal import keeps_score, scoring
from bot.rules.ground.parts import Battles, Pace
from bot.rules.ground.turn import RECOVERS_ON
from bot.rules.ground.victory import TURNS_IN_A_ROW
from bot.rules.ground.war import War
from bot.rules.kind import Topic
from bot.rules.text import counted, listed

_MOST_REGIONS_TOLD = 12
"""The borders of more regions than this are left to the board."""


def rules(war: War) -> tuple[Topic, ...]:
    parts = {
        "Winning": _winning,
        "A turn": _a_turn,
        "A battle": _a_battle,
        "At the table (house rules)": _table,
        "Invasion": _invasion,
        "Regions (house rules)": _regions,
        "Money (house rules)": _money,
        "Teams (house rules)": _teams,
        "Fog (house rules)": _fog,
    }
    return tuple(Topic(title, lines) for title, part in parts.items() if (lines := tuple(part(war))))


def _has_invader(war: War) -> bool:
    return any(side.invader for side in war.sides)


def _winning(war: War) -> Iterator[str]:
    who = "a defender" if _has_invader(war) else "it"
    yield f"The last side left wins. A side is out when it has no units, or when {who} holds none of its home points."
    if _has_invader(war):
        yield (
            f"An invader wins by ending {TURNS_IN_A_ROW} turns in a row with a beachhead and all its objectives. "
            f"It is out after {TURNS_IN_A_ROW} in a row with no point."
        )
    if keeps_score(war):
        first = f" The first to {war.score_to_win:,} wins." * bool(war.score_to_win)
        yield f"At the end of every turn, each point scores its value for its holder (a house rule).{first}"
    if war.turn_limit:
        how = f". The end adds {scoring(war)}" if keeps_score(war) else f": {scoring(war)}"
        yield f"After turn {war.turn_limit}, the highest score wins{how}."


def _a_turn(war: War) -> Iterator[str]:
    yield "All sides order at once, in secret. A unit that attacks leaves its own point."
    yield "With no order, a unit defends its point. In the rear it recovers if hurt, and is otherwise a reserve."
    if not war.regions:
        yield "A reserve leaves its point, and joins the battle at any point of its side's that is attacked."
    if any(side.is_neutral for side in war.sides):
        yield "A neutral point has only its garrison, and anyone can attack it (a house rule)."
    if war.pace is Pace.STAGED:
        yield "Once the attacks are revealed, a side with a choice places its reserves and special forces."
    if any(war.is_special(unit) for unit in war.units.values() if unit.elements):
        yield "Special forces can try a mission before the battles, to change the cover, wear down a unit, or scout."


def _a_battle(war: War) -> Iterator[str]:
    yield "A unit is made of elements, such as battalions. Fire damages and destroys them, which lowers its strength."
    yield "Both sides fire. Then each rolls a d10 and adds its Leadership and Tactics. The holder wins a tie."
    yield "The stronger adds +1 at 5:4, +2 at 3:2, +4 at 2:1, +6 at 3:1 or +9 at 5:1."
    yield "The holder adds the cover +1 if a unit defends there, and otherwise half the cover."
    yield "Losers fall back, and drop a level: Fresh, Worn, Battered, Spent. Each costs a quarter of full strength."
    yield "A Spent unit cannot attack, and a defeat destroys it."
    yield f"A unit that recovers mends all its damage, and regains a level on a d6 of {RECOVERS_ON}+."


def _table(war: War) -> Iterator[str]:
    if war.battles is Battles.TABLE:
        yield "Once the orders are revealed, the turn waits while you fight each battle at your own table."
        yield "Enter the winner and the losses with /turn result. It counts once the other side confirms it."
        yield "Light losses are a tenth of a force, and heavy ones a third. What is left at the deadline is rolled."


def _invasion(war: War) -> Iterator[str]:
    if _has_invader(war):
        yield "From orbit, only a landing zone or spaceport can be attacked. One that you hold is a beachhead."
        yield "An attack from orbit takes an extra round of fire, and all but marines fire weakly in it."
        yield "Units that wait in orbit come down once a beachhead has been held for a whole turn."
        yield "With no beachhead, an invader cannot recover, and can attack only landing zones and spaceports."
    if any(side.lift for side in war.sides):
        yield "A side's lift is how many elements can leave orbit in a turn."
    if any(side.strikes for side in war.sides):
        yield "Orbital strikes hit one point a turn, before its battle. They capture nothing."


def _regions(war: War) -> Iterator[str]:
    if not war.regions:
        return
    yield "A unit can attack in its own region, or one that borders it. If it wins it stays, and otherwise falls back."
    yield "A reserve covers one region, and joins the battle at any friendly point there that is attacked."
    yield "To move is to be a reserve in a bordering region that has a friendly point."
    if all(len(region.borders) == len(war.regions) - 1 for region in war.regions.values()):
        yield "Every region borders all the others."
    elif len(war.regions) <= _MOST_REGIONS_TOLD:
        yield from (f"{each.name} borders {listed(map(war.name_of, each.borders))}." for each in war.regions.values())


def _money(war: War) -> Iterator[str]:
    if not war.has_economy:
        return
    yield f"A turn is {counted(war.turn_weeks, 'week')}. At its end your points pay their income, and you pay upkeep."
    yield f"Upkeep is {UPKEEP_PERCENT}% of a unit's price a year (source rule). An unpaid unit loses readiness."
    yield "You can build one unit a turn, paid at once. Its dearest element takes a month per 25 RP (source rule)."
    yield "A unit that recovers also buys back lost elements, up to a third of its size, if money is left."
    if any(side.pool_binds or side.most_units is not None for side in war.sides):
        yield "New elements take people from your pool, and your leader can command only so many units."


def _teams(war: War) -> Iterator[str]:
    if war.has_allies():
        yield "Allies share a score, and win together. Each has its own units, orders and money."
        yield "They fight as one force, and can reserve for each other's points. The strongest attacker takes a point."


def _fog(war: War) -> Iterator[str]:
    if war.fog:
        yield "You see the units in each region where you or an ally have a point or a unit, or have just scouted."
        yield "Next door you see only a rough strength. Further off, you know only what you last saw."
        yield "Everyone sees holders, the score, and who won each battle. Orders and money are secret until the end."
