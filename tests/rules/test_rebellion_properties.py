"""What holds in every rebellion, however it is played."""

import json
from dataclasses import replace
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.battles.ships import Ships
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, Edit, Next
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Outpost
from bot.rules.record.bounds import load_state
from tests.rules.rebels import BEFORE_THE_WAR, KIND


def by_menu(war, side, dice):
    """Two random picks from each unit's menu, as a restless player might."""
    roll, orders = dice.stream("menus"), {}
    for row in KIND.roster(war, side)[:4]:
        for _ in range(2):
            if offered := KIND.choices(war, side, (row.code,), orders):
                reading = KIND.read(war, side, f"{row.code} {offered[roll(len(offered)) - 1].text}", orders)
                assert not reading.refused, reading.refused
                orders |= reading.orders
    return orders


PLAYERS = (KIND.computer, KIND.computer, KIND.random_orders, by_menu)


@cache
def story(seed):
    """Each window of a war in which both sides play now well and now at random."""
    war, dice, windows = BEFORE_THE_WAR, Dice(f"{seed}".encode()), []
    while not war.ending and len(windows) < 14:
        players = {side: PLAYERS[dice.stream("players")(4) - 1] for side in KIND.situation(war).awaited}
        orders = {side: player(KIND.known(war, side), side, dice) for side, player in players.items()}
        resolution = KIND.resolve(war, orders, Dice(f"{seed}/{len(windows)}".encode()))
        windows.append((war, orders, resolution))
        war = resolution.state
    return windows


class Window(tuple):
    def __repr__(self):
        return f"<month {self[0].month}>"


WINDOWS = st.builds(lambda seed, at: Window(story(seed)[at % len(story(seed))]), st.integers(0, 7), st.integers(0, 13))


def test_every_state_is_sound_and_survives_being_stored():
    for war, orders, resolution in (window for seed in range(8) for window in story(seed)):
        after = resolution.state
        assert load_state(KIND, json.loads(json.dumps(KIND.form.dump(after), sort_keys=True))) == after
        assert (resolution.next is Next.END) == bool(KIND.situation(after).result)
        assert not [order for side, own in orders.items() for order in own.values() if KIND.objection(war, side, order)]
        for fleet in after.fleets.values() if not after.ending else ():
            is_abroad = after.owner(fleet.at) != fleet.side
            assert not is_abroad or fleet.at == "A1" or after.regions[fleet.at].orbit == fleet.side


def test_the_rebels_gain_no_ship_but_by_crewing_one():
    def ships(war):
        return (
            war.ships_at(REBELS, None) + war.picket_ships + sum(prize.ships.count for prize in war.prizes) + war.crews
        )

    for war, _, resolution in (window for seed in range(8) for window in story(seed)[1:]):
        assert ships(resolution.state) <= ships(war) + 4 * len(resolution.state.held_by(REBELS))


@settings(max_examples=20)
@given(WINDOWS)
def test_a_month_is_the_same_whatever_the_order_of_its_orders(window):
    war, orders, _ = window
    backwards = {side: dict(reversed(own.items())) for side, own in reversed(orders.items())}
    assert KIND.resolve(war, orders, Dice(b"x")) == KIND.resolve(war, backwards, Dice(b"x"))
    assert KIND.resolve(war, orders, Dice(b"x")).state == KIND.advance(war, orders, Dice(b"x"))


WORDS = "F1 F2 F3 G1 1st fleet all rest attack besiege land move hold merge into join split picket recall to and with"
WORDS += " C4 C2 A1 Rim Edge Vesper through from half 0 5 25 ships troops , ; \n directives no ask crew tech 9 ² ٣"
WORDS += " muster build stand guard front"


@settings(max_examples=400)
@given(WINDOWS, st.integers(0, 1), st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=4), max_size=9))
def test_any_text_gives_legal_orders_or_a_reason(window, side, words):
    war = window[0]
    reading = KIND.read(war, side, " ".join(words), {})
    assert all(
        KIND.objection(war, side, order) is None and KIND.describe(war, order) for order in reading.orders.values()
    )
    assert all(refused.reason for refused in reading.refused)


@settings(max_examples=40)
@given(WINDOWS, st.integers(0, 1))
def test_the_guides_examples_and_a_receipts_own_words_are_taken(window, side):
    war, orders, _ = window
    examples = [each for each in KIND.guide(war, side).examples if each != "ready"]
    assert not KIND.read(war, side, "\n".join(examples), {}).refused
    for unit, order in orders.get(side, {}).items() if war.budget is None else ():
        if unit != "directives":
            text = f"{unit if unit in war.fleets else ''} {KIND.describe(war, order)}"
            again = KIND.read(war, side, text, {}).orders
            assert KIND.describe(war, again[unit]) == KIND.describe(war, order)


def with_other_secrets(war):
    """The same war to the rebels, with all that they cannot see changed."""
    seen = KIND.known(war, REBELS)
    places = {fleet.at for fleet in seen.fleets.values()}
    fleets = {code: fleet for code, fleet in war.fleets.items() if fleet.at in places}
    other = replace(war, fleets=fleets, veil="x", yards=17, stand="A2")
    for code in (code for code, region in seen.regions.items() if region.unseen):
        other = other.with_region(code, guard=Ships(light=77), outpost=Outpost(infantry=66))
        hiding = other.launch(GOVERNMENT, code, Ships.standard(55), mustered=55)[0]
        other = hiding if KIND.known(hiding, REBELS).fleets == seen.fleets else other
    return other


def all_that_the_rebels_get(war):
    """Everything else is made from `known` alone, so only these see the whole state."""
    seen = KIND.known(war, REBELS)
    yield from (seen, KIND.known(war, None), KIND.situation(war))
    for target in (*KIND.edit_choices(seen, None), "G1", "G2", "G9"):
        for field in (*KIND.edit_choices(seen, target), "ships"):
            try:
                yield KIND.edit(war, KIND.address(KIND.known(war, None), Edit(target, field, "3")).edit).sentence
            except Refusal as refusal:
                yield str(refusal)


@settings(max_examples=12)
@given(WINDOWS)
def test_what_the_net_hides_makes_no_difference_to_the_rebels(window):
    war = window[0]
    other = with_other_secrets(war)
    assert other != war
    first, second = (list(all_that_the_rebels_get(each)) for each in (war, other))
    assert first == second


@settings(max_examples=30)
@given(WINDOWS)
def test_nor_does_it_show_in_the_report_of_a_month_without_contact(window):
    blind = replace(window[0], outfit=replace(window[0].outfit, comms=False))
    told = []
    for war in (blind, with_other_secrets(blind)):
        holding = KIND.read(war, GOVERNMENT, "all hold\nstand nowhere", {}).orders
        resolution = KIND.resolve(war, {GOVERNMENT: holding}, Dice(b"x"))
        told.append([event for event in resolution.events if event.audience == EVERYONE])
    assert told[0] == told[1]


@settings(max_examples=150)
@given(WINDOWS, st.data())
def test_any_edit_is_refused_or_leaves_a_war_that_plays_on(window, data):
    war = window[0]
    target = data.draw(st.sampled_from(KIND.edit_choices(war, None)))
    field = data.draw(st.sampled_from(KIND.edit_choices(war, target)))
    value = data.draw(st.sampled_from(["0", "1", "9", "1000", "-3", "yes", "Rebels", "Government", "C4", "rim", ""]))
    try:
        change = KIND.edit(war, Edit(target, field, value))
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
        return
    after = change.state
    assert change.sentence.endswith(".")
    assert load_state(KIND, KIND.form.dump(after)) == after
    orders = {side: KIND.computer(KIND.known(after, side), side, Dice(b"x")) for side in KIND.situation(after).awaited}
    assert KIND.view(KIND.known(KIND.advance(after, orders, Dice(b"x")), None)).map
