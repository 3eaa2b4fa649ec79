import json

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.ground.legal import objection
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, KESSAR, Game, kessar, side, war_of

PIECES = [
    *("U1", "u3", "U9", "P1", "P5", "U1-U4", "1st", "Guards", "Karst", "Pass", "Queen’s", "all", "rest", "the", "and"),
    *("with", "to", "attack", "destroy", "defend", "reserve", "recover", "not", "1.", "ready", "same", "clear"),
    *(",", ";", ":", ".", "\n", "~~", "```", "||", "?", "#", "&", "'"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map(" ".join)


@st.composite
def wars(draw):
    """Kessar after a few turns of orders picked from the menus."""
    war, picks = kessar().state, draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 8))):
        orders = {}
        for index in GROUND.situation(war).awaited:
            codes = [row.code for row in GROUND.roster(war, index)]
            text = "\n".join(f"{code} {picks.choice(GROUND.choices(war, index, (code,), {})).text}" for code in codes)
            orders[index] = GROUND.read(war, index, text, {}).orders
        after = GROUND.resolve(war, orders, Dice(picks.randbytes(32))).state
        if after.ending:
            break
        war = after
    return war


@settings(max_examples=400)
@given(texts | st.text())
def test_any_text_gives_legal_orders_or_refusals(text):
    war = kessar()
    reading = war.read("Crown", text)
    assert set(reading.orders) <= {"U1", "U2", "U3", "U4"}
    assert not any(objection(war.state, 0, order) for order in reading.orders.values())
    assert all(refused.line and refused.reason for refused in reading.refused)


@settings(max_examples=25)
@given(wars())
def test_every_choice_default_and_example_is_legal_and_reads_as_itself(war):
    for index in GROUND.situation(war).awaited:
        for code, default in GROUND.defaults(war, index).items():
            assert default.verb not in ("attack", "destroy")
            for text in (
                str(default),
                *(f"{code} {choice.text}" for choice in GROUND.choices(war, index, (code,), {})),
            ):
                reading = GROUND.read(war, index, text, {})
                assert (str(reading.orders[code]), reading.refused) == (text, [])
        assert GROUND.read(war, index, "\n".join(GROUND.guide(war, index).examples), {}).refused == []


@settings(max_examples=25)
@given(wars())
def test_a_state_survives_storage_and_plays_on_the_same(war):
    loaded = GROUND.form.load(json.loads(json.dumps(GROUND.form.dump(war))))
    assert loaded == war
    assert GROUND.resolve(loaded, {}, Dice(bytes(32))) == GROUND.resolve(war, {}, Dice(bytes(32)))


@settings(max_examples=25)
@given(wars())
def test_a_unit_stands_only_at_a_point_that_its_side_holds(war):
    assert all(unit.at == "rear" or war.points[unit.at].holder == unit.side for unit in war.units.values())


def test_a_state_keeps_its_code_order_when_the_keys_were_sorted():
    war = war_of(side("Red", [f"Host {n}" for n in range(11)], ["Camp"]), side("Blue", ["Few"], ["Keep"])).state
    assert list(GROUND.form.load(json.loads(json.dumps(GROUND.form.dump(war), sort_keys=True))).units) == list(
        war.units
    )


@settings(max_examples=150)
@given(st.integers(0, len(KESSAR)), st.integers(0, 12), st.text(max_size=4))
def test_a_damaged_scenario_is_a_war_or_a_refusal_on_one_line(start, length, inserted):
    try:
        outcome = Game(kinds.set_up(KESSAR[:start] + inserted + KESSAR[start + length :], standard_tables())[1]).result
    except Refusal as refusal:
        outcome = str(refusal)
    assert len(outcome.splitlines()) == 1
