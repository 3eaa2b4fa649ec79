"""Whatever a moderator edits, the campaign's own record can still be imported."""

import json
import random
from contextlib import suppress
from dataclasses import asdict

import pytest

from benchmarks.hostile_files import chained
from bot.archive.arrival import Arrival
from bot.rules import kinds
from bot.rules.battles.ships import Ships
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.optional import HasComputer
from bot.rules.record.bounds import edit_within_limits, load_state
from bot.rules.record.states import public_part, state_fields
from bot.rules.record.steps import finish
from bot.rules.tables import standard_tables
from tests.rules.builder import three_rivers

VALUES = (
    *("", "0", "1", "3", "50", "99", "1000", "2000", "5000", "5000", "10000", "-2", "yes", "none", "rear", "orbit"),
    *("P1", "P4", "A1", "C4", "Rim", "x" * 80, "e\0\u0301 \u202e b", "🐎" * 79 + "a", "Attack +1", "spent"),
    *("9000 light infantry", "2 artillery", "brigade, heavy infantry", "Red Ford, coastal"),
    *("neutral", "R1", "R3", "Middle", "West, East", "all", "Dawn", "1000000000"),
)
SCENARIOS = {name: kinds.built_in_scenario(name) for name in kinds.built_in_scenarios()} | {
    "freeform": 'kind = "freeform"\nsides = ["Red", "Blue"]',
    "wider": three_rivers(fog=False),
    "fog": three_rivers(fog=True),
}


def rebellion():
    kind, war = kinds.set_up(SCENARIOS["rebellion"], standard_tables())
    return kind, kind.advance(war, {}, Dice(b""))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SCENARIOS)
def test_no_edits_and_no_play_after_them_leave_a_state_that_an_import_refuses(name, seed):
    chance, dice, made = random.Random(seed), Dice(bytes([seed])), []
    kind, state = kinds.set_up(SCENARIOS[name], standard_tables(), dice=dice)
    for step in range(1, 200):
        before, known = state, kind.known(state, None)
        target = chance.choice(kind.edit_choices(known, None))
        field = chance.choice(kind.edit_choices(known, target) or ["name"])
        edit = Edit(target, field, chance.choice((*VALUES, *kind.situation(state).sides)))
        with suppress(Refusal):
            state = edit_within_limits(kind, state, edit, made).state
            made.append(edit)
        if step % 50 == 10 and not kind.situation(state).result:
            orders = {
                side: kind.random_orders(state, side, dice)
                for side in kind.situation(state).awaited
                if isinstance(kind, HasComputer)
            }
            state = kind.resolve(state, orders, dice).state
        if state is not before:
            for stored in (kind.form.dump(state), *public_part(kind, state).values()):
                load_state(kind, json.loads(json.dumps(stored)))
    assert made


def test_edits_give_a_rebellion_only_so_much_and_can_always_take_away():
    kind, war = rebellion()
    made = [Edit("Side: " + war.sides[0], "new", "2,000")] * 25
    for number, edit in enumerate(made):
        war = edit_within_limits(kind, war, edit, made[:number]).state
    fleet = war.fleets_of(0)[-1].code
    refusals = set()
    for hidden in (0, 40_000):
        state = war.with_region("A1", guard=Ships(light=hidden))
        assert kind.known(state, None) == kind.known(war, None)
        with pytest.raises(Refusal) as refused:
            edit_within_limits(kind, state, Edit(fleet, "ships", "2001"), made)
        refusals.add(str(refused.value))
        assert edit_within_limits(kind, state, Edit(fleet, "ships", "1999"), made)
    [refusal] = refusals
    assert "50,000" in refusal


def test_an_old_record_whose_edits_went_past_the_limit_imports_if_they_came_back():
    kind, start = rebellion()
    fleets = [f"F{number}" for number in range(1, 22)]
    raised = [Edit("Side: Rebels", "new fleet", "1")] * 21 + [Edit(fleet, "ships", "5000") for fleet in fleets]

    def imported(edits):
        war, links = start, []
        for edit in edits:
            change = kind.edit(war, edit)
            war, act = change.state, change.sentence
            entry = {"type": "edit", "at": "2030-01-01T00:00:00+00:00", "edit": asdict(edit), "act": act}
            links.append(
                {
                    "entry": entry | {"rules_version": 1} | state_fields(kind, war, kind.form.dump(war)),
                    "state": kind.form.dump(war),
                }
            )
        scenario = kind.settle({}, standard_tables(), Dice(b""))
        record = chained(kind.name, kind.form.dump(start), *links, scenario=scenario, **public_part(kind, start))
        arrival = Arrival()
        arrival.receive(1, "record.zip", record)
        return finish(arrival.check(b""))

    # Only the start is not replayed, as `chained` writes it for the first rules.
    assert imported([*raised, *(Edit(fleet, "ships", "10") for fleet in fleets)]).not_replayed == 1
    with pytest.raises(Refusal, match="100,000 ships and troops"):
        imported(raised)
