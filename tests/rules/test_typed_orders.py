"""The reader acts on what was meant, or asks. It never acts on part of a meaning."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.reading.submission import read_submission
from bot.rules.reading.words import Word
from tests.rules.builder import kessar, orders_in
from tests.rules.typed_orders import cases_in, judge, position


@pytest.mark.parametrize(("name", "share"), [("typed.toml", 0.8), ("fresh_orders.toml", 0.6), ("hard_orders.toml", 0)])
def test_no_message_saves_an_unwanted_order_and_most_need_no_question(name, share):
    judged = [(case, judge(case)[0]) for case in cases_in(name)]
    assert [case["text"] for case, verdict in judged if verdict == "wrong"] == []
    definite = Counter(verdict for case, verdict in judged if case["meant"] != "ask")
    assert definite["right"] > share * definite.total()


VALID = [
    (("kessar", "Crown", None), text)
    for text in (
        *(
            "U1 attack Karst Pass",
            "the Lancers and 7th Guards destroy the mines",
            "all except U4 attack P7",
            "U2 recover",
        ),
        *("attack Saltmarsh with U1", "U3 reserve Highcourt, Fort Anvil", "U1 attack P5, U2 defend", "cancel U4"),
    )
]
VALID += [(("first-landing", "Invader", None), text) for text in ("bombard Heron Bay", "drop U3 on Glass Flats")]
VALID += [(("rebellion", "Rebels", "budget"), text) for text in ("ships 300, no spies", "tech 9", "stealth")]
VALID += [
    (("rebellion", "Rebels", "first attacks"), text)
    for text in ("F1 and F2 attack Vesper", "F1 split 25 attack C3", "F2 merge into F1", "all hold", "hold to the end")
]
QUALIFIERS = (
    *("not", "don't", "never", "if", "unless", "maybe", "except", "or", "later", "tomorrow", "next turn", "only"),
    *("until", "when", "jk", "ignore that", "cancel", "❌", "👎", "?", "[ ]", "instead of", "without", "pending"),
)
UNKNOWN = st.text("bcdjqvxz", min_size=4, max_size=8)


def outcome(where, text):
    kind, known, side = position(*where)
    reading = read_submission(kind, known, side, text, {}, {}).reading
    return reading.orders, reading.cancelled, reading.needs_writer


@settings(max_examples=600)
@given(st.sampled_from(VALID), st.sampled_from(QUALIFIERS) | UNKNOWN, st.data())
def test_a_qualifier_or_an_unknown_word_never_leaves_an_order_silently_unchanged(valid, word, data):
    where, text = valid
    words = text.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    assert not outcome(where, text)[2]
    assert outcome(where, " ".join(words)) != outcome(where, text)


@settings(max_examples=300)
@given(
    st.sampled_from(VALID), st.sampled_from(QUALIFIERS) | UNKNOWN, st.sampled_from(["\n", "; ", ". "]), st.booleans()
)
def test_nor_does_an_order_count_beside_one(valid, word, joiner, comes_first):
    where, text = valid
    if word not in ("?", "[ ]"):
        assert not outcome(where, joiner.join((word, text) if comes_first else (text, word)))[0]


@settings(max_examples=300)
@given(st.sampled_from(VALID), st.data())
def test_any_jumble_of_words_is_read_or_refused(valid, data):
    where, text = valid
    pool = [
        *text.split(),
        *QUALIFIERS,
        *["actually", "instead", "too", "it", "there", "they", "ready", ",", ".", ":", "\n", "rest", "because"],
    ]
    kind, known, side = position(*where)
    reading = read_submission(
        kind, known, side, " ".join(data.draw(st.lists(st.sampled_from(pool), max_size=12))), {}, {}
    ).reading
    assert not any(kind.objection(known, side, order) for order in reading.orders.values())


@pytest.mark.parametrize(
    ("text", "saved", "held"),
    [
        ("U1 atack P5\nU2 defend", "U2 defend", ""),
        ("Hussars attack P5\nU2 defend", "U2 defend", ""),
        ("U1 attack Highcourt\nU2 defend", "U2 defend", ""),
        ("U1 atack P5\nrest defend", "U2 defend; U3 reserve; U4 defend", ""),
        ("Lancrs attack P5\nrest defend", "U1 defend; U3 reserve; U4 defend", ""),
        ("U1, U2 defend\nU1 attack Saltmash", "U2 defend", "U1 defend"),
        ("U1 attack Saltmash\nU1 defend", "U1 defend", ""),
        ("U1 defend\nHussars attack P5\nrest recover", "U1 defend", "U2 recover; U3 recover; U4 recover"),
        ("U1 attack P5\nall recover", "U2 recover; U3 recover; U4 recover", "U1 recover"),
        ("U1 attack P5\nthen U1 recover", "", "U1 attack P5"),
        ("U1 attack P5\nsorry, U2 attack P5", "", "U1 attack P5; U2 attack P5"),
        ("U1 attack P5\nU2 defend\nscratch that", "", "U1 attack P5; U2 defend"),
        ("A) U1 attack P5\nB) U1 defend", "", "U1 attack P5"),
        ("U1 attack P5, no P7", "", ""),
        ("Turn 2:\nU1 attack P5", "", "U1 attack P5"),
        ("Crown orders, turn 1:\nU1 attack P5\nCheers, Sam", "U1 attack P5", ""),
        ("~~U1 attack P5~~\nU2 defend", "U2 defend", ""),
    ],
)
def test_only_what_an_unread_line_could_change_is_held(text, saved, held):
    reading = kessar().read("Crown", text)
    assert ("; ".join(orders_in(reading)), "; ".join(sorted(map(str, reading.held.values())))) == (saved, held)


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("Attack Saltmarsh:\n- U1\n- Lancers\n\nDefend:\n- U4", "U1 attack P7; U2 attack P7; U4 defend"),
        ("Attack:\nU1 → Karst Pass\nU2 Saltmarsh", "U1 attack P5; U2 attack P7"),
        ("Lancers:\nattack Saltmarsh", "U2 attack P7"),
        ("Unit;Order;Target\nU1;attack;P5\nU3;reserve;P1;P2\nU4;defend;", "U1 attack P5; U3 reserve P1 P2; U4 defend"),
        ('"U1","attack","P5"', "U1 attack P5"),
        ("First Guards attack the pass", "U1 attack P5"),
        ("units one and three attack point five", "U1 attack P5; U3 attack P5"),
        ("U1-U4 attack P7 except U3", "U1 attack P7; U2 attack P7; U4 attack P7"),
        ("all but U3 and U4 attack P7, rest recover", "U1 attack P7; U2 attack P7; U3 recover; U4 recover"),
        ("U1 attack P5 because it is weak. Death to the rebels!", "U1 attack P5"),
    ],
)
def test_plain_forms_are_read(text, reads):
    reading = kessar().read("Crown", text)
    assert ("; ".join(orders_in(reading)), reading.refused) == (reads, [])


@pytest.mark.parametrize(
    ("text", "cancelled"),
    [
        ("cancel U4", {"U4"}),
        ("cancel the attack on Saltmarsh", {"U1", "U2"}),
        ("Lancers don't attack", {"U2"}),
        ("all attack P7 except U2", {"U2"}),
        ("all attack P7 except U4", set()),
        ("U3 attack P7 instead of U1", {"U1"}),
    ],
)
def test_an_order_is_cancelled_by_its_unit_or_by_what_it_says(text, cancelled):
    reading = kessar().orders(crown="U1, U2 attack P7; U4 recover").read("Crown", text)
    assert (reading.cancelled, reading.needs_writer) == (cancelled, False)


def test_a_doubt_holds_same_and_clear_too():
    game, last_turn = kessar().orders(crown="U2 recover"), kessar().read("Crown", "U1, U4 attack P5").orders
    repeated = game.submit("Crown", "same\nexcept U4", last_turn).reading
    assert (repeated.orders, list(repeated.held)) == ({}, ["U1", "U4"])
    cleared = game.submit("Crown", "clear\nif they attack")
    assert (Word.CLEAR in cleared.words, list(map(str, cleared.reading.held.values()))) == (False, ["U2 cancel"])


@pytest.mark.parametrize("text", ["No surrender!", "cancel the surrender", "we do not surrender"])
def test_a_surrender_can_be_taken_back_in_words(text):
    reading = kessar().orders(crown="surrender confirm").read("Crown", text)
    assert (reading.cancelled, reading.needs_writer) == ({"side"}, False)


def test_a_question_is_pointed_to_its_answer():
    assert "/orders has your odds" in kessar().refusal("Crown", "what are my odds at Saltmarsh?")


def test_several_attacks_are_cancelled_together_but_one_must_be_named():
    game = kessar().orders(crown="U1 attack P5; U2 attack P7")
    assert game.read("Crown", "Cancel the attacks").cancelled == {"U1", "U2"}
    assert "Which one?" in game.refusal("Crown", "cancel the attack")


@pytest.mark.parametrize("where", [("kessar", "League", None), ("rebellion", "Rebels", "first attacks")])
def test_the_quick_way_to_read_a_plain_line_gives_what_the_long_way_does(where):
    kind, known, side = position(*where)
    unit = kind.roster(known, side)[3]
    verbs = ("attack", "reserve", "hold", "rests", "strike", "drop", "land", "move", "recon", "wait", "split", "join")
    places = ("", "P2", "P7", "Fort Anvil", "Saltmarsh", "C2", "Far Reach")
    for line in map(" ".join, product((unit.code, unit.name), verbs, places)):
        quick, long = (kind.read(known, side, text, {}) for text in (line, f"{line}."))
        assert (quick.orders, quick.remarks) == (long.orders, long.remarks), line
