"""How a side wins the ground war, and how near it is. `victory.py` has the rules that this puts in words."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from bot.rules.ground.parts import Point, Role
from bot.rules.ground.victory import TURNS_IN_A_ROW, banked, objectives, score
from bot.rules.ground.war import War
from bot.rules.kind import Goal
from bot.rules.text import counted, listed

_MOST_NAMED = 4


def goal(war: War, side: int | None) -> Goal:
    if war.ending:
        return Goal()
    if side is None or war.sides[side].defeat:
        return Goal((), tuple(_scores(war, None)), _turns_left(war))
    return Goal(tuple(_aim(war, side)), (*_scores(war, side), *_missing(war, side)), _turns_left(war))


def _turns_left(war: War) -> int | None:
    return max(1, war.turn_limit - war.turn + 1) if war.turn_limit else None


def _enemies(war: War, side: int, *, invading: bool) -> list[int]:
    return [other for other in war.fighting() if not war.allied(other, side) and war.sides[other].invader == invading]


def _aim(war: War, side: int) -> Iterator[str]:
    if allies := [ally for ally in war.members(side) if ally != side]:
        names = _few([war.sides[ally].name for ally in allies], "and")
        yield f"You win or lose with {names}, as team {war.team_name(side)}."
    if war.sides[side].invader:
        wanted = objectives(war, side)
        both = f" and {_points(wanted)}, all at once," if wanted else ""
        yield f"Hold a beachhead (a landing zone or spaceport){both} for {TURNS_IN_A_ROW} turns in a row."
    else:
        if rivals := _enemies(war, side, invading=False):
            are_many = len(set(map(war.team_of, rivals))) > _MOST_NAMED and not _enemies(war, side, invading=True)
            whose = "your enemies" if are_many else _sides(war, rivals)
            yield f"Take or raze every home point of {whose}, and keep one of your own."
        if invaders := _enemies(war, side, invading=True):
            yield f"Leave {_sides(war, invaders)} with no point for {TURNS_IN_A_ROW} turns in a row."
    if war.score_to_win:
        yield f"Or be the first to score {war.score_to_win:,}."
    if war.turn_limit:
        yield f"Or have the highest score after turn {war.turn_limit}."


def scoring(war: War) -> str:
    has_zones = any(point.role is Role.LANDING_ZONE for point in war.points.values())
    return f"2 for each point held, 1 for each razed{', none for a landing zone' * has_zones}"


def keeps_score(war: War) -> bool:
    """Say whether there is a running score, from the points' values or from a moderator."""
    return war.has_values() or any(side.score for side in war.sides)


def _scores(war: War, side: int | None) -> Iterator[str]:
    def shown(figures: Mapping[int, object]) -> str:
        first = ", ".join(f"{war.team_name(team)} {figures[team]}" for team in teams[:_MOST_NAMED])
        return f"{first}{', …' * (len(teams) > _MOST_NAMED)}"

    scores = {team: score(war, team) for team in war.teams()}
    teams = sorted(scores, key=lambda team: (not war.allied(team, side), -scores[team]))
    left = _turns_left(war)
    if not keeps_score(war):
        if left:
            yield f"Score: {shown(scores)} ({scoring(war)})."
        return
    if not left and not war.score_to_win:
        return
    earned = {team: sum(point.value for point in war.friendly(team)) for team in teams}
    running = {team: f"{banked(war, team):,} (+{earned[team]:,} a turn)" for team in teams}
    yield f"Score: {shown(running)}. Each point scores its value every turn."
    needed = [ceil((war.score_to_win - banked(war, team)) / earned[team]) for team in teams if earned[team]]
    turns = max(1, min(needed)) if war.score_to_win and needed else None
    if turns and turns <= (left or turns):
        then = {team: f"{banked(war, team) + turns * earned[team]:,}" for team in teams}
        yield f"If no point changes hands, it ends on turn {war.turn + turns - 1}: {shown(then)}."
    elif left:
        then = {team: f"{scores[team] + left * earned[team]:,}" for team in teams}
        yield f"If no point changes hands, it ends {shown(then)}. That includes {scoring(war)}."


def _missing(war: War, side: int) -> Iterator[str]:
    if war.sides[side].invader:
        yield from _for_an_invader(war, side)
        return
    rivals = set(map(war.team_of, _enemies(war, side, invading=False)))
    homes = [point for point in war.points.values() if war.allied(point.holder, point.owner)]
    # Where points score every turn, the score is the thing to watch until a conquest is near.
    left = [point for point in homes if war.team_of(point.owner) in rivals]
    if left and (len(left) <= 2 or not keeps_score(war)):
        yield f"Still to take: {_points(left)}."
    home = [point for point in homes if war.allied(point.owner, side)]
    if len(home) == 1:
        yield f"If {home[0].name} falls, and you retake no home point, you lose."
    elif len(home) == 2 < sum(war.allied(point.owner, side) for point in war.points.values()):
        yield f"If {home[0].name} and {home[1].name} both fall, and you retake no home point, you lose."
    for other in _enemies(war, side, invading=True)[:_MOST_NAMED]:
        yield _against_an_invader(war, other)


def _for_an_invader(war: War, index: int) -> Iterator[str]:
    side = war.sides[index]
    needs = []
    if not war.has_beachhead(index):
        ways_in = [point for point in war.points.values() if point.is_way_in]
        needs.append(f"a beachhead ({_points(ways_in, 'or')})")
    if untaken := [point for point in objectives(war, index) if not war.allied(point.holder, index)]:
        needs.append(_points(untaken))
    to_go = max(1, TURNS_IN_A_ROW - side.turns_with_objectives)
    if (_turns_left(war) or to_go) < to_go:
        yield "Too few turns are left to win by holding your objectives, so play for the score."
    elif needs:
        yield f"Still missing: {', and '.join(needs)}."
    else:
        yield f"You hold all that you need. Keep it for {counted(to_go, 'more turn')}."
    if not war.friendly(index):
        yield f"You lose unless you take a point {_within(side.turns_without_point)}."


def _against_an_invader(war: War, index: int) -> str:
    side = war.sides[index]
    if not war.friendly(index):
        return f"{side.name} loses unless it takes a point {_within(side.turns_without_point)}."
    if side.turns_with_objectives:
        soon = _within(side.turns_with_objectives)
        return f"{side.name} holds all that it needs. Retake an objective, or every beachhead, {soon}."
    wanted = objectives(war, index)
    both = f" and {_points(wanted)}" if wanted else ""
    return (
        f"Still to retake: {_points(war.friendly(index))}. "
        f"{side.name} wins by holding a beachhead{both} for {TURNS_IN_A_ROW} turns."
    )


def _within(turns_gone: int) -> str:
    left = TURNS_IN_A_ROW - turns_gone
    return f"within {left} turns" if left > 1 else "this turn"


def _points(points: Sequence[Point], joiner: str = "and") -> str:
    return _few([point.name for point in points], joiner)


def _sides(war: War, sides: Sequence[int]) -> str:
    return _few(list(dict.fromkeys(map(war.team_name, sides))), "and")


def _few(names: Sequence[str], joiner: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
    return listed(names, joiner)
