"""Checking a record's rulings: their words, whom they were for, and their dice."""

import re
from collections import defaultdict

from bot.rules import proof, ruling_dice
from bot.rules.record.entries import Ruled
from bot.rules.record.file import Link
from bot.rules.record.seals import expect


class RulingChecks:
    def __init__(self) -> None:
        self._public = 0
        self._keys: dict[str, list[tuple[int, str]]] = defaultdict(list)

    def follow(self, entry: Ruled, link: Link, sides: int, used_seeds: set[str]) -> None:
        expect(all(side < sides for side in entry.sides), "It is for a side that does not exist.")
        expect(link.words is None or proof.digest(["", link.words]) == entry.words, "The ruling has changed.")
        expect(link.to is None or proof.digest(link.to.model_dump()) == entry.sealed, "Its readers have changed.")
        self._public += entry.is_public
        if dice := entry.dice:
            expect(entry.is_public and dice.commitment not in used_seeds, "Its dice are not from a secret seed.")
            again = ruling_dice.roll(dice.dice, dice.key)
            expect(_numbers(again) == _numbers(dice.rolls), "Its dice do not follow from their key.")
            self._keys[dice.commitment].append((self._public, dice.key))

    def check_keys(self, commitment: str, seed: str) -> None:
        """Check the keys that were made from a seed, now that it is published."""
        for number, key in self._keys.pop(commitment, ()):
            is_fair = key == ruling_dice.key_of(bytes.fromhex(seed), ruling_dice.key_name((), number))
            expect(is_fair, f"The dice of public ruling {number} are not from this seed.")


def _numbers(rolls: list[str]) -> list[list[str]]:
    return [re.findall(r"-?\d+", roll) for roll in rolls]
