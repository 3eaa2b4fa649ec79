"""Which fleets a clause is for, and what it tells each to do, given where they are."""

from collections.abc import Callable, Iterable, Sequence

from bot.rules.battles.ships import PICKET
from bot.rules.errors import Refusal
from bot.rules.kind import Order, Orders
from bot.rules.reading.terms import ALL, REST, Term
from bot.rules.rebellion.grammar import Clause
from bot.rules.rebellion.legal import Course, Verb, course_of, fleet_of, gift, not_yours, picket_order, staying
from bot.rules.rebellion.naming import without_the
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.vocabulary import COMMAND, GARRISON, HALF, WHO_PASSES
from bot.rules.rebellion.war import Fleet, Rebellion, camp
from bot.rules.text import fold, listed


class Meaning:
    def __init__(self, war: Rebellion, side: int, standing: Orders) -> None:
        self._war, self._side, self._standing = war, side, standing
        self.remarks: list[str] = []

    def fleets(
        self, clause: Clause, before: Sequence[Fleet], members: Callable[[Term, Iterable[str]], list[str]]
    ) -> list[Fleet]:
        """Find a clause's fleets. One that names none is for the fleets of the clause before it."""
        named = [self._fleet(code) for code in clause.fleets]
        if not (named or clause.group or before):
            raise Refusal('Say which fleet this order is for, as in "F1 attack C4".')
        if elsewhere := [fleet.code for fleet in named if clause.origin not in (None, fleet.at)]:
            raise Refusal(f"{elsewhere[0]} is not at {self._war.label(str(clause.origin))}.")
        if not clause.group:
            return named or list(before)
        there = (fleet.code for fleet in self._war.commanded_by(self._side, clause.origin) if fleet not in named)
        others = [self._war.fleets[code] for code in members(clause.group, there)]
        if clause.group.value == REST:
            others = [fleet for fleet in others if fleet.code not in self._standing]
        if not others:
            self.remarks.append(f"No fleet was left for {clause.group.value} to mean.")
        return named + others

    def _fleet(self, code: str) -> Fleet:
        if reason := not_yours(self._war, self._side, code):
            raise Refusal(reason)
        return self._war.fleets[code]

    def merged_into(self, clause: Clause, fleets: Sequence[Fleet]) -> Fleet | None:
        """Choose the fleet that the others join: the one named, one that is going somewhere, or else the first."""
        if not clause.is_merge:
            return None
        if clause.place or clause.number or len({*(fleet.code for fleet in fleets), clause.into} - {None}) < 2:
            raise Refusal('Name just the fleets, as in "F2 merge into F1". They then follow the order of F1.')
        if clause.into:
            return self._fleet(clause.into)
        bound = {unit for unit, order in self._standing.items() if order.verb not in (Verb.HOLD, Verb.MERGE)}
        return min(fleets, key=lambda fleet: (fleet.code not in bound, fleet.number))

    def orders(self, fleet: Fleet, clause: Clause) -> list[Order]:
        if clause.verb is None:
            raise Refusal(
                f"Say what {fleet.code} should do: hold, move, attack, besiege, land, split, merge or picket."
            )
        if clause.verb == Verb.GIVE:
            return [gift(fleet.code, self._receiver(fleet, clause))]
        if clause.verb in (Verb.PICKET, Verb.RECALL):
            return [picket_order(fleet.code, clause.verb, self._pickets(clause))]
        course = self._course(fleet, clause)
        if not clause.is_split and clause.number is None:
            return [course.order(fleet.code)]
        count = _ships(fleet, clause)
        if not clause.is_split and count == fleet.ships.count:
            return [course.order(fleet.code)]
        if count or clause.place:
            return [course.detachment(fleet.code, count)]
        own = (order for order in self._standing.values() if order.verb == Verb.SPLIT and fleet_of(order) == fleet.code)
        return [each.detachment(fleet.code, 0) for each in [course_of(fleet, order) for order in own] or [course]]

    def _receiver(self, fleet: Fleet, clause: Clause) -> int:
        war = self._war
        others = {f"{COMMAND}{side}": side for side in war.commands if side != self._side}
        # A command that is named after a place is read as that place.
        names = {code: region.name for code, region in war.regions.items()} | {
            code: without_the(name) for code, name in war.outside.items()
        }
        namesakes = [
            side for side in others.values() if fold(war.sides[side]) == fold(names.get(str(clause.place), ""))
        ]
        if not clause.number and (namesakes or clause.place in others):
            return namesakes[0] if namesakes else others[str(clause.place)]
        example = next((war.sides[side] for side in others.values()), "another command")
        raise Refusal(f'A whole fleet is handed over, as in "{fleet.code} give to {example}". {WHO_PASSES}')

    def _pickets(self, clause: Clause) -> int:
        if clause.verb == Verb.RECALL and (clause.place or not (clause.number or clause.pickets)):
            raise Refusal('To bring a fleet back, say move. To take pickets back, write it as in "F1 recall 2".')
        if clause.place:
            self.remarks.append("Pickets string themselves along the border, wherever they are posted.")
        number = clause.number or (ALL if clause.pickets == "pickets" else "1")
        if number == ALL and clause.verb == Verb.RECALL:
            return self._war.picket_ships // PICKET
        if not number.isdigit() or clause.counts in ("fleets", "troops") or (clause.counts and int(number) % PICKET):
            raise Refusal(f'Give a number of pickets, which are {PICKET} ships each, as in "F1 picket 2".')
        return int(number) // PICKET if clause.counts else int(number)

    def _course(self, fleet: Fleet, clause: Clause) -> Course:
        war, place = self._war, clause.place or fleet.at
        verb = (clause.then or Verb.MOVE) if clause.is_split else str(clause.verb)
        is_own = war.owner(place) == camp(self._side)
        if verb == GARRISON:
            if not is_own:
                raise Refusal("A colony gets its garrison as it is taken. Say attack, besiege or land.")
            verb = Verb.LAND
        elif verb == Verb.HOLD or (verb == Verb.MOVE and clause.is_split and not clause.place):
            if place == fleet.at:
                return staying(war, fleet)
            verb = Verb.MOVE
        elif not clause.place and (verb == Verb.MOVE or (is_own and verb != Verb.LAND)):
            raise Refusal(f"Say where {fleet.code} should {verb}.")
        if verb == Verb.MOVE and place == fleet.at:
            return staying(war, fleet)
        if verb == Verb.MOVE and not is_own and war.fleets_of(fleet.side, place):
            verb = Verb.BESIEGE
        crossing = routes(war, fleet).get(place, ())
        if not set(clause.via) <= set(crossing):
            way = listed(crossing) or "no Government region"
            raise Refusal(
                f"A fleet takes the shortest way, and that of {fleet.code} crosses {way}. Name only its goal."
            )
        return Course(str(verb), place, clause.through and bool(crossing))


def _ships(fleet: Fleet, clause: Clause) -> int:
    if clause.counts == "troops":
        raise Refusal(
            "Troops go where their ships go, and a landing takes all of them. To send fewer, split the fleet."
        )
    if clause.number == HALF:
        return fleet.ships.count // 2
    if clause.number is None or not (clause.counts == "ships" or (clause.is_split and not clause.counts)):
        raise Refusal(f'Say how many ships split off, as in "{fleet.code} split 25 attack C4".')
    return int(clause.number)
