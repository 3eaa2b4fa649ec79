"""Typed lines into legal orders, with a reason for each line that is not one."""

import re
from collections import ChainMap
from collections.abc import Iterator, Sequence

from bot.rules.effort import Effort, Exhausted
from bot.rules.errors import Refusal
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.grammar import Clause, Grammar, Group
from bot.rules.ground.legal import ATTACKS, Verb, defaults, objection, orderable, razes
from bot.rules.ground.phrases import tokens
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.ground.wording import named
from bot.rules.hedges import DOUBTING_MARKS, HEDGES, lines_of, struck
from bot.rules.kind import WHOLE_SIDE, Order, Orders, Question, Reading, Refused
from bot.rules.submission import word_of
from bot.rules.text import fold

_FENCE = re.compile(r"^\s*```(?!surrender|withdraw)[a-z]*\s*$")
_LIST_NUMBER = re.compile(
    r"^[\W_]*(?:[0-9]{1,3}(?:[.):]|\ufe0f?\u20e3|\s+-\s)|(?<=#)[0-9]{1,3}\s|[a-zA-Z]\)|\[[ xX]\])\s*"
)
_GIVING_UP = re.compile(r"(?:(?:i|we) )?(surrender|withdraw)s?( confirm(?:ed)?)?")
_SEMICOLON = re.compile("[;；]")
_TOO_MUCH = "This message is too much to read at once, so I stopped at this line. Send the rest separately."
_CONVERSIONS: dict[tuple[str, str], str] = {
    (Verb.DEFEND, Verb.RESERVE): "a unit can defend only where it stands",
    (Verb.DEFEND, Verb.WAIT): "there is nothing to defend in orbit",
    (Verb.RESERVE, Verb.WAIT): "a reserve has to be on the ground",
    (Verb.WAIT, Verb.DEFEND): "only a unit in orbit can wait",
    (Verb.WAIT, Verb.RESERVE): "only a unit in orbit can wait",
}
_COMMENT = re.compile(r"\s*(?:#+\s|//)")


def read_orders(war: War, side: int, text: str, standing: Orders) -> Reading:
    reader = _Reader(war, side, standing, Effort(text))
    for line in lines_of(text):
        try:
            if not _FENCE.match(line):
                reader.read_line(line)
        except Exhausted:
            reader.reading.refused.append(Refused(line.strip(), _TOO_MUCH))
            break
    return reader.finish()


def repeat_orders(war: War, side: int, earlier: Orders) -> Reading:
    if war.pause:
        return Reading(dict(defaults(war, side)), remarks=["Each unit follows the list that you gave it this turn."])
    reading = Reading()
    for code, order in earlier.items():
        if code == WHOLE_SIDE or (code in war.units and not war.units[code].elements):
            continue
        if reason := objection(war, side, order):
            reading.refused.append(Refused(str(order), reason))
        else:
            reading.orders[code] = order
    return reading


class _Reader:
    def __init__(self, war: War, side: int, standing: Orders, effort: Effort) -> None:
        self.war = war
        self.effort = effort
        self.side = side
        self.grammar = Grammar(war, side, effort)
        self.units = orderable(war, side)
        self.reading = Reading()
        self.orders = ChainMap(self.reading.orders, dict(standing))
        self.typed: dict[str, Verb] = {}
        names = [unit.name for unit in war.units.values()] + [point.name for point in war.points.values()]
        self.semicolon_names = [name.casefold() for name in names if _SEMICOLON.search(name)]
        self.marked_names = [name.casefold() for name in names if struck(name) or _doubted(name)]
        self.hedges = HEDGES - {"else"} - {word for name in names for word in fold(name).split()}

    def read_line(self, line: str) -> None:
        for statement in self._statements(line):
            self.effort.spend(30)
            try:
                self._read(statement)
            except Refusal as refusal:
                self.reading.refused.append(Refused(statement.strip(), str(refusal)))

    def _statements(self, line: str) -> list[str]:
        parts = [part for part in _SEMICOLON.split(line) if fold(part)]
        if len(parts) < 2 or _set_aside(line):
            return [line] * bool(parts)
        # "U1 attack P5; unless they reinforce" is one thought, so it stands or falls whole.
        if any(fold(part).split()[0] in self.hedges for part in parts):
            return [line]
        return [line] if any(name in line.casefold() for name in self.semicolon_names) else parts

    def _read(self, statement: str) -> None:
        unnamed = self._without_marked_names(statement)
        if _set_aside(unnamed):
            raise Refusal("This looks struck out or commented out. If it is an order, send it plainly.")
        if word := word_of(statement):
            raise Refusal(f"Put {word} alone on its own line.")
        if giving_up := _GIVING_UP.fullmatch(fold(_LIST_NUMBER.sub("", statement))):
            self._give_up(giving_up[1], confirmed=bool(giving_up[2]) and not _doubted(statement))
            return
        clauses = self._clauses(statement)
        if _doubted(unnamed):
            raise Refusal("This looks like a question, or crossed out. If it is an order, send it plainly.")
        _check_one_order_each(self.war, clauses)
        # Nothing of a statement is kept until all of it has passed.
        accepted: dict[str, Order] = {}
        left_out: list[str] = []
        typed: dict[str, Verb] = {}
        for clause in clauses:
            for code in self._subjects(clause, accepted):
                self.effort.spend(6 + len(clause.targets) // 4)
                order = _as_meant(self.war, code, clause)
                if (reason := objection(self.war, self.side, order)) is None:
                    accepted[code] = order
                    typed[code] = clause.verb
                elif isinstance(clause.who, Group):
                    left_out.append(reason)
                else:
                    raise Refusal(reason)
        self.reading.orders.update(accepted)
        self.typed.update(typed)
        if left_out:
            raise Refusal(" ".join(dict.fromkeys(left_out)) + (" The others have the order." if accepted else ""))

    def _without_marked_names(self, statement: str) -> str:
        """A question mark or tilde that belongs to a name casts no doubt."""
        for name in self.marked_names:
            self.effort.spend(1)
            statement = statement.casefold().replace(name, "name")
        return statement

    def _clauses(self, statement: str) -> list[Clause]:
        unnumbered = _LIST_NUMBER.sub("", statement)
        if unnumbered != statement:
            # "2. Panzer attack…" may be a name, so the number is dropped only when it has to be.
            try:
                return self.grammar.clauses(tokens(statement, self.effort))
            except Refusal:
                pass
        return self.grammar.clauses(tokens(unnumbered, self.effort))

    def _subjects(self, clause: Clause, accepted: Orders) -> Sequence[str]:
        if not isinstance(clause.who, Group):
            return clause.who
        codes = [unit.code for unit in self.units]
        self.effort.spend(len(codes))
        if clause.who is Group.REST:
            codes = [code for code in codes if code not in self.orders and code not in accepted]
            if not codes:
                self.reading.remarks.append("Every unit already had an order, so rest changed nothing.")
        return codes

    def _give_up(self, verb: str, *, confirmed: bool) -> None:
        order = Order(WHOLE_SIDE, verb)
        if reason := objection(self.war, self.side, order):
            raise Refusal(reason)
        if confirmed:
            self.reading.orders[WHOLE_SIDE] = order
            self.reading.remarks.append(f"You {verb} when this turn resolves. To take that back, say clear.")
        else:
            name = self.war.sides[self.side].name
            self.reading.question = Question(f"{verb.title()}? {name} would lose the war this turn.", f"{verb} confirm")

    def finish(self) -> Reading:
        self.reading.remarks.extend(self._remarks())
        return self.reading

    def _remarks(self) -> Iterator[str]:
        war, new = self.war, self.reading.orders
        units = [unit for unit in war.units_of(self.side) if unit.code in new]
        for (typed, taken), why in _CONVERSIONS.items():
            if changed := [unit for unit in units if (self.typed[unit.code], new[unit.code].verb) == (typed, taken)]:
                yield f"{named(changed)}: {why}, so I took this as {taken}."
        if war.sides[self.side].lift and not war.pause:
            yield from _lift_remarks(Deployment(war, self.orders))
        if unhurt := [unit for unit in units if new[unit.code].verb == Verb.RECOVER and not war.is_hurt(unit)]:
            yield f"{named(unhurt)}: unhurt, so there is nothing to recover. It would fight nowhere this turn."
        razed = {order.targets[0] for order in self.orders.values() if order.verb in ATTACKS and razes(war, order)}
        for code in dict.fromkeys(order.targets[0] for order in new.values() if order.verb == Verb.ATTACK):
            if code in razed:
                why = "its aim is destroy" if war.points[code].aim == "destroy" else "another unit is to destroy it"
                yield f"If you win at {war.points[code].name}, it is razed, not captured: {why}."


def _lift_remarks(deployment: Deployment) -> Iterator[str]:
    for unit in (unit for waves in deployment.waves.values() for unit in waves[0]):
        if unit.at == ORBIT and unit.aloft:
            whole = len(unit.elements) + len(unit.aloft)
            alone = ", without its officer" * bool(unit.without_officer and unit.abilities)
            yield f"{unit.name}: your lift takes down only {len(unit.elements)} of its {whole} elements{alone}."
    if deployment.left_in_orbit:
        yield f"{named(deployment.left_in_orbit)}: no lift is left, so it would stay in orbit. Lower codes go first."


def _set_aside(line: str) -> bool:
    return struck(line) or bool(_COMMENT.match(line))


def _doubted(text: str) -> bool:
    return any(mark in text for mark in DOUBTING_MARKS)


def _check_one_order_each(war: War, clauses: list[Clause]) -> None:
    """Two orders in one breath are a plan, not a correction, so the second must not quietly win."""
    first: dict[str, Clause] = {}
    for clause in clauses:
        for code in () if isinstance(clause.who, Group) else clause.who:
            earlier = first.setdefault(code, clause)
            if (earlier.verb, earlier.targets) != (clause.verb, clause.targets):
                name = war.units[code].name if code in war.units else "Your orbital strikes"
                raise Refusal(f"{name} can have only one order a turn.")


def _as_meant(war: War, code: str, clause: Clause) -> Order:
    """To hold is to stay put: to defend at a point, to be a reserve in the rear, and to wait in orbit."""
    at = war.units[code].at if code in war.units else ORBIT
    if at == ORBIT and clause.verb in (Verb.DEFEND, Verb.RESERVE) and not clause.targets:
        return Order(code, Verb.WAIT)
    if clause.verb != Verb.DEFEND and (clause.verb != Verb.WAIT or at == ORBIT):
        return Order(code, clause.verb, clause.targets)
    if at not in (REAR, ORBIT) and clause.targets in ((), (at,)) and not war.pause:
        return Order(code, Verb.DEFEND)
    return Order(code, Verb.RESERVE, clause.targets)
