import hashlib
import hmac

import pytest

from bot.rules import proof
from bot.rules.dice.stream import Dice, commitment
from tests.rules.builder import kessar

SEED = bytes(range(32))


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("sides", [1, 6, 10, 1_000_000, 2**31 + 1])
def test_the_stream_follows_the_published_recipe(sides):
    blocks = b"".join(hmac.new(SEED, b"aa,bb|P5/1/decision|%d" % n, hashlib.sha256).digest() for n in range(40))
    words = [int.from_bytes(blocks[start : start + 4], "big") for start in range(0, len(blocks), 4)]
    expected = [word % sides + 1 for word in words if word < 2**32 // sides * sides]
    dice = Dice(SEED, ["aa", "bb"])
    assert [dice.stream("P5/1/decision")(sides) for _ in expected] == expected


def test_one_battle_leaves_the_rolls_of_another_alone():
    alone = kessar().orders(crown="U1 attack Ridge", league="U7, U9 recover")
    beside = alone.orders(crown="U2 attack Pass")
    assert alone.resolve(Dice(SEED)).battle_at("Widow's Ridge") == beside.resolve(Dice(SEED)).battle_at("Widow's Ridge")


def test_the_hashes_follow_their_recipes():
    assert commitment(SEED) == hashlib.sha256(SEED).hexdigest()
    assert proof.orders_salt(SEED, 1) == hmac.new(SEED, b"salt|1", hashlib.sha256).hexdigest()
    text = proof.orders_text(kessar().read("Crown", "U2 reserve P3, P1; U1 defend").orders)
    assert proof.orders_hash("salt", text) == sha256("salt|U1 defend; U2 reserve P3 P1")
    assert proof.chain("before", {"b": [1], "a": 2}) == sha256('["before",{"a":2,"b":[1]}]')
