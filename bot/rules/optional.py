"""What a kind of campaign can have beyond the core. It inherits from each that it has, and services ask which."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.dice.stream import Dice
from bot.rules.forces.army import Army
from bot.rules.kind import Change, Choice, Edit, Goal, Kind, Order, Orders, Reading, Row, Section, State, View
from bot.rules.tables import Tables


class ByUnit(Kind[State]):
    """Orders are a line for each unit, with menus and defaults. Without this, they are whole messages."""

    @abstractmethod
    def roster(self, known: State, side: int, /) -> tuple[Row, ...]:
        """List the units that the side can order."""

    @abstractmethod
    def defaults(self, known: State, side: int, /) -> Orders:
        """Say what each unit does if it gets no order."""

    @abstractmethod
    def choices(self, known: State, side: int, units: tuple[str, ...], standing: Orders, /) -> tuple[Choice, ...]:
        """List the orders that are legal for all of these units."""

    def not_offered(self, known: State, side: int, units: tuple[str, ...], /) -> tuple[str, ...]:
        """Say why orders that a player would look for are not among these units' choices."""
        return ()

    @abstractmethod
    def objection(self, known: State, side: int, order: Order, /) -> str | None:
        """Say why an order is not legal, or return None if it is."""

    @abstractmethod
    def repeat(self, known: State, side: int, earlier: Orders, /) -> Reading:
        """Read an earlier turn's orders again, and keep those that are still legal."""

    @abstractmethod
    def describe(self, known: State, order: Order, /) -> str:
        """Put an order in words, without its unit."""

    @abstractmethod
    def odds(self, known: State, side: int, orders: Orders, dice: Dice, /) -> View:
        """Work out the chances of these orders, on throwaway dice."""


class Addressed(NamedTuple):
    """An edit in words that mean the same in the whole state as in its maker's view."""

    edit: Edit
    is_blind: bool = False
    """Whether it touches a secret that its maker may not know, so that they must not learn what came of it."""
    is_shared: bool = False
    """Whether its maker shares the secret that it touches, as an ally does, and so is told even if not its audience."""


class Editable(Kind[State]):
    """A moderator can change the state."""

    @abstractmethod
    def edit_choices(self, known: State, target: str | None, /) -> tuple[str, ...]:
        """List what can be edited, or the fields of one target."""

    def targets_with(self, known: State, field: str, /) -> tuple[str, ...]:
        """List what has this field, to suggest it."""
        return ()

    @abstractmethod
    def edit(self, state: State, edit: Edit, /) -> Change[State]:
        """Make a change to the whole state."""

    def address(self, known: State, edit: Edit, /) -> Addressed:
        """Read a new edit in its maker's view, and refuse one that they may not make. A replay does not ask."""
        return Addressed(edit)

    def keeper_of(self, state: State, edit: Edit, /) -> int | None:
        """Name the side whose secret an edit is when an umpire makes it, even if others can see what it leaves."""
        return None

    def veiled(self, state: State, salt: str, /) -> State:
        """Mix a secret edit's salt into the state that it left, so that the state's hash tells nothing of the edit."""
        return state

    def check_allowance(self, before: State, after: State, edit: Edit, earlier: Iterable[Edit], /) -> None:
        """Refuse a new edit that goes past a limit on all of a campaign's edits. A replay does not ask."""

    def sight(self, known: State, side: int | None, /) -> frozenset[str]:
        """Name what lets a viewer see hidden things. An edit that adds to it may need the sides' consent."""
        return frozenset()


class HasComputer(Kind[State]):
    """The computer can play a side."""

    scripted: tuple[int, ...] = ()
    """The sides that it takes at the start, without being asked, if nobody plays them."""
    computer_version = 1
    """Raise it whenever `computer` can choose differently. `verify` makes again only the orders of this version."""

    attack_verbs: tuple[str, ...] = ()
    """A simulation counts a turn as quiet if no order has one of these verbs."""

    @abstractmethod
    def computer(self, known: State, side: int, dice: Dice, /) -> Orders:
        """Choose the side's orders."""

    @abstractmethod
    def random_orders(self, known: State, side: int, dice: Dice, /) -> Orders:
        """Choose legal orders with no thought behind them, to measure a player against."""

    def computers(self, state: State, sides: Iterable[int], dice: Dice, /) -> dict[int, Orders]:
        """Choose several sides' orders, each from what it knows. A kind can save a simulation work that they share."""
        return {side: self.computer(self.known(state, side), side, dice) for side in sides}

    def advance(self, state: State, orders: Mapping[int, Orders], dice: Dice, /) -> State:
        """Return the state that `resolve` gives. A kind can save a simulation the cost of the report."""
        return self.resolve(state, orders, dice).state


class HasArmies(Kind[State]):
    """Players can field their saved armies."""

    @abstractmethod
    def army_of(self, settled: Mapping[str, Any], side: int, /) -> Army:
        """Read a side's army from the scenario."""

    @abstractmethod
    def with_army(self, settled: Mapping[str, Any], side: int, army: Army, /) -> dict[str, Any]:
        """Return the scenario with this army in place of the side's own."""

    @abstractmethod
    def survivors(self, known: State, settled: Mapping[str, Any], side: int, /) -> Army:
        """Give what is left of a side's army, or refuse if that is hidden."""


class Rollable(Kind[State]):
    """A scenario can be rolled at random."""

    sizes: tuple[str, ...] = ()
    usual_size: str = ""
    """A kind has sizes if it lays a map out to suit the sides."""

    @abstractmethod
    def random_scenario(self, tables: Tables, dice: Dice, /) -> dict[str, Any]:
        """Roll a scenario."""

    @abstractmethod
    def scenario_for(self, sides: Sequence[str], size: str, tables: Tables, dice: Dice, /) -> dict[str, Any]:
        """Roll a scenario that is fair to these sides."""

    @abstractmethod
    def rolled_again(
        self, settled: Mapping[str, Any], size: str | None, tables: Tables, dice: Dice, /
    ) -> dict[str, Any]:
        """Roll a scenario with the sides and options of another. It has a size if `scenario_for` made it."""


class HasCloseUps(Kind[State]):
    """Anyone can look at what a unit is made of."""

    @abstractmethod
    def close_ups(self, known: State, /) -> tuple[Section, ...]:
        """Describe each unit on the board, under a title that is its code and then its name."""


class HasOutlook(Kind[State]):
    """A side is told what its orders lead to, whenever it looks at them."""

    @abstractmethod
    def goal_with(self, known: State, side: int, orders: Orders, /) -> Goal:
        """Give the side's goal as it stands with these orders, and their outlook."""


ROLL = "roll"
"""The verb of a result that leaves a contest to the dice."""


class Contest(NamedTuple):
    """A battle or a mission that waits for its result. That result is an order, whose unit is `key`."""

    key: str
    code: str
    place: str
    title: str
    about: str
    parties: tuple[tuple[int, ...], ...] = ()
    """The sides that attack, with their leader first, and then those that oppose them. Empty if that is hidden."""
    winners: tuple[str, ...] = ()
    """What to enter as the winner if the first party wins, and if the second does."""
    has_losses: bool = False
    holds_up: str = ""
    """What is offered at the same place once everything there is settled."""

    def party_of(self, side: int | None) -> int | None:
        return next((number for number, party in enumerate(self.parties) if side in party), None)


class Entered(NamedTuple):
    """A result, as typed."""

    winner: str
    attacker_losses: str = ""
    defender_losses: str = ""


def clears_the_way(contests: Collection[Contest], settled: Collection[str]) -> bool:
    """Say whether these results let another contest be offered. The window then closes, and the rest stay open."""
    unsettled = {contest.code for contest in contests if contest.key not in settled}
    return any(contest.holds_up and contest.code not in unsettled for contest in contests)


class HasResults(Kind[State]):
    """People can settle its battles at their own table, in a window whose situation is `at_table`."""

    @abstractmethod
    def contests(self, known: State, /) -> tuple[Contest, ...]:
        """List what can be settled now."""

    @abstractmethod
    def sheet(self, known: State, key: str, /) -> View:
        """Give all that the players need in order to fight a contest."""

    @abstractmethod
    def read_result(self, known: State, key: str, entered: Entered, /) -> Order:
        """Read a result, or refuse it."""

    @abstractmethod
    def tell_result(self, known: State, result: Order, /) -> str:
        """Put a result in a sentence or two."""
