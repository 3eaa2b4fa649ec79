"""The top of a turn's report: its headline, who is out, and the score. Under fog it is all that the channel is told."""

from collections.abc import Iterator, Sequence

from bot.rules.ground.battle import Battle
from bot.rules.ground.report.telling import battle_title
from bot.rules.ground.turn import Turn
from bot.rules.ground.victory import TURNS_IN_A_ROW, banked
from bot.rules.ground.war import Ending, War
from bot.rules.ground.wording import ending_title, named
from bot.rules.kind import Event
from bot.rules.text import counted, listed

_MOST_IN_HEADLINE = 2


def outcome(turn: Turn) -> Event:
    war = turn.after
    beaten = [war.sides[index] for index in turn.before.fighting() if war.sides[index].defeat]
    if war.ending:
        lines = (*(f"{side.name} {side.defeat}." for side in beaten), *_how_it_ended(war, war.ending))
        return Event("outcome", ending_title(war, war.ending), lines)
    out = (
        f"{side.name} is out of the war." if war.fog else f"{side.name} {side.defeat}, and is out of the war."
        for side in beaten
    )
    headline = _headline(turn, turn.all_battles)
    titles = [battle_title(war, battle) for battle in turn.all_battles if war.fog]
    results = (f"{title}." for title in titles if ", ".join(titles) != headline)
    return Event("outcome", headline, (*results, *out, *_score(turn), *_beachheads(turn), *_countdowns(war)))


def _how_it_ended(war: War, ending: Ending) -> Iterator[str]:
    if ending.by_objectives:
        yield f"Every objective and a beachhead were held for {TURNS_IN_A_ROW} turns."
    if ending.scores:
        reached = f"The score to win, {war.score_to_win:,}," if ending.by_score else "The turn limit"
        scores = ", ".join(f"{war.team_name(team)} {score:,}" for team, score in ending.scores)
        yield f"{reached} is reached. Score: {scores}."
    if ending.winner is not None and (winners := war.members(ending.winner))[1:]:
        yield f"{listed(war.sides[side].name for side in winners)} win together."


def _score(turn: Turn) -> Iterator[str]:
    war = turn.after
    if war.has_values():
        scores = (
            f"{war.team_name(team)} {banked(war, team):,} ({banked(war, team) - banked(turn.before, team):+,})"
            for team in war.teams()
        )
        yield f"Score: {', '.join(scores)}." + f" It takes {war.score_to_win:,} to win." * bool(war.score_to_win)


def _beachheads(turn: Turn) -> Iterator[str]:
    for index in turn.after.fighting():
        name, is_cut_off = turn.after.sides[index].name, turn.after.is_cut_off(index)
        if is_cut_off != turn.before.is_cut_off(index):
            yield f"{name} has lost its last beachhead." if is_cut_off else f"{name} has a beachhead."


def _countdowns(war: War) -> Iterator[str]:
    for side in (war.sides[index] for index in war.fighting()):
        if turns := side.turns_without_point:
            yield f"{side.name} holds no point, and loses in {counted(TURNS_IN_A_ROW - turns, 'turn')} without one."
        if turns := side.turns_with_objectives:
            left = counted(TURNS_IN_A_ROW - turns, "more turn")
            yield f"{side.name} holds every objective, and wins by keeping them for {left}."


def so_far(turn: Turn) -> Event:
    """Head the report of a window after which the turn goes on."""
    war = turn.before
    if war.table:
        title = _headline(turn, turn.battles) if turn.battles else "The special forces have done their work"
        lines = [f"{battle_title(war, battle)}." for battle in turn.battles if war.fog and turn.battles[1:]]
    elif war.fog:
        title, lines = "The armies meet", [f"{battle_title(war, battle)}." for battle in turn.battles]
    else:
        title = "The armies meet" if war.pause else "Orders are revealed"
        lines = [
            f"{war.sides[wave[0].side].name} attacks {war.points[code].name} with {named(wave)}."
            for code, waves in turn.deployment.waves.items()
            for wave in waves
        ]
    then = (
        "The turn waits for results from the table."
        if turn.after.table
        else "Reserves and special forces are placed next."
    )
    return Event("outcome", title, (*lines, then))


def _headline(turn: Turn, battles: Sequence[Battle]) -> str:
    won = [battle for battle in battles if battle.taken]
    if not battles:
        # Under fog, the channel is not told whether there were strikes or missions.
        was_busy = turn.before.fog or turn.bombardments or turn.attempts or turn.before.table
        return "No ground is contested" if was_busy else "All quiet"
    if not won:
        return battle_title(turn.before, battles[0]) if len(battles) == 1 else "Every attack is thrown back"
    if len(won) <= _MOST_IN_HEADLINE:
        return ", ".join(battle_title(turn.before, battle) for battle in won)
    fallen = len({battle.point.code for battle in won})
    return f"{fallen} points fall" if fallen > 1 else battle_title(turn.before, won[-1])
