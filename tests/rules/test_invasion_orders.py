"""An invader's orders, as people type them."""

import pytest

from bot.rules.kind import Order
from tests.rules.builder import invasion, orders_in, unit

MARINES = {"name": "Marines", "echelon": "regiment", "corps": "expeditionary", "officer": ["Attack +1"]}
UNITS = [MARINES, unit("Commandos", "special forces", at="rear"), unit("Line", "3 militia")]
WAR = invasion(UNITS)
ASHORE = WAR.with_point("Red Beach", holder=0)


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        *((text, "strikes bombard P3") for text in ("bombard the port", "Bomb P3!", "fleet: bombard star port")),
        *((text, "strikes bombard P3") for text in ("orbital bombardment on P3", "bombard P3 with the fleet")),
        ("bombard the port from orbit", "strikes bombard P3"),
        *((text, "strikes wait") for text in ("strikes hold fire", "hold fire", "fleet wait")),
        *((text, "U3 attack P1") for text in ("U3 land at Red Beach", "line lands on red", "invade P1 with U3")),
        *((text, "U3 attack P1") for text in ("land U3 at Red Beach", "U3 attack P1 from orbit")),
        ("commandos mission P2, P3", "U2 mission P2 P3"),
        ("Commandos sabotage Keep", "U2 mission P5"),
        ("Commandos: mission at Far Beach, else Star Port", "U2 mission P2 P3"),
        ("Commandos go on a mission to the keep", "U2 mission P5"),
        *((text, "U3 wait") for text in ("U3 wait in orbit", "U3 stay in orbit", "U3 hold", "Line stays in orbit")),
        ("U1 land P1, bombard P1", "U1 attack P1; strikes bombard P1"),
        ("U1 land P1\nrest wait", "U1 attack P1; U2 reserve; U3 wait"),
    ],
)
def test_what_is_typed_reads_as_meant(text, reads):
    reading = WAR.read("Red", text)
    assert ("; ".join(orders_in(reading)), reading.refused) == (reads, [])


@pytest.mark.parametrize(
    ("war", "side", "text", "reason"),
    [
        (WAR, "Red", "U1 land at Mill", "only a landing zone or a spaceport"),
        (WAR, "Red", "U1 land at the beach", "could be"),
        (WAR, "Red", "U1 land", "order wait"),
        (ASHORE, "Red", "U1 land at Red Beach", "Order wait"),
        (WAR, "Red", "U1 destroy P2", "must be captured"),
        (WAR, "Red", "U1 recover", "is in orbit"),
        (WAR, "Red", "U1 bombard P1", "Leave the unit out"),
        (WAR, "Red", "bombard P1 and P2", "one point a turn"),
        (WAR, "Red", "bombard P1, bombard P2", "only one order"),
        (WAR, "Red", "bombard", "one point a turn"),
        (ASHORE, "Red", "bombard P1", "You hold Red Beach"),
        (WAR, "Blue", "bombard P1", "no orbital strikes"),
        (WAR, "Red", "Commandos mission", "at which point"),
        (WAR, "Blue", "Clerks mission P1", "not special forces"),
        (WAR, "Red", "withdraw", "beachhead"),
        (WAR, "Blue", "withdraw", "Only an invader"),
    ],
)
def test_a_refusal_names_the_cause(war, side, text, reason):
    assert reason in war.refusal(side, text)


def test_withdraw_asks_first():
    asked = ASHORE.read("Red", "We withdraw")
    assert (asked.orders, orders_in(ASHORE.read("Red", asked.question.answer))) == ({}, ["side withdraw"])


def test_the_receipt_explains_a_changed_verb_and_a_short_lift():
    assert WAR.read("Red", "U2 wait").remarks == [
        "Commandos: only a unit in orbit can wait, so I took this as reserve."
    ]
    short, stuck = invasion(UNITS, invader={"lift": 1}).read("Red", "U1, U3 land P1").remarks
    assert short == "Marines: your lift takes down only 1 of its 3 elements, without its officer."
    assert stuck.startswith("Line: no lift is left")


def test_same_repeats_strikes_and_missions_but_never_a_withdrawal():
    earlier = ASHORE.read("Red", "bombard P2; U2 mission P2, P3; U3 wait; withdraw confirm").orders
    reading = ASHORE.submit("Red", "same", earlier | {"U1": Order("U1", "attack", ("P1",))}).reading
    assert orders_in(reading) == ["U2 mission P2 P3", "U3 wait", "strikes bombard P2"]
    assert [refused.line for refused in reading.refused] == ["U1 attack P1"]
