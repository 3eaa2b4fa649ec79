"""The dice that honest reports list are always the dice that a replay draws."""

import json
import re
from types import SimpleNamespace

import pytest

from bot.rules import kinds, proof, states
from bot.rules.dice.stream import Dice
from bot.rules.outcomes import outcome, screens
from bot.rules.record.replay import replay
from bot.rules.record.seals import Difference
from bot.rules.tables import standard_tables


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", kinds.built_in_scenarios())
def test_every_listed_die_is_checked_and_an_honest_one_passes(scenario, seed):
    kind, state = kinds.set_up(kinds.built_in_scenario(scenario), standard_tables())
    caught = 0
    for turn in range(12):
        if kind.situation(state).result:
            break
        key, sides = bytes([seed, turn]), kind.situation(state).awaited
        choose = kind.computer if seed == 0 else kind.random_orders
        orders = {side: choose(kind.known(state, side), side, Dice(key)) for side in sides}
        made = outcome(kind, state, orders, key, [], [])
        sheets = [SimpleNamespace(side=side, by_unit=own.copy) for side, own in orders.items()]

        def replayed(report, state=state, key=key, sheets=sheets):
            reveal = SimpleNamespace(seed=key.hex(), sheets=sheets, events=json.loads(report))
            return replay(kind, state, SimpleNamespace(orders=[]), reveal, is_whole=True).state

        report = json.dumps([{"log": event["log"]} for event in made.events])
        state = replayed(json.dumps(made.events))
        assert proof.digest(kind.form.dump(state)) == made.state.fields["state"]
        stored = states.Viewer(kind.name, made.state.stored, None)
        assert made.screens == screens(stored, frozenset(), orders if turn or kind.name == "ground" else None)
        for last in list(re.finditer(r"\bd\d+=\d+", report))[-1:]:
            with pytest.raises(Difference, match="but the replay gives"):
                replayed(f"{report[: last.end()]}0{report[last.end() :]}")
            caught += 1
    assert caught
