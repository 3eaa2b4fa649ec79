import tomllib
from pathlib import Path

import pytest

from bot.rules import limits
from bot.rules.ground.parts import Readiness
from tests.rules.builder import kessar, orders_in, side, war_of

EXAMPLES = tomllib.loads((Path(__file__).parents[1] / "examples/orders.toml").read_text(encoding="utf-8"))["cases"]
AWKWARD = war_of(
    side(
        "Us",
        [
            *("Hold Fast", "Sword and Shield", "The Rest", "Smith, Jones and Co", "Attack Dogs", "第一師団"),
            *("Zażółć", "2. Panzer", "Nottingham Rifles", "Sword", "Dont Tread", "Who Dares?"),
        ],
        ["Kings Rest", "Take and Hold"],
    ),
    side(
        "Them",
        ["Foe"],
        ["Hill 203", "Rest and Be Thankful", "The Hold", "東京", "Notre Dame", "Fort; West", "Dogs Leg"],
    ),
)
LARGEST = war_of(
    *(
        side(name, [f"{n}th {name} Guards and Rifles" for n in range(200)], [f"{name} Hold {n}" for n in range(100)])
        for name in ("Red", "Blue")
    )
)


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["text"])
def test_the_examples_read_as_stated(case):
    reading = kessar().read(case["side"], case["text"])
    assert (orders_in(reading), len(reading.refused)) == (case["reads"], case.get("refused", 0))


@pytest.mark.parametrize(
    "text",
    [
        *("||U1 attack P5||", "```U1 attack P5```", "```text\nU1 attack P5```", "`u1 atk p5`", "> U1 attack P5"),
        *("• U1\u00a0attack\u00a0P5", "1\ufe0f\u20e3 U1 attack P5", "#1 U1 attack P5", "(1) U1 attack P5"),
        *("- [x] U1 attack P5", "Ｕ１ attack Ｐ５", "U1\tattack\tP5\r\n", "unit 1 attack point 5", "attack P5: U1"),
        *("U1 (1st Guards) attack Karst Pass (P5)", "the 1st will attack at the pass!", "U1 - 1st Guards - take P5"),
    ],
)
def test_decoration_does_not_change_an_order(text):
    reading = kessar().read("Crown", text)
    assert (orders_in(reading), reading.refused) == (["U1 attack P5"], [])


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("U1-U3 attack P5", "U1 attack P5; U2 attack P5; U3 attack P5"),
        ("U3–1 def", "U1 defend; U2 defend; U3 reserve"),
        ("U1 & U2, and U4 hold", "U1 defend; U2 defend; U4 defend"),
        ("U1 reserve P4-P2", "U1 reserve P4 P3 P2"),
        ("U1 attack P5 U2 defend", "U1 attack P5; U2 defend"),
        ("U1 attack P5；U2 defend", "U1 attack P5; U2 defend"),
        ("U1 attack P5 and U2 attack P7", "U1 attack P5; U2 attack P7"),
        ("U1 reserve P2, P3, U2 defend", "U1 reserve P2 P3; U2 defend"),
        ("U1 attack P5. U2 defend. Rest reserve", "U1 attack P5; U2 defend; U3 reserve; U4 reserve"),
        ("U1-U3 reserve, rest rest", "U1 reserve; U2 reserve; U3 reserve; U4 recover"),
        ("all defend, U1 attack P5", "U1 attack P5; U2 defend; U3 reserve; U4 defend"),
        ("~~U1 defend~~\nU2 defend\n~~U4\n\ndefend~~\nU3 reserve\n~~U1 rest~~", "U2 defend; U3 reserve"),
    ],
)
def test_several_units_and_orders_at_once(text, reads):
    assert "; ".join(orders_in(kessar().read("Crown", text))) == reads


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("Hold Fast attack the Hold", "U1 attack P5"),
        ("Sword and Shield attack Rest and Be Thankful", "U2 attack P4"),
        ("The Rest rest", "U3 recover"),
        ("Smith, Jones and Co, Attack Dogs attack 203", "U4 attack P3; U5 attack P3"),
        ("第一師団 attack 東京", "U6 attack P6"),
        ("zazolc reserve Take and Hold, Kings Rest", "U7 reserve P2 P1"),
        ("2. Panzer rest", "U8 recover"),
        ("2. Sword attack Fort; West", "U10 attack P8"),
        ("Don’t Tread attack notre", "U11 attack P7"),
        ("Who Dares? attack Hill 203", "U12 attack P3"),
        ("Sword attack dogs", "U10 attack P9"),
    ],
)
def test_a_name_may_hold_any_word(text, reads):
    reading = AWKWARD.read("Us", text)
    assert ("; ".join(orders_in(reading)), reading.refused) == (reads, [])


@pytest.mark.parametrize(
    ("text", "reads"),
    [("U1 respond", "U1 reserve"), ("U1 responds to P2", "U1 reserve P2"), ("U1 refit", "U1 recover")],
)
def test_to_respond_is_to_reserve_and_not_to_recover(text, reads):
    assert orders_in(kessar().read("Crown", text)) == [reads]


def test_rest_is_the_subject_even_beside_a_unit_named_reserve():
    assert orders_in(kessar().orders(league="U5-U7 hold").read("League", "rest reserve")) == [
        "U8 reserve",
        "U9 reserve",
    ]
    assert orders_in(kessar().read("League", "rest Reserve Rifles")) == ["U8 recover"]


@pytest.mark.parametrize(
    "text",
    [
        *("U1 don't attack P5", "U1 will not attack P5", "not attack P5", "U1, dont attack P5", "U1 attack, not"),
        *("U1 attack P5 if U2 wins", "if U2 wins, U1 attack P5", "if U2 attacks P7; U1 attack P5", "U1 attack P5?"),
        *("U1 attack P5; unless they reinforce", "U1 attack P5 or P7", "❌ U1 attack P5"),
        *("~~U1 attack P5~~", "~U1 attack P5~", "U\u03361\u0336 attack P5", "~~U1 rest\nU2 rest\nU3 rest~~"),
        *("// U1 attack P5", "U1 != attack P5", "U1 attack P5 then U1 reserve", "~surrender confirm~"),
        "U1 " + "to " * 5000 + "attack P5",
    ],
    ids=lambda text: text[:40],
)
@pytest.mark.parametrize("war", [kessar(), AWKWARD], ids=["kessar", "awkward"])
def test_what_is_denied_doubted_or_struck_out_is_never_taken(war, text):
    reading = war.read(war.state.sides[0].name, text)
    assert reading.refused
    assert reading.orders == {}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Lancers attack Saltmash", "Did you mean Saltmarsh (P7)?"),
        ("Lancers atack Saltmarsh", "Did you mean attack?"),
        ("Guards defend", "1st Guards (U1) or 7th Guards (U3)"),
        ("Iron Column recover", "belongs to League"),
        ("U1 attack Highcourt", "You hold Highcourt"),
        ("U1 destroy Saltmarsh", "must be captured"),
        ("U1 attack P5, P7", "only one point"),
        ("U1 attack", "Say which point"),
        ("U1 defend Saltmarsh", "You do not hold Saltmarsh"),
        ("U1 recover P1", "takes no point"),
        ("U77 defend", "There is no unit U77"),
        ("U2 (1st Guards) defend", "is not one name"),
        ("U1 dont attack P5", "no such order"),
        ("U1 attack P5 unless it rains", 'cannot have "unless"'),
        ("U1 attack ready P5", "Say ready at the end"),
        ("U1 attack P5 next turn", "for this turn only"),
        ("U1 attack Free Brigade", "not after a unit"),
        ("U1 at Fort Anvil attack P5", "U1 is not at Fort Anvil"),
        ("cancel that", 'Say "cancel" and a unit'),
    ],
)
def test_a_refusal_says_why(text, reason):
    reading = kessar().read("Crown", text)
    assert reading.orders == {}
    assert reason in reading.refused[0].reason


def test_all_leaves_out_a_spent_unit_and_says_so():
    reading = kessar().with_unit("1st Guards", readiness=Readiness.SPENT).read("Crown", "all attack P5")
    assert list(reading.orders) == ["U2", "U3", "U4"]
    assert "1st Guards is Spent" in reading.refused[0].reason


@pytest.mark.parametrize(
    ("side_name", "text", "remark"),
    [("Crown", "7th defend", "as reserve"), ("Crown", "U1 recover", "unhurt"), ("League", "U5 attack P4", "razed")],
)
def test_the_receipt_remarks_on_a_surprise(side_name, text, remark):
    (said,) = kessar().read(side_name, text).remarks
    assert remark in said


@pytest.mark.parametrize("text", ["surrender", "We surrender!", "surrender confirm?", "```surrender"])
def test_surrender_is_asked_about_first(text):
    reading = kessar().read("Crown", text)
    assert (reading.orders, reading.question.answer) == ({}, "surrender confirm")


@pytest.mark.parametrize("joiner", ["\n", "; ", ", ", " and "])
@pytest.mark.parametrize("order", ["U{code} attack P{target}", "{n}th Red Guards and Rifles attack Blue Hold {hold}"])
def test_the_largest_side_is_ordered_in_one_message(joiner, order):
    text = joiner.join(order.format(n=n, code=n + 1, hold=n // 2, target=n // 2 + 101) for n in range(200))
    reading = LARGEST.read("Red", text)
    assert reading.refused == []
    assert orders_in(reading) == sorted(f"U{n + 1} attack P{n // 2 + 101}" for n in range(200))


def test_a_long_list_of_points_may_have_a_verb_in_every_name():
    reading = LARGEST.read("Red", "U1 reserve " + ", ".join(f"Red Hold {n}" for n in range(30)))
    assert reading.orders["U1"].targets == tuple(f"P{n + 1}" for n in range(30))


def test_a_full_file_of_plain_orders_is_read_to_its_end():
    reading = LARGEST.read("Red", "U1 attack P150\n" * (limits.ORDERS_BYTES // 15 - 1) + "U1 recover")
    assert (orders_in(reading), reading.refused) == (["U1 recover"], [])


@pytest.mark.parametrize(
    "part",
    ["U1-U999 ", "u1-200 res p1-100\n", "all def\nhelp\n", "U1, ", "U1 res\n" + "U2 too\n" * 9000, "all res but u1, "],
    ids=lambda part: part[:20],
)
def test_a_message_that_is_too_much_work_says_where_reading_stopped(part):
    reading = LARGEST.read("Red", part * (limits.ORDERS_BYTES // len(part)))
    assert "I stopped at this line" in reading.refused[-1].reason
