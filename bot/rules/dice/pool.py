"""Dice of one kind that are thrown together, and the rules for rerolling, exploding, keeping and counting them."""

from typing import NamedTuple

from bot.rules import limits
from bot.rules.errors import Refusal

TOO_MANY_DICE = f"That is too many dice. I roll at most {limits.DICE:,} in all."
LONGEST_RUN = 5_000
"""Rolls of one die. Fair dice never get near it, as a die may average only `_LONGEST_USUAL_RUN`."""
_LONGEST_USUAL_RUN = 100


class Condition(NamedTuple):
    """A comparison with a number: =, >= or <=."""

    sign: str
    number: int

    def holds(self, value: int) -> bool:
        if self.sign == "=":
            return value == self.number
        return value >= self.number if self.sign == ">=" else value <= self.number

    def among(self, faces: range) -> range:
        start = faces.start if self.sign == "<=" else max(faces.start, self.number)
        return range(start, faces.stop if self.sign == ">=" else min(faces.stop, self.number + 1))

    def splits(self, faces: range) -> bool:
        """Say whether it holds for some of the faces, but not for all."""
        return 0 < len(self.among(faces)) < len(faces)

    @property
    def text(self) -> str:
        return f"{self.sign.removeprefix('=')}{self.number}"

    @property
    def words(self) -> str:
        return f"{self.number:,}" + {"=": "", ">=": " or more", "<=": " or less"}[self.sign]


class Pool(NamedTuple):
    dice: int
    faces: range
    reroll: Condition | None = None
    once: bool = False
    explode: Condition | None = None
    keep: int | None = None
    highest: bool = True
    hit: Condition | None = None
    fail: Condition | None = None
    least: int | None = None
    most: int | None = None

    @property
    def fate(self) -> bool:
        return self.faces.start < 0

    @property
    def kept(self) -> int:
        return self.dice if self.keep is None else self.keep

    @property
    def text(self) -> str:
        sides = len(self.faces)
        # A typed d66 is tens and units, so a die with that many sides is written d066.
        text = f"{self.dice}d{'F' if self.fate else f'0{sides}' if sides in (66, 666) else sides}"
        if self[2:] == _NO_RULES:
            return text
        if self.reroll:
            text += f"{'ro' if self.once else 'rr'}{self.reroll.text}"
        if self.explode:
            text += "!" if self.explode == ("=", self.faces[-1]) else f"!{self.explode.text}"
        if self.least is not None:
            text += f"mi{self.least}"
        if self.most is not None:
            text += f"ma{self.most}"
        if self.keep is not None:
            text += f"{'kh' if self.highest else 'kl'}{self.keep}"
        if self.hit:
            text += f"t{self.hit.number}" if self.hit.sign == ">=" else f"t{self.hit.sign}{self.hit.number}"
        if self.fail:
            sign, number = self.fail
            text += f"f{number}" if sign == "<=" and number >= 0 else f"f{sign}{number}"
        return text

    @property
    def words(self) -> str:
        """What its modifiers were taken to mean. Dice bots disagree on them."""
        if self[2:] == _NO_RULES and not self.fate:
            return ""
        rules = ["Fate dice of -1, 0 or 1"] if self.fate else []
        if self.reroll:
            rules.append(f"reroll {self.reroll.words} {'once' if self.once else 'every time'}")
        if self.explode:
            rules.append(f"explode on {self.explode.words}" + ("" if self.keep is None else " (adding to that die)"))
        if self.least is not None:
            rules.append(f"each die has a minimum of {self.least}")
        if self.most is not None:
            rules.append(f"each die has a maximum of {self.most}")
        if self.keep is not None:
            rules.append(f"keep the {'highest' if self.highest else 'lowest'} {self.keep}")
        if self.hit:
            rules.append(f"count dice that show {self.hit.words}")
        if self.fail:
            rules.append(f"subtract dice that show {self.fail.words}")
        return ", ".join(rules)

    def weight(self, faces: range) -> int:
        """In how many equally likely ways one roll, after its rerolls, ends on one of these faces."""
        if self.reroll is None:
            return len(faces)
        standing = len(faces) - len(self.reroll.among(faces))
        if self.once:
            return standing * len(self.faces) + len(self.reroll.among(self.faces)) * len(faces)
        return standing

    @property
    def chance_to_explode(self) -> float:
        return self.weight(self.explode.among(self.faces)) / self.weight(self.faces) if self.explode else 0

    def usual_rolls(self) -> float:
        """How many rolls it takes on average, rerolls and explosions included."""
        if self.reroll is None and self.explode is None:
            return self.dice
        again = len(self.reroll.among(self.faces)) / len(self.faces) if self.reroll else 0
        endless = again == 1 and not self.once
        if endless or (explodes := self.chance_to_explode) == 1:
            raise Refusal(f"{self.text} would never stop: every face is rolled again.")
        each = (1 + again if self.once else 1 / (1 - again)) / (1 - explodes)
        if each > _LONGEST_USUAL_RUN:
            raise Refusal(f"{self.text} would hardly ever stop: it averages over {_LONGEST_USUAL_RUN} rolls a die.")
        return each * self.dice

    def span(self, explosions: int) -> tuple[int, int]:
        """The least and the most it can give, if no die explodes more often than that."""
        low, high = self.faces[0], self.faces[-1]
        if self.explode or self.hit or self.least or self.most or (self.reroll and not self.once):
            # Faces differ only at the edges of the conditions, so those stand for all of a million.
            edges = [each.number for each in (self.reroll, self.explode, self.hit, self.fail) if each]
            near = {edge + step for edge in (low, high, *edges) for step in (-1, 0, 1)}
            faces = [face for face in near if face in self.faces and self.weight(range(face, face + 1))]
            going = [self.worth(face) for face in faces if self.explodes(face)]
            ending = [self.worth(face) for face in faces if not self.explodes(face)]
            low, high = min(ending) + explosions * min([0, *going]), max(ending) + explosions * max([0, *going])
        kept = self.kept
        return low * kept, high * kept

    def worth(self, face: int) -> int:
        if self.hit:
            return self.hit.holds(face) - (self.fail is not None and self.fail.holds(face))
        if self.least is not None and face < self.least:
            return self.least
        return face if self.most is None else min(face, self.most)

    def explodes(self, face: int) -> bool:
        return self.explode is not None and self.explode.holds(face)


_NO_RULES = Pool(1, range(1))[2:]
