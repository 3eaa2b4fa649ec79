"""The ground war's page of rules. It leaves out those that cannot come up in this war."""

from collections.abc import Iterator

from bot.rules.ground.goal import scoring
from bot.rules.ground.turn import RECOVERS_ON
from bot.rules.ground.victory import TURNS_IN_A_ROW
from bot.rules.ground.war import Pace, War
from bot.rules.kind import Topic


def rules(war: War) -> tuple[Topic, ...]:
    parts = {"Winning": _winning, "A turn": _a_turn, "A battle": _a_battle, "Invasion": _invasion}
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
    if war.turn_limit:
        yield f"After turn {war.turn_limit}, the highest score wins: {scoring(war)}."


def _a_turn(war: War) -> Iterator[str]:
    yield "All sides order at once, in secret. A unit that attacks leaves its own point."
    yield "With no order, a unit defends its point. In the rear it recovers if hurt, and is otherwise a reserve."
    yield "A reserve joins the battle at any point of its side's that is attacked."
    if war.pace is Pace.STAGED:
        yield "Once the attacks are revealed, a side with a choice places its reserves and special forces."
    if any(war.is_special(unit) for unit in war.units.values() if unit.elements):
        yield "Special forces can try a mission before the battles, to change the cover, wear down a unit, or scout."


def _a_battle(war: War) -> Iterator[str]:
    yield "Both sides fire. Then each rolls a d10 and adds its Leadership and Tactics. The holder wins a tie."
    yield "The stronger adds +1 at 5:4, +2 at 3:2, +4 at 2:1, +6 at 3:1 or +9 at 5:1."
    yield "The holder adds the cover +1 if a unit defends there, and otherwise half the cover."
    yield "Losers fall back, and drop a level: Fresh, Worn, Battered, Spent. Each costs a quarter of full strength."
    yield f"A Spent unit cannot attack, and a defeat destroys it. Recovering regains a level on a d6 of {RECOVERS_ON}+."


def _invasion(war: War) -> Iterator[str]:
    if _has_invader(war):
        yield "From orbit, only a landing zone or spaceport can be attacked. One that you hold is a beachhead."
        yield "Units that wait in orbit come down once a beachhead has been held for a whole turn."
        yield "With no beachhead, an invader cannot recover, and can attack only landing zones and spaceports."
    if any(side.lift for side in war.sides):
        yield "A side's lift is how many elements can leave orbit in a turn."
    if any(side.strikes for side in war.sides):
        yield "Orbital strikes hit one point a turn, before its battle. They capture nothing."
