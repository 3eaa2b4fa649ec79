"""Setting a campaign up, and setting it up again before its start, always from the tables that it was made with."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from bot.rules import kinds, limits
from bot.rules.dice.stream import SEED_BYTES, Dice, Recorded
from bot.rules.drafting import Draft, Drafter, HasDrafts, Redraft, TakesPoints, names_listed
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.forces.army import Army, commission
from bot.rules.forces.building import with_officers_to_roll
from bot.rules.forces.sheet import Allowance, Costing, sheet_of
from bot.rules.kind import Edit, Kind, Situation, View
from bot.rules.optional import HasArmies, Rollable
from bot.rules.record.bounds import MOST_STATE_BYTES
from bot.rules.scenario_text import as_toml
from bot.rules.side_sheets import HasSheets
from bot.rules.states import parsed
from bot.rules.tables import Tables, differences, standard_tables
from bot.rules.text import choose, clean_name, fold, listed


@dataclass(frozen=True)
class Recipe:
    """How a war was rolled, and what has been done to it since."""

    seed: str = ""
    size: str | None = None
    """Only a war that was rolled for named sides has one."""
    fielded: tuple[int, ...] = ()
    """The sides whose armies are their players' own, which a reroll keeps."""
    by_hand: tuple[str, ...] = ()
    """The changes that a reroll would lose."""


@dataclass(frozen=True)
class SetUp:
    """A campaign before its start: a settled scenario, and the state that the tables make of it."""

    kind_name: str
    tables: Tables
    scenario: dict[str, Any]
    stored: str
    recipe: Recipe | None = None
    situation: Situation | None = None
    """That of a state that was just made, which saves the services parsing it."""

    @property
    def kind(self) -> Kind[Any]:
        return kinds.KINDS[self.kind_name]

    @property
    def state(self) -> Any:
        return parsed(self.kind_name, self.stored)


@dataclass(frozen=True)
class Redrafted:
    set_up: SetUp
    sentence: str
    removed: int | None = None


@dataclass(frozen=True)
class Fielding:
    set_up: SetUp
    sheet: Costing
    board: View
    needs_allowance: bool
    dice: tuple[str, ...]
    """The officers' rolls and their seed, as the script in docs/dice.md reads them. It is empty if none was rolled."""


def first(kind_name: str | None, scenario: str | None, sides: str | None, tables: Tables, dice: Dice) -> SetUp:
    """Set up a scenario's text, or `kinds.RANDOM`, or the kind's default. Given only sides, a kind may roll one."""
    if scenario == kinds.RANDOM or (sides and not scenario and isinstance(kinds.kind_named(kind_name), Rollable)):
        rollable, roll = _rollable(kinds.kind_named(kind_name)), dice.stream("seed")
        recipe = Recipe(bytes(roll(256) - 1 for _ in range(SEED_BYTES)).hex(), rollable.usual_size if sides else None)
        dice = Dice(bytes.fromhex(recipe.seed))
        data = random_scenario(rollable, tables, dice, sides_named(sides) if sides else ())
        return _made(rollable, tables, rollable.settle(data, tables, dice), recipe)
    kind, data = kinds.read(scenario, kind_name)
    # Officers are written in once, so that fielding one side's army never rolls another side's again.
    settled = kind.settle(data, tables, dice)
    return _made(kind, tables, _with_sides(settled, sides) if sides else settled)


def sides_named(typed: str) -> list[str]:
    names = names_listed(typed)
    names = names_listed(f",{typed}") if len(names) == 1 else names
    if not 2 <= len(names) <= limits.SIDES:
        raise Refusal(f"Name from 2 to {limits.SIDES} sides, with commas between them: Orks, Eldar, Guard.")
    return names


def changed(old: SetUp, settled: dict[str, Any]) -> SetUp:
    return _made(old.kind, _own_tables(old), settled, old.recipe)


def restated(old: SetUp, after: Any) -> SetUp:
    """Set the campaign up again, from the scenario that makes this state."""
    return changed(old, drafter_of(old.kind).write_back(Draft(old.scenario, old.state, old.tables, Dice(b"")), after))


def rerolled(old: SetUp, size: str | None, seed: bytes) -> SetUp:
    """Roll a new war with the old one's sides, options and fielded armies."""
    kind = _rollable(old.kind)
    if old.recipe is None or (size and not old.recipe.size):
        raise Refusal("This war was not rolled for named sides. To get one that is, create a campaign with sides.")
    size = choose(size, kind.sizes, "size") if size else old.recipe.size
    return _rolled(kind, _own_tables(old), old.scenario, Recipe(seed.hex(), size, old.recipe.fielded))


def _rolled(kind: Rollable[Any], tables: Tables, like: dict[str, Any], recipe: Recipe) -> SetUp:
    dice = Dice(bytes.fromhex(recipe.seed))
    data = kind.rolled_again(like, recipe.size, tables, dice)
    if isinstance(kind, HasArmies):
        for side in recipe.fielded:
            data = kind.with_army(data, side, kind.army_of(like, side))
    return _made(kind, tables, kind.settle(data, tables, dice), recipe)


def drafter_of(kind: Kind[Any]) -> Drafter[Any]:
    if not isinstance(kind, HasDrafts):
        raise Refusal(f"A {kind.name} campaign cannot be edited before its start.")
    return kind.drafter


def edited(old: SetUp, edit: Edit, seed: bytes) -> Redrafted:
    draft = Draft(old.scenario, old.state, _own_tables(old), Dice(seed))
    return _redrafted(old, draft, drafter_of(old.kind).redraft(draft, edit))


def with_points(old: SetUp, side: int | None, points: Sequence[Any], seed: bytes) -> Redrafted:
    if not isinstance(kind := old.kind, TakesPoints):
        raise Refusal(f"A {kind.name} campaign has no Vital Points.")
    draft = Draft(old.scenario, old.state, _own_tables(old), Dice(seed))
    return _redrafted(old, draft, Redraft(*kind.with_points(draft, side, points)))


def _redrafted(old: SetUp, draft: Draft[Any], new: Redraft) -> Redrafted:
    """Set a changed scenario up. A rolled map that nobody has touched is laid out again, so that it stays fair."""
    kind, recipe, sentence, gone = old.kind, old.recipe, new.sentence, new.removed
    if recipe and gone is not None:
        recipe = replace(recipe, fielded=tuple(side - (side > gone) for side in recipe.fielded if side != gone))
    if recipe and not new.outlasts_reroll:
        recipe = replace(recipe, by_hand=(*recipe.by_hand, sentence))
    if recipe and recipe.size and not recipe.by_hand:
        made = _rolled(_rollable(kind), draft.tables, new.scenario, recipe)
        advice = " I have laid the map out again, so that it is fair to all."
    else:
        made = _made(kind, draft.tables, kind.settle(new.scenario, draft.tables, draft.dice), recipe)
        advice = " A reroll would make the map fair to all again." * bool(recipe and _rollable(kind).sizes)
    has_other_sides = len(kind.situation(made.state).sides) != len(kind.situation(draft.state).sides)
    return Redrafted(made, sentence + advice * has_other_sides, gone)


def fielded(
    old: SetUp, side: int, army: Army, allowance: Allowance, keep_officers: bool, servers: Tables, seed: bytes
) -> Fielding:
    """Put an army in the place of a side's own. Its owner has been seeing it priced from `servers`."""
    kind = old.kind
    if not isinstance(kind, HasArmies):
        raise Refusal(f"A {kind.name} campaign has no armies to field.")
    budget = min(filter(None, (army.budget, kind.army_of(old.scenario, side).budget)), default=None)
    tables = _own_tables(old)
    since = listed(differences(tables, servers))
    why = f" The campaign keeps the tables that it was made with, and this server has since changed {since}."
    why = why if since else ""
    try:
        sheet = replace(sheet_of(army, tables), budget=budget)
    except Refusal as refusal:
        raise Refusal(f"{army.name} does not fit this campaign's tables. {refusal}{why}") from None
    if excesses := sheet.excesses(allowance):
        raise Refusal(
            f"{army.name} has {'; also '.join(excesses)}.{why} This campaign's moderator can allow it with /army allow."
        )
    dice = Dice(seed)
    roll = Recorded(dice, "fielded officers")
    army, officers = commission(army if keep_officers else with_officers_to_roll(army), tables, roll)
    # Officers are numbered, because a unit's name could read as a roll.
    log = [
        f"Officer {number}, a {officer.rank.in_full}, rolled {listed(str(each.face) for each in officer.attempts)}."
        for number, (_, officer) in enumerate(officers, 1)
    ]
    log += [*roll.listed("All the rolls, in order"), "== Checking the dice ==", f"seed: {seed.hex()}"]
    recipe = old.recipe and replace(old.recipe, fielded=tuple(sorted({*old.recipe.fielded, side})))
    new = _made(kind, tables, kind.settle(kind.with_army(old.scenario, side, army), tables, dice), recipe)
    return Fielding(
        set_up=new,
        sheet=sheet_of(kind.army_of(new.scenario, side), tables),
        board=kind.view(kind.known(new.state, None)),
        needs_allowance=bool(sheet.excesses(Allowance())),
        dice=tuple(log) if officers else (),
    )


def facts(kind_name: str, settled: dict[str, Any]) -> tuple[str, ...]:
    return kinds.KINDS[kind_name].facts(settled)


def random_scenario(
    kind: Kind[Any], tables: Tables, dice: Dice, sides: Sequence[str] = (), size: str | None = None
) -> dict[str, Any]:
    rollable = _rollable(kind)
    if not sides:
        return rollable.random_scenario(tables, dice)
    if size and not rollable.sizes:
        raise Refusal(f"A {kind.name} campaign has only one size.")
    size = choose(size, rollable.sizes, "size") if size else rollable.usual_size
    return rollable.scenario_for(sides, size, tables, dice)


def _rollable(kind: Kind[Any]) -> Rollable[Any]:
    if not isinstance(kind, Rollable):
        raise Refusal(f"A {kind.name} campaign cannot be rolled at random.")
    return kind


def with_side(settled: dict[str, Any], name: str) -> dict[str, Any] | None:
    """Return the scenario with one more side, if players may found their own."""
    return {**settled, "sides": [*settled["sides"], clean_name(name)]} if settled.get("open_sides") else None


def as_file(kind_name: str, settled: dict[str, Any], with_secrets: bool) -> str:
    """Write a scenario's file, with or without the private lines of its sides' sheets."""
    kind = kinds.KINDS[kind_name]
    if not isinstance(kind, HasSheets):
        return as_toml(kind_name, settled)
    whole, shown = kind.scenario_shown(settled, whole=True), kind.scenario_shown(settled, whole=with_secrets)
    return "# The private counters and notes are left out.\n" * (shown != whole) + as_toml(kind_name, shown)


def scenario_named(name: str) -> str:
    """Find a built-in scenario, as `first` takes it."""
    return kinds.RANDOM if fold(name) == kinds.RANDOM else kinds.built_in_scenario(name)


@cache
def scenarios_of(kind_name: str) -> list[str]:
    fitting = []
    for name in (*kinds.built_in_scenarios(), kinds.RANDOM):
        with suppress(Refusal):
            first(kind_name, scenario_named(name), None, standard_tables(), Dice(b"any"))
            fitting.append(name)
    return fitting


def _made(kind: Kind[Any], tables: Tables, settled: dict[str, Any], recipe: Recipe | None = None) -> SetUp:
    state = kind.set_up(settled, tables)
    written = kind.form.write(kind.form.dump(state))
    check_size("That campaign's state", len(written), MOST_STATE_BYTES // 2)
    return SetUp(kind.name, tables, settled, written, recipe, kind.situation(state))


def _own_tables(old: SetUp) -> Tables:
    """Find the tables that make the campaign's present state from its scenario.

    A campaign that is older than its copy of the tables was given the server's, which may have changed by then.
    """
    stored = old.kind.form.dump(old.state)
    for tables in (old.tables, standard_tables()):
        with suppress(Refusal):
            if old.kind.form.dump(old.kind.set_up(old.scenario, tables)) == stored:
                return tables
    raise Refusal(
        "This campaign was made with house tables that the server has since replaced, and setting it up again would "
        "change its forces. Start it as it is, or end it with /mod end and create a new one."
    )


def _with_sides(settled: dict[str, Any], names: str) -> dict[str, Any]:
    for name in filter(fold, re.split("[,;]", names)):
        more = with_side(settled, name)
        if more is None:
            raise Refusal("This scenario has its own sides. Leave out sides, and rename them with Set up in the lobby.")
        settled = more
    return settled | {"open_sides": False}
